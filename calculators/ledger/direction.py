"""Which way the points of a phrase go. A phrase that is not wholly understood gives no sure direction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from calculators.ledger.phrases import Phrase, clause_of, is_name, people, unread
from specs.brief import Brief, Word

_SIGNS = {"points.give": 1, "points.take": -1}
_CUES = (*_SIGNS, "points.less", "points.off", "points.move")


@dataclass(frozen=True)
class Direction:
    """`sign` is None where no word gives one. Points that change hands leave `giver`; `taker` may be unnamed.

    A direction that is not sure is what the known words leave possible: with no sign, either way.
    """

    sign: int | None
    giver: Sequence[Word] = ()
    taker: Sequence[Word] = ()
    is_sure: bool = True


def signs(words: Sequence[Word]) -> set[int]:
    return {sign for word in words for tag, sign in _SIGNS.items() if word.has(tag)}


def direction_of(brief: Brief, phrase: Phrase, sentence: Sequence[Word], written: int | None) -> Direction | None:
    """`written` is the sign of a plus or a minus before the digits. After those, the reason may begin at once."""
    if written:
        is_stated = any(word.has("points.has", "points.total", "points.balance") for word in phrase.head)
        is_contrary = written > 0 and (phrase.has("points.less") or -1 in signs(phrase.head))
        return None if is_contrary or (is_stated and not signs(phrase.head)) else Direction(written)
    if _is_a_mark(phrase, sentence) or phrase.has("points.times"):
        return None
    is_plain = _is_worded_plainly(brief, phrase) and not _states_a_balance(phrase)
    return (_read(brief, phrase, sentence) if is_plain else None) or _possible(brief, phrase, sentence)


def _read(brief: Brief, phrase: Phrase, sentence: Sequence[Word]) -> Direction | None:
    if transfer := _transfer(brief, phrase, sentence):
        return transfer
    if not _has_one_owner(brief, phrase):
        return None
    return _cued(phrase, sentence) if phrase.has(*_CUES) else _uncued(phrase, sentence)


def _possible(brief: Brief, phrase: Phrase, sentence: Sequence[Word]) -> Direction | None:
    """The phrase is read without its unknown words, which may turn "gets" or a bare amount either way."""
    phrase = Phrase([*map(_hinted, phrase.head)], [*map(_hinted, phrase.tail)], phrase.goods)
    odd = _odd(brief, phrase)
    known = Phrase(*([word for word in side if word not in odd] for side in (phrase.head, phrase.tail)))
    if _states_a_balance(phrase) or _is_no_order(phrase, sentence) or _hides_its_owner(phrase, odd):
        return None
    if any(word.has(*_CUES) and not word.has("points.get") for word in known.words):
        way = _read(brief, known, sentence)
        return way and replace(way, is_sure=False)
    is_price = any(word.has("points.price") for word in known.head[-1:])
    if not known.has("points.noun") or is_price or phrase.has("answer.yes") or not _has_one_owner(brief, known):
        return None
    if _blames(sentence):
        return None if known.has("points.get") or _is_asked(sentence) else Direction(-1, is_sure=False)
    return Direction(None, is_sure=False) if odd and (phrase.has("hint.grant") or not _is_asked(sentence)) else None


def _hinted(word: Word) -> Word:
    return replace(word, tags=word.tags | {"points", "points.off"}) if word.has("hint.take") else word


def _odd(brief: Brief, phrase: Phrase) -> list[Word]:
    """Unknown words that are no names. Beside a name, the word that opens a sentence may be any word."""
    names = [word for word in phrase.words if is_name(brief, word) and not word.has("hint")]
    opens = any(names[0] == sentence[0] for sentence in brief.sentences) if len(names) > 1 else False
    if opens and not names[0].has("name") and not phrase.has(*_SIGNS, "points.and", "points.from"):
        del names[0]
    return [word for word in unread(phrase.words) if word not in names]


def _is_no_order(phrase: Phrase, sentence: Sequence[Word]) -> bool:
    """A wish to earn, a debt, a question, or a score as in "2 stars out of 5" and "got 5 points at school"."""
    if phrase.has("hint.idle", "hint.enough", "points.ask") or any(word.has("hint.asks") for word in phrase.head[:1]):
        return True
    if phrase.has("hint.wish") and not phrase.has("hint.grant", "points.take", "points.off"):
        return True
    is_out_of = any(
        word in phrase.tail and word.has("points.at") and after.value and not after.unit
        for word, after in pairwise(sentence)
    )
    is_placed = any(word.has("points.at", "points.each") for word in phrase.tail)
    return is_out_of or (is_placed and phrase.has("points.score") and phrase.has("points.mark"))


def _hides_its_owner(phrase: Phrase, odd: Sequence[Word]) -> bool:
    """ "The movie got 5 stars" is nobody's, and in "ida gave joe 2" a name that pays may be among the unknown words."""
    if any(word.has("points.article") for word in phrase.head[:1]) and any(word in odd for word in phrase.head[1:2]):
        return True
    has_subject = any(word.has("points.hand", "points.grab") for word in phrase.head[1:])
    has_source = phrase.has("points.from") and phrase.has("points.give", "points.to")
    changes_hands = has_subject or has_source or phrase.has("points.move")
    is_adults = phrase.has("points.adult", "points.speaker") and not phrase.has("points.move")
    return bool(odd) and changes_hands and not is_adults and not phrase.has("hint.wish")


