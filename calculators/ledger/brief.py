"""Reads plain requests about points with no model. Whatever is not certain gives no values, and a question."""

from collections.abc import Sequence

from calculators.ledger.amounts import Amount, amounts, signs
from calculators.ledger.names import nominative
from specs.brief import Brief, Reading, Word
from specs.ledger import MAX_AMOUNT
from specs.vocabulary import Words

_LONGEST_TEXT = 120
_MOST_NAME_WORDS = 2


def read_booking(brief: Brief) -> Reading:
    """Reads "Give Anya 5 stars for the dishes" and "Anya +5 dishes". An earlier booking is never carried over."""
    brief = brief.knowing("reading_brief_ledger")
    say, found = Words("ledger", brief.lang), amounts(brief)
    unsure = Reading({}, brief.quantities, [say("ask.booking")])
    words = [word for word in brief.words if not word.has("answer.polite")]
    if len(found) != 1 or not found[0].sign or found[0].size > MAX_AMOUNT:
        return unsure
    if any(
        word.has("cue.not", "points.undo", "points.ask", "points.if", "points.each") or word.text == "?"
        for word in words
    ):
        return unsure
    head, tail = _parted(brief, words, found[0])
    reason = brief.text[tail[0].start : tail[-1].end].strip(" .,!:") if tail else ""
    account, others = _name(brief, head), [word for word in brief.quantities if word != found[0].word]
    if not account or len(reason) > _LONGEST_TEXT or any(word in head or not word.unit for word in others):
        return unsure
    if len(signs(head) | {found[0].sign}) > 1:
        return unsure
    amount = found[0].sign * found[0].size
    values = {"account": account, "amount": amount, "reason": " ".join(reason.split())}
    return Reading(values, understood=say("understood", account=account, amount=f"{amount:+}"))


def read_question(brief: Brief) -> Reading:
    """Reads "How many stars does Anya have?". A message that books something is not such a question."""
    brief = brief.knowing("reading_brief_ledger")
    words = [word for word in brief.words if not word.has("answer.polite")]
    is_about_points = any(word.has("points.noun", "points.balance") for word in words)
    is_asked = any(word.has("points.ask", "points.balance") or word.text == "?" for word in words)
    books = bool(brief.quantities or signs(words)) or any(word.has("points.undo") for word in words)
    if is_about_points and is_asked and not books and (account := _name(brief, words)):
        return Reading({"account": account}, understood=account)
    return Reading({}, brief.quantities, [Words("ledger", brief.lang)("ask.account")])


def _parted(brief: Brief, words: Sequence[Word], amount: Amount) -> tuple[Sequence[Word], Sequence[Word]]:
    """The words that hold the name, and those of the reason."""
    after = words.index(amount.word) + 1
    if _name(brief, words[: after - 1]):
        while after < len(words) and words[after].has("points.noun", "points.filler"):
            after += 1
        if after < len(words) and words[after].has("points.and"):
            return words, ()  # "Anya +5 and Petya too" names two accounts.
    else:
        after = next((at for at in range(after, len(words)) if words[at].has("points.for")), len(words))
    is_introduced = after < len(words) and words[after].has("points.for")
    return [word for word in words[:after] if word != amount.word], words[after + is_introduced :]


def _name(brief: Brief, words: Sequence[Word]) -> str | None:
    """The one capitalized name that is left when the ledger's own words are taken away."""
    rest = [word for word in words if word.text[:1].isalpha() and not word.has("points")]
    if not 0 < len(rest) <= _MOST_NAME_WORDS or any(word.has("points.pronoun", "points.and") for word in words):
        return None
    name = brief.text[rest[0].start : rest[-1].end]
    # Of two words at the start of a message, the first may be capitalized only for standing there.
    is_one_name = len(rest) == 1 or "-" in name or rest[0] != brief.words[0]
    parts = name.replace("-", " ").split(" ")
    is_plain = len(parts) == len(rest) and all(part.isalpha() and part[0].isupper() for part in parts)
    if len(rest) == 1 and (at := words.index(rest[0])) and words[at - 1].has("points.has"):
        name = nominative(name, is_inflected=True)
    return name if is_one_name and is_plain and len(name) <= _LONGEST_TEXT else None
