"""Reads what a number is said to be in an account: its balance, a gain or a spending, and whose."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter

from specs.language.clauses import Clause, Sentence
from specs.language.patterns import expanded, folded
from specs.language.quantities import Quantity
from specs.language.tokens import Token
from specs.vocabulary import entries
from validators.reply.accounts import Posting, Side

_SIDES = {f"tally.{side}": side for side in Side}
_TAGS = attrgetter("tags")
_REACH = 6
_NOUN_REACH = 3
_LABEL_ENDS = (":", "—", "–", "|")
_NO_NAMES = ("tally", "filler", "not", "mood", "verdict", "break")
_NOT_ASSERTED = ("tally.unreal", "mood.condition", "not.before")


def posting_of(sentence: Sentence, index: int, at: int) -> Posting | None:
    """None for a number that counts something else, or that is denied, supposed or asked about."""
    clause = sentence.clauses[index]
    before, after = _since_number(clause.tokens[:at]), _until_number(clause.tokens[at + 1 :])
    noun = next((place for place, token in enumerate(after[:_NOUN_REACH]) if "tally.noun" in token.tags), None)
    is_none = bool(after) and "tally.none" in after[0].tags
    is_bare = (
        is_none or not after or any("tally" in token.tags for token in after[:1]) or _has(after[:2], "tally.total")
    )
    if (noun is None and not is_bare) or _has(clause.tokens[:at], *_NOT_ASSERTED) or _is_asked(sentence, index):
        return None
    is_labelled = index and clause.opener in _LABEL_ENDS and not sentence.clauses[index - 1].quantities
    label = sentence.clauses[index - 1].tokens if is_labelled else []
    side = _side_after(after, noun) or _side_before(before) or _side_before(_since_number(label))
    if side is Side.ENTRY and _is_a_price_to_meet(clause, before):
        return None
    if not at and not after and any(token.word == "=" for token in clause.tokens):  # "10 - 3 = 7"
        side = Side.EARLIER
    if is_none and side not in (None, Side.BALANCE):
        return None
    if side is None and noun is None and not is_none:
        return None
    side = Side.BALANCE if is_none else side
    return Posting(side, _holders(sentence.clauses[: index + 1], at, noun), is_counted=noun is not None or is_none)


def _is_asked(sentence: Sentence, index: int) -> bool:
    return sentence.is_question and index == len(sentence.clauses) - 1


def _is_a_price_to_meet(clause: Clause, nearest_first: Sequence[Token]) -> bool:
    """ "Not enough for the doll for 30" tells of no entry."""
    is_price = _has(_plain(nearest_first)[:1], "tally.price")
    return is_price and any(not _sufficing().isdisjoint(token.word.split()) for token in clause.tokens)


@cache
def _sufficing() -> frozenset[str]:
    patterns = entries("reading_subjects")["tally.enough"].values()
    return frozenset(folded(word) for pattern in patterns for word in expanded(pattern))


def _has(tokens: Sequence[Token], *tags: str) -> bool:
    return not all(map(frozenset(tags).isdisjoint, map(_TAGS, tokens)))


def _until_number(tokens: Sequence[Token]) -> Sequence[Token]:
    return tokens[: next((at for at, token in enumerate(tokens[:_REACH]) if isinstance(token, Quantity)), _REACH)]


def _since_number(tokens: Sequence[Token]) -> Sequence[Token]:
    """The nearest word comes first."""
    return _until_number(tokens[::-1])


@lru_cache(maxsize=1024)
def _side_of(tags: frozenset[str]) -> Side | None:
    return next((side for tag, side in _SIDES.items() if tag in tags), None)


def _plain(tokens: Sequence[Token]) -> list[Token]:
    return [
        token
        for token in tokens
        if "tally.aside" not in token.tags and ("tally" in token.tags or "filler" not in token.tags)
    ]


def _side_before(nearest_first: Sequence[Token]) -> Side | None:
    """The nearest verb decides. "Has" does so only right at the number, or with no other verb."""
    words = _plain(nearest_first)
    for at, token in enumerate(words):
        if "tally.got" in token.tags and any(
            other.start < token.start and _has([other], "tally.possessive", "tally.has") for other in words[: at + 2]
        ):
            return Side.BALANCE
        if "tally.passes" in token.tags and _has(words[at + 1 : at + 2], "tally.speaker"):
            return Side.GAIN
        if not at and "tally.price" in token.tags:
            return Side.ENTRY
        if side := Side.BALANCE if not at and _says_has(token) else _side_of(token.tags):
            return side
    return Side.BALANCE if _has(words, "tally.of") else None


def _says_has(token: Token) -> bool:
    """Also within a phrase that addresses the person: "tu as", "у вас"."""
    is_addressed = "mood.quoting" in token.tags and not _having().isdisjoint(token.word.split())
    return is_addressed or _has([token], "tally.has", "sense.holds")


@cache
def _having() -> frozenset[str]:
    patterns = [pattern for key in ("tally.has", "tally.of") for pattern in entries("reading_subjects")[key].values()]
    return frozenset(folded(word) for pattern in patterns for word in expanded(pattern))


def _side_after(after: Sequence[Token], noun: int | None) -> Side | None:
    """ "7 left", "3 more stars", "3 stars were deducted"."""
    words = [token for token in _plain(after) if token.tags.isdisjoint(("tally.noun", "tally.has", "tally.none"))]
    is_last = noun is not None or len(after) <= 2
    return _side_of(words[0].tags) if words and is_last and "tally.trailing" in words[0].tags else None


def _holders(clauses: Sequence[Clause], at: int, noun: int | None) -> frozenset[str]:
    """The words that stand where an owner's name does, in the nearest clause that has such a place."""
    last = clauses[-1].tokens
    onward = last[at + 2 + noun :] if noun is not None else []
    found = onward[1:2] if onward and "tally.to" in onward[0].tags and _is_unknown(onward[1:2]) else []
    if at > 1 and _is_unknown(last[at - 1 : at]) and "tally.passes" in last[at - 2].tags:
        found.append(last[at - 1])
    for place in reversed(range(len(clauses))):
        tokens = clauses[place].tokens[: at if place == len(clauses) - 1 else None]
        is_label = place == len(clauses) - 2 and clauses[-1].opener in _LABEL_ENDS and not place
        if (
            found := found
            or _subject(tokens)
            or (tokens if is_label and len(tokens) == 1 and _is_unknown(tokens) else [])
        ):
            named = [*found, *(token for token in tokens if "item" in token.tags and _has(tokens, "tally.passes"))]
            return frozenset(word for token in named for word in token.word.split())
    return frozenset()


def _subject(tokens: Sequence[Token]) -> list[Token]:
    """ "Tom has", "Tom's total", "у Пети"."""
    words = _plain(tokens)
    for at, token in reversed(list(enumerate(words))):
        if "tally.of" in token.tags:
            name = words[at + 1 : at + 2]
        elif "tally.doer" in token.tags or ("tally.possessive" in token.tags and _has(tokens, "tally.balance")):
            name = words[max(at - 1, 0) : at]
        else:
            continue
        if name and _may_be_name(name[0]):
            return [*name, *(other for other in words[max(at - 2, 0) : at] if "item" in other.tags)]
    return []


def _is_unknown(tokens: Sequence[Token]) -> bool:
    return any(token.word.isalpha() and (not token.tags or "item" in token.tags) for token in tokens)


def _may_be_name(token: Token) -> bool:
    return "item" in token.tags or (token.word.isalpha() and token.tags.isdisjoint(_NO_NAMES))
