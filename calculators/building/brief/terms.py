"""Prepares a brief's words for the patterns: each gets its roles, and a number that is not firm gets none.

Roles are the keys of `words/reading_brief_building.toml`, and those that are given here: `n` for a count, `few`
for one that may be a room's, `L` and `A` for a length and an area, `was` for a value that is being replaced,
`word` for an unknown word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from specs.brief import Brief, Word
from specs.units import scale_of

MOST_IN_A_ROOM = 8
"""Above this, "rooms for 12" is as likely to be the head count."""
COUNTS = ("people", "per_room", "storeys", "women")

_NUMBERS = frozenset({"n", "few", "L", "A"})
_SHARED_ROLES = {"cue.add": "add", "cue.replace": "replace", "cue.not": "not", "cue.remove": "remove"}
_SIZES = {"length": "L", "area": "A"}
_STOPS = frozenset(",;.!?()\n")
_DASHES = ("-", "–", "—", "/")
_DENIABLE = ("ensuite", "sanitary", "wish", "extra", "service")
_MM_IN_M = 1000
_END = Word(-1, -1, "", frozenset({"stop", "end"}))


def terms_of(brief: Brief) -> list[Word]:
    """The terms of all sentences, with a stop before and after each. A term keeps the place of its word."""
    terms = [_END]
    for words in brief.sentences:
        sentence = [_END, *_without_articles([term for word in words for term in _expanded(word)]), _END]
        sentence = _without_about(_without_corrected(sentence, brief), brief)
        _mark_plots(sentence)
        _mark_buildings(sentence)
        _mark_ranges(sentence, brief)
        _mark_denials(sentence, brief)
        _mark_unclear_denials(sentence)
        _mark_reservations(sentence, is_aside=_is_aside(words))
        terms += sentence[1:]
    return terms


def _with(term: Word, *roles: str) -> Word:
    return replace(term, tags=term.tags | set(roles))


def _hedged(term: Word) -> Word:
    return replace(term, tags=(term.tags - _NUMBERS) | {"hedged"})


def _number(word: Word, value: float) -> Word:
    roles = set[str]()
    if word.unit:
        roles = {_SIZES.get(scale_of(word.unit)[0], "other")}
    elif value % 1 == 0:
        roles = {"n", "few"} if value <= MOST_IN_A_ROOM else {"n"}
    return replace(word, value=value, tags=frozenset(() if word.is_doubtful or value < 0 else roles))


def _expanded(word: Word) -> Iterator[Word]:
    """A phrase that holds a number, like "triple room", becomes the terms that it means."""
    if word.value is not None:
        yield _number(word, word.value)
    elif meaning := word.tagged("dorm.means"):
        for part in meaning.split():
            yield _number(word, int(part)) if part.isdecimal() else replace(word, tags=frozenset({part}))
    elif not word.has("dorm.filler", "answer.polite"):
        roles = {tag.split(".")[1] for tag in word.tags if tag.startswith("dorm.")}
        roles |= {role for tag, role in _SHARED_ROLES.items() if word.has(tag)}
        kept = {tag for tag in word.tags if tag.startswith(("dorm.", "thing.", "ordinal"))}
        if not roles and not kept and word.text.isalpha():
            roles.add("word")
        yield replace(word, tags=frozenset(roles | kept | ({"stop"} if word.text in _STOPS else set())))


def _without_articles(terms: Sequence[Word]) -> Iterator[Word]:
    """In "a triple room" and "une personne" the article counts; "3-х" is just 3."""
    for at, term in enumerate(terms):
        first, second, third = [*terms[at + 1 : at + 4], _END, _END, _END][:3]
        if term.has("suffix") and at and terms[at - 1].has("n") and first.value is None:
            continue
        if not term.has("article"):
            yield term
        elif first.has("person") or (first.has("few") and second.has("sized", "people") and third.has("room")):
            yield _number(term, 1)


def _without_corrected(terms: list[Word], brief: Brief) -> list[Word]:
    """ "For not 40 but 60 people" says 60. A stated value stays, since it shows which field is meant."""
    for at, term in enumerate(terms[:-4]):
        but = at + 2 + (terms[at + 2].text == ",")
        is_pair = term.has("not") and terms[at + 1].has("n") and terms[but].has("but") and terms[but + 1].has("n")
        if is_pair and not brief.stated:
            return [*terms[:at], *terms[but + 1 :]]
    return terms


def _without_about(terms: list[Word], brief: Brief) -> list[Word]:
    """ "About 60" is the number to design for, but it does not replace a head count that was given."""
    if "people" in brief.stated:
        return terms
    pairs = pairwise([*terms, _END])
    return [term for term, after in pairs if not (term.has("about") and after.has("n") and not after.has("few"))]


def _mark_plots(terms: list[Word]) -> None:
    """Sides with no unit are in metres, or a module's in millimetres if they run to thousands."""
    for at in range(1, len(terms) - 3):
        end = at + (5 if terms[at + 3].has("by") and terms[at + 4].value and not terms[at + 3].has("for") else 3)
        sides, after = terms[at:end:2], terms[end]
        is_bare = all(side.value and not side.unit and not side.is_doubtful for side in sides)
        if is_bare and terms[at + 1].has("by") and after.has("stop", "and", "with", "for", "plot", "module"):
            head = next(term for term in terms[at - 1 :: -1] if not term.has("of", "colon"))
            owner = after if after.has("plot", "module") else head
            is_fine = owner.has("module") and all((side.value or 0) >= _MM_IN_M for side in sides)
            if owner.has("plot", "module") and not head.has("by"):
                terms[at:end:2] = [replace(side, unit="mm" if is_fine else "m", tags=frozenset("L")) for side in sides]