def _states_a_balance(phrase: Phrase) -> bool:
    """ "Tom has 5", "Tom got 12 in total" and "Tom is up to 5", but not "add 5 to Tom's total"."""
    if phrase.has("points.total") or any(word.has("points.to", "points.at") for word in phrase.head[-1:]):
        return True
    if phrase.has("points.balance") and not phrase.has("points.to", "points.from", "points.off"):
        return True
    verb = [word for word in phrase.head if not word.has("points.glue", "hint.still")][-1:]
    is_on = any(one.has("points.at") and other.has("points.for") for one, other in pairwise(phrase.head[-2:]))
    is_held = is_on or phrase.has("points.has") or any(word.has("points.either") for word in verb)
    return is_held and not phrase.has(*_CUES)


def _is_a_mark(phrase: Phrase, sentence: Sequence[Word]) -> bool:
    """ "Anya got 9 points on her test", unlike "9 stars"."""
    if not phrase.has("points.noun") and phrase.has("points.graded"):
        return True
    is_scored = phrase.has("points.score") and (phrase.has("points.mark") or not phrase.has("points.noun"))
    return is_scored and any(word.has("points.marks") for word in sentence)


def _is_worded_plainly(brief: Brief, phrase: Phrase) -> bool:
    """All its words are the ledger's own, or names. One name may be in lower case, where only a name can stand."""
    odd = [word for word in unread(phrase.words) if not is_name(brief, word)]
    if any(word.has("points.at") for word in phrase.tail) or any(word.has("hint") for word in unread(phrase.words)):
        return False
    addressed = [word for link, word in pairwise(phrase.words) if link.has("points.to", "points.from", "points.off")]
    if any(last.has("points.article") and word in odd for last, word in pairwise(phrase.head)):
        return False
    if all(word in addressed for word in odd):
        return True
    is_named = len(unread(phrase.words)) > 1 or phrase.has("points.pronoun", "points.kin")
    return odd[0] in phrase.head and not is_named


def _transfer(brief: Brief, phrase: Phrase, sentence: Sequence[Word]) -> Direction | None:
    """ "Anya gave Tom 2", "Tom got 2 from Anya", "move 2 from Anya to Tom", "take 2 from Anya and give them to Tom"."""
    words = phrase.words
    if phrase.has("points.less", "points.grab", "points.and", "points.each"):
        return None
    verb = next((at for at, word in enumerate(phrase.head) if word.has("points.hand")), 0)
    source = next((at for at, word in enumerate(words) if word.has("points.from")), len(words))
    givers, takers = people(brief, words[:verb]), people(brief, words[verb:])
    if givers and any(word.has("points.adult", "points.kin") for word in words[:verb]):  # "Anya's teacher gave"
        return None
    if givers:
        is_one_way = source == len(words) and not any(word.has("points.off") for word in phrase.tail if takers)
        is_clear = is_one_way and len(givers) == 1 and len(takers) < 2
        return Direction(-1, givers[0], takers[0] if takers else ()) if is_clear else None
    givers = [name for name in people(brief, words[source + 1 :])[:1] if name[0] == words[source + 1]]
    takers = [name for name in takers if name not in givers]
    if signs(words) == {-1} and givers and not takers:
        later = [word for word in sentence if word.start > words[-1].start]
        takers = _passed_to(brief, later)
    elif signs(words) != {1} and not (phrase.has("points.move") and phrase.has("points.to", "points.take")):
        return None
    return Direction(-1, givers[0], takers[0]) if givers and len(takers) == 1 else None


