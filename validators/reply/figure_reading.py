"""Extracts the claims that numbers make: each with its unit, and with what the words round it say it is."""

from collections.abc import Iterator, Sequence

from specs.language.clauses import Clause, Sentence
from specs.language.moves import Move
from specs.language.quantities import Quantity
from specs.language.tokens import NO_TAGS, Token
from specs.units import scale_of
from validators.reply.clauses import subjects
from validators.reply.figures import FigureClaim

_NOUN_REACH = 3
_FEW = 5
_BOOKKEEPING = frozenset(("sense.entry", "sense.holds"))
_TIMES = frozenset({"×", "x", "х", "*"})
_BOUNDS = ("sense.limit", "sense.bound", "verdict.strain")
_CASES = frozenset({"mode.one_out", "mode.normal"})
_CHANCES = frozenset({"mode.win_before", "mode.win_after", "mode.win_drop"})


def figure_claims(sentence: Sentence, index: int) -> Iterator[FigureClaim]:
    clause = sentence.clauses[index]
    tokens, taken, senses = clause.tokens, 0, frozenset(sentence.tags)
    label, heading = _label(sentence, index), subjects(clause.heading)
    is_bounded = not _around(sentence, index).isdisjoint(_BOUNDS)
    for at, quantity in enumerate(tokens):
        if not isinstance(quantity, Quantity):
            is_bounded = is_bounded or ("verdict" in quantity.tags and " " in quantity.word)  # "over the limit"
            continue
        left, right = tokens[taken:at], _following(tokens, at)
        # The words right after a number are its own, unless the next number follows them at once.
        ends_at = at + 1 + len(right)
        taken = at + 1 if ends_at < len(tokens) and isinstance(tokens[ends_at], Quantity) else ends_at
        unit = quantity.unit or _shared_unit(tokens, at, quantity)
        if quantity.unit or not _is_no_claim(quantity, tokens, at, sentence, unit):
            own = NO_TAGS if _is_side(tokens, at, unit) else _subjects_of(left + right) | label | heading
            own |= _moment(tokens, at) if unit == "%" else NO_TAGS
            about = own | _carried(sentence, index, own, unit) if index else own
            is_labelled = all("filler" in token.tags for token in left)
            nouns = NO_TAGS if unit else _nouns(tokens, at, label if is_labelled else NO_TAGS, clause)
            own = about if index == 1 else own | (about & _CASES)
            is_part = bool(nouns) and _may_be_part(quantity, nouns, tokens[at:])
            near = _near(tokens, at)
            yield FigureClaim(quantity, unit, nouns, about, own, near, senses, is_bounded, is_part)
        label = NO_TAGS


def _is_side(tokens: Sequence[Token], at: int, unit: str | None) -> bool:
    """In "42 × 14.4 m" the words around do not say which side is which."""
    return scale_of(unit or "")[0] == "length" and any(
        other.word in _TIMES for other in tokens[max(at - 1, 0) : at + 2]
    )


def _may_be_part(quantity: Quantity, nouns: frozenset[str], following: Sequence[Token]) -> bool:
    """ "Two rooms fail" counts some of them, not all."""
    is_judged = any("verdict" in token.tags or "mood" in token.tags for token in following)
    return quantity.value <= _FEW and "aspect.people" not in nouns and is_judged


def _around(sentence: Sentence, index: int) -> set[str]:
    """The tags of a clause, and of neighbours that may be speaking of its numbers."""
    clause = sentence.clauses[index]
    tags = clause.tags | clause.heading
    for later in sentence.clauses[index + 1 : index + 2]:
        tags |= set() if later.quantities else later.tags
    if index and (len(clause.tokens) <= 3 or not sentence.clauses[index - 1].quantities):
        tags |= sentence.clauses[index - 1].tags
    return tags


def _following(tokens: Sequence[Token], at: int) -> list[Token]:
    """The words after a number that are about it: up to its noun, if another number is coming."""
    right: list[Token] = []
    is_shared = any(isinstance(token, Quantity) for token in tokens[at + 1 : at + 3 + _NOUN_REACH])
    for token in tokens[at + 1 : at + 1 + _NOUN_REACH]:
        if (
            isinstance(token, Quantity | Move)
            or not token.tags.isdisjoint(("sense.bound", "sense.for"))
            or (is_shared and "aspect.total" in token.tags)
        ):
            break
        right.append(token)
        if is_shared and not token.tags.isdisjoint(("thing", "aspect")):
            break
    return right


def _subjects_of(tokens: Sequence[Token]) -> frozenset[str]:
    """A verdict's own subject, as in "overloaded", is not that of a number beside it."""
    return subjects(NO_TAGS.union(*[token.tags for token in tokens if "verdict.fail" not in token.tags])) - _CHANCES


def _moment(tokens: Sequence[Token], at: int) -> frozenset[str]:
    """Whether a percentage is from before the move or after it. Only the words right beside it can tell."""
    following = tokens[at + 1 : at + 3]
    if following[1:] and "sense.to" in following[0].tags and isinstance(following[1], Quantity):
        return frozenset({"mode.win_before"})
    if (
        at
        and (step := tokens[at - 1].tags & {"sense.to", "sense.by"})
        and (tokens[at - 1].word != "a" or isinstance(tokens[at - 2], Quantity))
    ):
        return frozenset({"mode.win_after" if "sense.to" in step else "mode.win_drop"})
    return _CHANCES.intersection(tag for token in (*tokens[max(at - 4, 0) : at], *following[:1]) for tag in token.tags)