def _mark_buildings(terms: list[Word]) -> None:
    """A request is for one building, so what is said of several gives no head count."""
    for at, term in enumerate(terms[1:-1], 1):
        before, after = terms[at - 1], terms[at + 1]
        is_counted = before.has("rough") or (before.has("few") and before.value != 1)
        if term.has("building") and (is_counted or (after.has("apiece") and not after.has("to") and before is _END)):
            terms[at] = _with(term, "buildings")
    if any(term.has("buildings") for term in terms):
        terms[:] = [_hedged(term) if term.has("n") and not term.has("few") else term for term in terms]


def _was_stated(term: Word, brief: Brief) -> bool:
    return term.has("n") and any(brief.stated.get(field) == term.value for field in COUNTS)


def _mark_ranges(terms: list[Word], brief: Brief) -> None:
    """ "From 42 to 48" is an amendment if 42 was stated. Otherwise it is a range, like "40-50" and "3 or 4"."""
    places = [at for at, term in enumerate(terms) if term.value is not None]
    for at, later in pairwise(places):
        first, second = terms[at], terms[later]
        joins = [
            term for term in terms[at + 1 : later] if not term.has("people", "storey", "per_room", "sized", "room")
        ]
        if len(joins) == 1 and joins[0].has("to") and terms[at - 1].has("from") and _was_stated(first, brief):
            terms[at] = _with(_hedged(first), "was")
        elif brief.text[first.end : second.start].strip() in _DASHES or (
            len(joins) == 1 and (joins[0].has("or", "until") or (joins[0].has("and") and terms[at - 1].has("between")))
        ):
            terms[at], terms[later] = _hedged(first), _hedged(second)


def _mark_denials(terms: list[Word], brief: Brief) -> None:
    """A negation reaches to the first thing that it can deny, or else to the end of its clause."""
    is_denied, start = False, 0
    for at, term in enumerate(terms):
        before = terms[at - 1]
        if term.has("stop", "and", "with"):
            is_denied, start = False, at + 1
        elif at > start and _denies_backwards(term, terms[at + 1]):
            terms[start:at] = [_with(_hedged(one) if one.value else one, "denied") for one in terms[start:at]]
        elif term.has("not", "instead", "needless") or (term.has("remove") and not terms[at + 1].has("n")):
            is_denied = True
        elif is_denied and term.value is not None:
            terms[at] = _with(_hedged(term), "was") if _was_stated(term, brief) else _hedged(term)
        elif is_denied:
            terms[at] = _with(term, "denied")
            is_denied = not term.has(*_DENIABLE) or terms[at + 1].has("or")
        elif before.has("and") and terms[at - 2].has("denied") and term.has("ensuite", "separate", "own"):
            terms[at] = _hedged(term)  # "No ensuite and separate toilets" may deny both, or one.


def _denies_backwards(term: Word, after: Word) -> bool:
    """ "En-suites are excluded", "en-suite: no"."""
    if term.has("needless"):
        return not after.has(*_DENIABLE, "separate", "own", "shared", "unisex")
    return term.has("not", "remove") and after.has("stop")


def _mark_unclear_denials(terms: list[Word]) -> None:
    """Two denials together, one with nothing after it to deny ("… is not an option"), or one set apart by a comma."""
    breaks = [at for at, term in enumerate(terms) if term.has("stop", "and", "with")]
    for previous, start, end in zip([0, *breaks], breaks, breaks[1:], strict=False):
        denials = [at for at in range(start + 1, end) if terms[at].has("not", "needless", "remove")]
        if not denials:
            continue
        first, doubted = denials[0], range(0)
        if denials[1:] and denials[1] <= first + 2:
            doubted = range(start + 1, end)
        elif len(denials) == end - start - 1:
            doubted = range(previous + 1, start)
        elif not terms[first].has("no", "needless") and not _denies_backwards(terms[first], terms[first + 1]):
            doubted = range(0) if any(map(_is_known, terms[first + 1 : end])) else range(start + 1, first)
        for at in doubted:
            terms[at] = _with(_hedged(terms[at]), "doubted")


def _is_known(term: Word) -> bool:
    return term.value is not None or term.has(
        *_DENIABLE, "separate", "own", "shared", "unisex", "sides", "plot", "limit"
    )


def _is_aside(words: Sequence[Word]) -> bool:
    """A question about the design, which asks for no change of it."""
    is_question = words[-1].text == "?" and any(word.has("dorm.whether") for word in words[:2])
    return is_question or any(word.has("cue.why") for word in words)


def _mark_reservations(terms: list[Word], *, is_aside: bool) -> None:
    """Hedges what is only asked about, a rough number, and what holds for one floor or for some people alone."""
    for at, term in enumerate(terms[1:-1], 1):
        before, following = terms[at - 1], terms[at + 1 : at + 5]
        is_rough = term.value is not None and (
            before.has("rough") or (following[0].text == "+" and following[1].value is None)
        )
        if is_aside or is_rough:
            terms[at] = _hedged(term)
        elif term.tags <= {"word"} and before.has("add") and terms[at - 2].has("people"):
            terms[at] = _with(term, "wish")  # "40 workers plus the cook"
        elif term.has("for", "in") and following[0].has("ordinal", "floor"):
            terms[at] = _with(term, "per", "whom")
        elif term.has("for") and following[0].value is None and not following[0].has("all", "rough", "room"):
            terms[at] = _with(term, "whom")
