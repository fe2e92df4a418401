"""Which way the points of a phrase go. A phrase that is not wholly understood gives no direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from calculators.ledger.phrases import Phrase, is_name, people, unread
from specs.brief import Brief, Word

_SIGNS = {"points.give": 1, "points.take": -1}
_CUES = (*_SIGNS, "points.less", "points.off", "points.move")


@dataclass(frozen=True)
class Direction:
    """`sign` is None where no word gives one. Points that change hands leave `giver`; `taker` may be unnamed."""

    sign: int | None
    giver: Sequence[Word] = ()
    taker: Sequence[Word] = ()


def signs(words: Sequence[Word]) -> set[int]:
    return {sign for word in words for tag, sign in _SIGNS.items() if word.has(tag)}


def direction_of(brief: Brief, phrase: Phrase, sentence: Sequence[Word], written: int | None) -> Direction | None:
    """`written` is the sign of a plus or a minus before the digits. After those, the reason may begin at once."""
    if written:
        is_stated = any(word.has("points.has", "points.total", "points.balance") for word in phrase.head)
        is_contrary = written > 0 and (phrase.has("points.less") or -1 in signs(phrase.head))
        return None if is_contrary or (is_stated and not signs(phrase.head)) else Direction(written)
    if _states_a_balance(phrase) or _is_a_mark(phrase, sentence) or not _is_worded_plainly(brief, phrase):
        return None
    if transfer := _transfer(brief, phrase, sentence):
        return transfer
    if not _has_one_owner(brief, phrase):
        return None
    return _cued(phrase, sentence) if phrase.has(*_CUES) else _uncued(phrase, sentence)


def _states_a_balance(phrase: Phrase) -> bool:
    """ "Tom has 5", "Tom got 12 in total" and "Tom is up to 5", but not "add 5 to Tom's total"."""
    if phrase.has("points.total") or any(word.has("points.to", "points.at") for word in phrase.head[-1:]):
        return True
    if phrase.has("points.balance") and not phrase.has("points.to", "points.from", "points.off"):
        return True
    return phrase.has("points.has") and not phrase.has(*_CUES)


def _is_a_mark(phrase: Phrase, sentence: Sequence[Word]) -> bool:
    """ "Anya got 9 points on her test", unlike "9 stars"."""
    if not phrase.has("points.noun") and phrase.has("points.graded"):
        return True
    is_scored = phrase.has("points.score") and (phrase.has("points.mark") or not phrase.has("points.noun"))
    return is_scored and any(word.has("points.marks") for word in sentence)


def _is_worded_plainly(brief: Brief, phrase: Phrase) -> bool:
    """All its words are the ledger's own, or names. One name may be in lower case, where only a name can stand."""
    odd = [word for word in unread(phrase.words) if not is_name(brief, word)]
    if any(word.has("points.at") for word in phrase.tail) or phrase.has("points.times"):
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
    if givers:
        is_one_way = source == len(words) and not any(word.has("points.off") for word in phrase.tail if takers)
        return Direction(-1, givers[0], *takers) if is_one_way and len(givers) == 1 and len(takers) < 2 else None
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
    is_asked = any(word.has("points.ask", "points.has", "points.balance") or word.text == "?" for word in sentence)
    return None if is_asked else Direction(None)


def _blames(sentence: Sequence[Word]) -> bool:
    """ "2 stars for fighting" is hardly an award, and "for not fighting" may be one."""
    fault = next((at for at, word in enumerate(sentence) if word.has("points.fault")), None)
    is_denied = any(word.has("cue.not") for word in sentence[:fault])
    is_left_undone = any(one.has("points.for") and other.has("cue.not") for one, other in pairwise(sentence))
    return is_left_undone if fault is None else not is_denied