def _label(sentence: Sentence, index: int) -> frozenset[str]:
    """What a "Label:" or the first cell of a table's row says."""
    clauses = sentence.clauses[: index + 1]
    if index and clauses[-1].opener in (":", "—", "–", "(") and not clauses[-2].quantities:
        return subjects(clauses[-2].tags)
    if index and clauses[-1].opener == "|":
        cell_ends = next(at for at in range(1, len(clauses)) if clauses[at].opener == "|")
        return subjects({tag for clause in clauses[:cell_ends] for tag in clause.tags})
    return frozenset()


def _carried(sentence: Sentence, index: int, own: frozenset[str], unit: str | None) -> frozenset[str]:
    """A clause that names no thing goes on about the one before, unless that has a number of this kind already."""
    carried: set[str] = set()
    has_thing, dimension = any(tag.startswith(("thing.", "item.")) for tag in own), scale_of(unit or "")[0]
    for clause in reversed(sentence.clauses[max(index - 3, 0) : index]):
        if any(scale_of(quantity.unit or "")[0] == dimension for quantity in clause.quantities):
            break
        carried |= clause.tags & _CASES
        if not has_thing and not clause.quantities:
            things = {tag for tag in clause.tags if tag.startswith(("thing.", "item."))}
            carried, has_thing = carried | things, bool(things)
    return frozenset(carried)


def _shared_unit(tokens: Sequence[Token], at: int, quantity: Quantity) -> str | None:
    """In "42 × 14.4 m" and "from 52 to 8 percent" the last unit serves all. In "2 × 400 kVA" it does not."""
    while at + 2 < len(tokens) and isinstance(following := tokens[at + 2], Quantity):
        join = tokens[at + 1]
        is_size, is_step = "sense.by_size" in join.tags or join.word in _TIMES, "sense.to" in join.tags
        if not (is_size or is_step or join.word == "/"):
            break
        if following.unit:
            is_length = scale_of(following.unit)[0] == "length" and not quantity.in_words
            return following.unit if join.word == "/" or is_length or (is_step and following.unit == "%") else None
        at += 2
    return None


def _nouns(tokens: Sequence[Token], at: int, label: frozenset[str], clause: Clause) -> frozenset[str]:
    """What a bare number counts: the noun after it, past its size ("two 400 kVA transformers"), or else its label."""
    if at and not tokens[at - 1].tags.isdisjoint(
        ("thing.category", "aspect.mate_in", "aspect.cos_phi", "aspect.demand_factor")
    ):
        return subjects(tokens[at - 1].tags)
    if at + 2 < len(tokens) and tokens[at + 1].word in _TIMES and getattr(tokens[at + 2], "unit", None) == "kVA":
        return frozenset({"thing.transformer"})
    following = tokens[at + 1 : at + 3 + _NOUN_REACH]
    if following and isinstance(following[0], Quantity) and following[0].unit is None:  # "thirteen two-person bedrooms"
        following = following[2:]
    for token in following[:_NOUN_REACH]:
        if found := frozenset(tag for tag in token.tags if tag.startswith(("thing.", "aspect."))):
            return found
        if token.tags - {"item", "sense.fix", "sense"} and not isinstance(token, Quantity) and "item" not in token.tags:
            break
    is_alone = at + 1 == len(tokens)
    return (
        frozenset(tag for tag in label | clause.heading if tag.startswith(("thing.", "aspect.")))
        if is_alone
        else frozenset()
    )


def _near(tokens: Sequence[Token], at: int) -> frozenset[str]:
    before = [token for token in tokens[max(at - 3, 0) : at] if "filler" not in token.tags][-1:]
    after = [token for token in tokens[at + 1 : at + 2] if not token.tags.isdisjoint(("sense.limit", "sense.about"))]
    if at + 2 < len(tokens) and any(isinstance(token, Quantity) for token in tokens[at + 2 : at + 4]):
        after = []
    near = frozenset(tag for token in (*before, *after) for tag in token.tags if tag.startswith("sense."))
    # "Anya has 5" gives a balance, and "Anya has earned 5" an entry: the last such word decides.
    verbs = [
        token.tags & _BOOKKEEPING for token in tokens[max(at - 5, 0) : at] if not token.tags.isdisjoint(_BOOKKEEPING)
    ]
    return near | verbs[-1] if verbs else near


def _is_counted_one(tokens: Sequence[Token], at: int, sentence: Sentence) -> bool:
    is_whole = sentence.tags.isdisjoint(("mode.one_out", "mood.unreal", "verdict.rest", "not.before"))
    return is_whole and any("noun.countable" in token.tags for token in tokens[at + 1 : at + 1 + _NOUN_REACH])


def _is_no_claim(quantity: Quantity, tokens: Sequence[Token], at: int, sentence: Sentence, unit: str | None) -> bool:
    """A mere "one", and what advice counts."""
    if quantity.in_words and quantity.value == 1 and unit is None and not _is_counted_one(tokens, at, sentence):
        return True
    is_harmless = any("noun.harmless" in token.tags for token in tokens[at + 1 : at + 3])
    return is_harmless and not subjects(tokens[at + 1].tags) - _CHANCES