def _passed_to(brief: Brief, later: Sequence[Word]) -> list[list[Word]]:
    """The names in "and give them to Tom"."""
    verb = next((at for at, word in enumerate(later) if word.has("points.give")), len(later))
    end = next((at for at in range(verb, len(later)) if later[at].has("points.for")), len(later))
    if any(word.value is not None or word.has("points.noun", "cue.not") for word in later):
        return []
    return people(brief, later[verb:end])


def _has_one_owner(brief: Brief, phrase: Phrase) -> bool:
    """Or a list of them. In "she gave Tom 2" and "Tom took 2" it is not known who loses the points."""
    verb = next((at for at, word in enumerate(phrase.head) if word.has("points.hand", "points.grab")), 0)
    if any(unread([word]) or word.has("points.kin", "points.third") for word in phrase.head[:verb]):
        return False
    names = people(brief, [word for word in phrase.words if not word.has("answer.yes")])
    if names and phrase.has("points.kin"):  # "Anya's sister"
        return False
    return len(names) <= 1 + sum(word.has("points.and") for word in phrase.head)


def _cued(phrase: Phrase, sentence: Sequence[Word]) -> Direction | None:
    verbs = [word for word in phrase.words if word.has(*_SIGNS) and not word.has("points.off", "points.less")]
    cued = signs(verbs)
    if phrase.has("points.less"):  # To take a penalty away is no deduction.
        return None if -1 in cued or phrase.has("points.back", "points.off") else Direction(-1)
    if phrase.has("points.off"):
        return None if 1 in cued and phrase.has("points.back") else Direction(-1)
    if verbs and verbs[-1].has("points.take") and (cued == {-1} or verbs[-1] in phrase.head):
        return Direction(-1)
    is_price = any(word.has("points.price") for word in phrase.head[-1:])
    is_taken = phrase.has("points.from") and not phrase.has("points.adult")
    is_undone = _blames(sentence) or any(word.has("points.off") and word.has("points.take") for word in sentence)
    if cued != {1} or is_price or is_taken or (phrase.has("points.get") and is_undone):
        return None
    return Direction(1)


def _uncued(phrase: Phrase, sentence: Sequence[Word]) -> Direction | None:
    """The sign is that of the rest of the sentence, as in "give Bob 5 and Max 2"."""
    is_price = any(word.has("points.price") for word in phrase.head[-1:])
    cued = signs(sentence)
    if is_price or len(cued) > 1 or phrase.has("answer.yes"):
        return None
    if cued == {-1}:
        return None if phrase.has("points.to") and not phrase.has("points.either") else Direction(-1)
    if (
        phrase.has("points.from")
        or _blames(sentence)
        or any(word.has("points.less", "points.off") for word in sentence)
    ):
        return None
    if cued:
        return Direction(1)
    return None if _is_asked(sentence) else Direction(None)


def _is_asked(sentence: Sequence[Word]) -> bool:
    """Or it tells of balances, as "Tom has 5, Anya 3" does, and "3 stars each, they have tidied up" does not."""
    for at, word in enumerate(sentence):
        if word.has("points.ask", "points.balance") or word.text == "?":
            return True
        if word.has("points.has"):
            after = clause_of(sentence, at)[1]
            if any(one.value is not None for one in after) or all(one.has("name") for one in unread(after[:1])):
                return True
    return False


def _blames(sentence: Sequence[Word]) -> bool:
    """ "2 stars for fighting" is hardly an award, and "for not fighting" may be one."""
    fault = next((at for at, word in enumerate(sentence) if word.has("points.fault")), None)
    is_denied = any(word.has("cue.not") for word in sentence[:fault])
    is_left_undone = any(one.has("points.for") and other.has("cue.not") for one, other in pairwise(sentence))
    return is_left_undone if fault is None else not is_denied
