"""Reads that the last entry was meant for someone else: "that was for Hugo, not Léa", "I meant Hugo"."""

from collections.abc import Iterator

from calculators.ledger.amounts import is_denied, orders
from calculators.ledger.direction import signs
from calculators.ledger.names import is_named
from calculators.ledger.phrases import clause_of, is_name, text_of, unread
from specs.brief import Brief, Word


def moved(holder: str, amount: int, account: str, brief: Brief) -> int | None:
    """What the message gives `account`, after an entry of `amount` for `holder`."""
    if any(abs(word.value or 0) != abs(amount) for word in brief.quantities):
        return None
    if signs(brief.words) - {1 if amount > 0 else -1}:
        return None
    denied, meant = (text_of([*_named(brief, is_meant=is_meant)], brief) for is_meant in (False, True))
    is_corrected = any(word.has("points.correct", "points.undo") for word in brief.words)
    if not meant or is_named(holder, meant) or not (is_corrected or is_named(holder, denied)):
        return None
    return -amount if is_named(holder, account) else amount if is_named(account, meant) else None


def _named(brief: Brief, *, is_meant: bool) -> Iterator[Word]:
    """The names that are meant, or else those that are denied, in clauses that tell of nothing else."""
    for sentence in orders(brief):
        for at, word in enumerate(sentence):
            before, after = clause_of(sentence, at)
            is_known = bool(unread([word])) and word.has("name")
            if not is_known and not (at and is_name(brief, word)):
                continue
            if any(one.has("points.since", "points.kin") for one in (*before, *after)):
                continue
            others = [one for one in unread([*before, *after]) if not one.has("cue.not", "name", "hint.filler")]
            if all(is_name(brief, one) for one in others) and is_denied(sentence, at) != is_meant:
                yield word
