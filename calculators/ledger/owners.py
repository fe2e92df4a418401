"""Finds whose each amount of a message is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from calculators.ledger.amounts import Amount, amounts
from calculators.ledger.direction import signs
from calculators.ledger.names import is_named
from calculators.ledger.phrases import clause_of, text_of
from specs.brief import Brief, Word


def owned(account: str, brief: Brief, context: Sequence[Brief]) -> Iterator[Amount]:
    """An amount with no name beside it is for whoever is named nearest: in the message, or else in `context`."""
    found = amounts(brief)
    parts = [part for sentence in brief.sentences for part in _parts(brief, sentence, found)]
    for at, (words, amount) in enumerate(parts):
        if amount and amount.giver:
            sides = ((amount.giver, -1), (amount.taker, 1))
            yield from (replace(amount, sign=sign) for name, sign in sides if is_named(account, text_of(name, brief)))
        if not amount or amount.giver or _is_shared(brief, words):
            continue
        if _is_anothers(account, brief, amount):
            continue
        # "Take 2 from Bob and give Max a hug" takes nothing from Max.
        turns = (
            to
            for to, word in enumerate(words)
            if word.start > amount.word.start and word not in amount.phrase.tail and signs([word]) - {amount.sign}
        )
        own = words[: next(turns, len(words))]
        is_listed = sum(other is not None for _, other in parts[max(at - 1, 0) : at + 2]) > 1
        verdicts = [_is_about(account, brief, own, is_listed=is_listed)]
        verdicts += [_is_about(account, brief, other) for other, _ in (*parts[:at][::-1], *parts[at + 1 :])]
        verdicts += [_was_about(account, other) for other in context]
        if next((verdict for verdict in verdicts if verdict is not None), True):
            yield amount


def _is_anothers(account: str, brief: Brief, amount: Amount) -> bool:
    """ "Ida did well and Joe earned 3" gives Ida nothing."""
    head = amount.phrase.head
    is_subject = any(word.has("name") for word in head[:1]) and not amount.phrase.has("points.each")
    return is_subject and not is_named(account, text_of(amount.phrase.words, brief))


def unknown(words: Sequence[Word]) -> list[Word]:
    plain = [word for word in words if word.text.isalpha() and word.value is None]
    return [word for word in plain if word.has("points.adult") or not word.has("points", "cue", "answer")]


def _parts(brief: Brief, words: Sequence[Word], found: Sequence[Amount]) -> list[tuple[Sequence[Word], Amount | None]]:
    """A sentence cut so that each part has one amount, with the names that go with it."""
    own = [amount for amount in found if words[0].start <= amount.word.start <= words[-1].start]
    places, cuts = [words.index(amount.word) for amount in own], [0]
    for first, second in pairwise(places):
        is_name_first = bool(unknown(clause_of(words, first)[0]))
        joints = [
            at for at in range(first + 1, second) if words[at].text in ",;" or words[at].has("points.and", "points.but")
        ]
        cuts.append(min(joints, default=first + 1) if is_name_first else max(joints, default=second))
    spans = [words[start:end] for start, end in pairwise([*cuts, len(words)])]
    return list(zip(spans, own, strict=True)) if own else [(words, None)]


def _names(brief: Brief, words: Sequence[Word]) -> list[Word]:
    """The first word of a sentence is capitalized anyway, so it counts only right before a booking's words."""
    starts = {sentence[0].start for sentence in brief.sentences}
    leading = {
        word.start
        for word, after in pairwise(words)
        if after.value or after.text in "+:" or after.has("points.give", "points.take", "points.and", "points.each")
    }
    return [word for word in unknown(words) if brief.quote(word)[0].isupper() and word.start not in starts - leading]


def _is_shared(brief: Brief, words: Sequence[Word]) -> bool:
    """ "Give Ida and Joe 2 stars" may mean two each, or two in all."""
    names = _names(brief, _without_asides(brief, words))
    is_pair = any(
        one in names and joint.has("points.and") and other in names
        for one, joint, other in zip(words, words[1:], words[2:], strict=False)
    )
    return is_pair and not any(word.has("points.each") for word in words)


def _without_asides(brief: Brief, words: Sequence[Word]) -> list[Word]:
    """Without the reason and what is denied: in "for helping Max" and "not Max" nothing is given to Max."""
    kept, is_aside = [], False
    for at, word in enumerate(words):
        opens = word.has("cue.not") or (word.has("points.for") and not _leads_to_owners(brief, words, at))
        is_aside = opens or (is_aside and word.text not in ",;" and word.value is None)
        kept += [word] * (not is_aside)
    return kept


def _leads_to_owners(brief: Brief, words: Sequence[Word], at: int) -> bool:
    """The "for" of "2 stars each for Ida and Joe", where nobody is named before it."""
    before, pair = words[:at], words[at + 1 : at + 4]
    if len(pair) < 3 or _names(brief, before) or any(word.has("points.for", "points.pronoun") for word in before):
        return False
    is_each = any(word.has("points.each") for word in words)
    names = (unknown if is_each else partial(_names, brief))(pair[::2])
    return len(names) == 2 and (pair[1].has("points.and") or (is_each and pair[1].text == ","))


def _acts(adult: Word, words: Sequence[Word]) -> bool:
    """In "Mom gave Anya 2" and "2 from Mom" nothing is Mom's."""
    is_subject = any(word.has("points.hand", "points.grab") and word.start > adult.start for word in words)
    return is_subject or (1 in signs(words) and any(word.has("points.from") for word in words))


def _is_about(account: str, brief: Brief, words: Sequence[Word], *, is_listed: bool = False) -> bool | None:
    """None if the words name nobody. Within a list of amounts a name may be in lower case."""
    main = [word for word in _without_asides(brief, words) if not word.has("points.adult") or not _acts(word, words)]
    orders = [
        [*before, *after]
        for at, word in enumerate(main)
        if word.has("points.noun") or word.value is not None
        for before, after in [clause_of(main, at)]
    ]
    if not any(word.has("points.each") for word in main):
        for order in orders:
            if _names(brief, order) and not is_named(account, text_of(order, brief)):
                return False
    if is_named(account, text_of(main, brief)):
        return True
    has_pronoun = any(word.has("points.pronoun") for word in main)
    if _names(brief, main) or (is_listed and unknown(main) and not has_pronoun):
        return False
    # In "5 stars for Max" the name stands where a reason would.
    named = [after for word, after in pairwise(words) if word.has("points.for") and unknown([after])]
    if is_named(account, text_of(named, brief)):
        return True
    return False if _names(brief, named) else None


def _was_about(account: str, brief: Brief) -> bool | None:
    accounts = [one.result["account"] for one in brief.results if one.tool == "add_points"]
    if accounts:
        return any(is_named(account, name) for name in accounts)
    return is_named(account, brief.text) or (False if _names(brief, brief.words) else None)
