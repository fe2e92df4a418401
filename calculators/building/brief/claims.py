"""What the phrases of a brief claim, each by itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeAlias

from calculators.building.brief.patterns import matched
from specs.brief import Word
from specs.units import converted

_SIDES = ("length", "width", "height")
_USUAL_ROOM = 4
_THINGS = ("object", "room", "module", "building", "buildings", "storey", "service", "sanitary", "extra", "wish")
_PLURAL = re.compile(r"[sxа-я]$")
"""After a large number a Russian noun is plural, whatever its ending."""


@dataclass(frozen=True)
class Claim:
    """`topic` is a request's field, a part of one (`plot.width_m`), or something that a field follows from."""

    topic: str
    value: Any
    terms: Sequence[Word]
    is_added: bool = False

    @property
    def numbers(self) -> list[Word]:
        return [term for term in self.terms if term.value is not None]


@dataclass(frozen=True)
class _Phrase:
    """A match, with the terms on either side of it, the nearest first."""

    terms: Sequence[Word]
    before: Sequence[Word]
    after: Sequence[Word]

    def has(self, *roles: str) -> bool:
        return any(term.has(*roles) for term in self.terms)

    def led_by(self, *roles: str) -> bool:
        """Whether such a word stands before it in its clause."""
        return next(term for term in self.before if term.has("stop", *roles)).has(*roles)

    @property
    def lead(self) -> Word:
        """The word before it, past a preposition: "increase by", "уменьшить на"."""
        return next(term for term in self.before if not term.has("for", "step"))

    @property
    def is_commented(self) -> bool:
        """Unknown words that are said of it may turn it down: "en-suites are too dear"."""
        return self.after[0].text.isalpha() and self.after[0].tags <= {"denied", "word"}

    @property
    def counts(self) -> list[int]:
        return [int(term.value) for term in self.terms if term.value is not None]

    def sizes(self, unit: str) -> list[float]:
        return [converted(term.value or 0, term.unit, unit) or 0 for term in self.terms if term.unit]

    def claim(self, topic: str, value: object) -> Claim:
        return Claim(topic, value, self.terms, self.has("add") or self.led_by("add"))


_Rule: TypeAlias = Callable[[_Phrase], Iterator[Claim]]


def _nothing(phrase: _Phrase) -> Iterator[Claim]:
    yield from ()


def _count(topic: str) -> _Rule:
    def rule(phrase: _Phrase) -> Iterator[Claim]:
        is_step = phrase.lead.has("add", "remove", "less", "raise") or phrase.after[0].has("more", "less")
        if (not is_step or phrase.has("until")) and not (topic == "per_room" and phrase.after[0].has("whom")):
            yield phrase.claim(topic, phrase.counts[0])

    return rule


def _was(phrase: _Phrase) -> Iterator[Claim]:
    yield phrase.claim("was", phrase.counts[0])


def _rooms(phrase: _Phrase) -> Iterator[Claim]:
    """The rooms of the whole house, not those of one floor or for some of the people."""
    is_of_storey = phrase.before[0].has("of", "with") and phrase.before[1].has("storey")
    is_of_each = phrase.before[0].has("apiece", "each", "per") or phrase.after[0].has("each", "per", "whom")
    if not is_of_storey and not is_of_each and not phrase.led_by("each", "per"):
        yield from _count("rooms")(phrase)


def _in_each(phrase: _Phrase) -> Iterator[Claim]:
    """ "3 people each" is a room's only right after the rooms."""
    if next(term for term in phrase.before if term.text not in (",", "(") and not term.has("colon")).has("room"):
        yield phrase.claim("per_room", phrase.counts[0])


def _mix(phrase: _Phrase) -> Iterator[Claim]:
    count, size = phrase.counts
    may_be_total = phrase.has("for") and not phrase.has("each") and size > _USUAL_ROOM and size % count == 0 < count - 1
    if not may_be_total and not phrase.before[0].has("remove", "less") and not phrase.after[0].has("per", "each"):
        yield Claim("room_mix", (size, count), phrase.terms, phrase.has("more") or phrase.led_by("add"))


def _heads(phrase: _Phrase) -> Iterator[Claim]:
    """A head count, a change of it, or the men or the women among them."""
    count, topic = phrase.counts[0], "men" if phrase.has("men") else "women" if phrase.has("women") else "people"
    lead = phrase.lead
    fewer = phrase.has("less") or lead.has("remove", "less")
    if phrase.after[0].has("per", "each", "per_room"):
        return
    if fewer or phrase.has("more") or lead.has("add", "raise"):
        # "Add 6 women" would change two numbers, of which one may not be known.
        if topic == "people":
            yield phrase.claim("change", -count if fewer else count)
    elif topic != "people":
        # In "42 people and 12 women" they may be among the 42, or not.
        if not (phrase.before[0].has("and") and phrase.before[1].has("people")) or phrase.before[0].has("part"):
            yield phrase.claim(topic, count)
    elif not (phrase.before[0].has("step") and phrase.before[0].has("by")) and not phrase.led_by("add", "part"):
        # "We hired 12 workers" and "and 10 students" need not be everybody.
        lead = next(term for term in phrase.before if not term.has("have", "of", "with"))
        is_plain = lead.has("stop", "but", "colon", "total") or (phrase.before[0].has("have") and not lead.has("and"))
        is_last = phrase.after[0].has("stop", "and", "replace") and not matched("and n people", phrase.after, 0)
        is_firm = phrase.after[0].has("building", "instead", "total") or (is_plain and is_last)
        is_firm |= lead.has("replace", "to", "building") or phrase.led_by("for")
        yield phrase.claim("people" if is_firm else "mention", count)


def _crowd(phrase: _Phrase) -> Iterator[Claim]:
    """ "A crew of 50" and "42 welders" may be the head count, in a message that speaks of housing."""
    words = list(takewhile(lambda term: term.has("word", "people"), phrase.after))
    nouns = [word for word in words[:3] if word.has("people") or _PLURAL.search(word.text)]
    following = phrase.after[len(words)]
    is_thing = following.has(*_THINGS) and not words[3:]
    is_crowd = phrase.has("group") or (nouns and not phrase.has("few") and not is_thing)
    is_part = following.has("per", "each", "per_room", "add") or phrase.before[0].has("apiece", "in", "until")
    is_part |= bool(matched("and word|people", phrase.after, len(words)))
    is_part |= phrase.led_by("add", "remove", "less", "part", "each", "per")
    is_housed = any(term.has("building", "room", "per_room", "lodge") for term in (*phrase.before, *phrase.after))
    if is_crowd and is_housed and not is_part:
        yield phrase.claim("crowd", phrase.counts[0])


def _lodged(phrase: _Phrase) -> Iterator[Claim]:
    """ "Остальные по трое", "on les loge par trois"."""
    head = next(term for term in phrase.before if term.has("lodge") or not term.has("word", "have", "people", "all"))
    if head.has("lodge", "rest"):
        yield phrase.claim("per_room", phrase.counts[0])


def _owner(phrase: _Phrase) -> str | None:
    """Whose size it is: that of the noun within or right beside it, or of the one that heads a list of sizes."""
    fillers = ("of", "colon")
    beside = [next(term for term in side if not term.has(*fillers)) for side in (phrase.before, phrase.after)]
    listing = (*fillers, *_SIDES, "L", "by", "and", "with")
    head = next(term for term in phrase.before if not term.has(*listing) and term.text not in (",", "("))
    nouns = [term for term in (*phrase.terms, *beside, head) if term.has("module", "plot", "building", "room")]
    return next((role for term in nouns[:1] for role in ("module", "plot") if term.has(role)), None)


def _size(phrase: _Phrase) -> Iterator[Claim]:
    owner = _owner(phrase)
    unit = "mm" if owner == "module" else "m"
    sizes = phrase.sizes(unit)
    sides = [side for side in _SIDES if phrase.has(side)] or _SIDES[: len(sizes)]
    if owner == "module" or (owner and "height" not in sides):
        for side, size in zip(sides, [*sorted(sizes[:2], reverse=True), *sizes[2:]], strict=True):
            yield phrase.claim(f"{owner}.{side}_{unit}", round(size) if unit == "mm" or size % 1 == 0 else size)


def _no_plot(phrase: _Phrase) -> Iterator[Claim]:
    yield phrase.claim("no_plot", True)


def _thickness(phrase: _Phrase) -> Iterator[Claim]:
    yield phrase.claim("partition_mm" if phrase.has("partition") else "panel_mm", round(phrase.sizes("mm")[0]))


def _extra(phrase: _Phrase) -> Iterator[Claim]:
    kind = next(term.tagged("dorm.extra") for term in phrase.terms if term.has("extra"))
    count = next((int(term.value or 0) for term in phrase.terms if term.has("n")), 1)
    if phrase.has("denied"):
        yield phrase.claim("extra_rooms", (kind, 0, 0))
    elif not phrase.after[0].has("total", "per") and not phrase.before[0].has("hedged", "remove"):
        area = round(phrase.sizes("m²")[0], 2)
        is_another = phrase.has("more") or phrase.before[0].has("another")
        yield Claim("extra_rooms", (kind, int(area) if area % 1 == 0 else area, count), phrase.terms, is_another)


def _no_extra(phrase: _Phrase) -> Iterator[Claim]:
    if phrase.has("denied"):
        yield from _extra(phrase)


def _flag(field: str, value: bool) -> _Rule:
    def rule(phrase: _Phrase) -> Iterator[Claim]:
        is_partial = field == "ensuite" and (phrase.after[0].has("whom", "only") or phrase.led_by("rough", "only"))
        if not is_partial and not phrase.is_commented and (value or not phrase.has("denied")):
            yield phrase.claim(field, value and not phrase.has("denied"))

    return rule


def _corridor(phrase: _Phrase) -> Iterator[Claim]:
    is_named = phrase.has("corridor", "thing.corridor") or phrase.led_by("room", "thing.corridor")
    if is_named and not phrase.has("denied") and not phrase.is_commented:
        yield phrase.claim("corridor", phrase.terms[0].tagged("dorm.sides"))


_SEXES = "for? men|women and|slash? for? men|women"
# At each term the first pattern that fits is taken, and its terms are not looked at again.
_RULES: Sequence[tuple[str, _Rule]] = (
    ("was people? storey|per_room?", _was),
    ("service|sanitary|extra|wish for n people?", _nothing),
    ("in n few sized room", _nothing),
    ("n more? room of|for|apiece|with few people|sized? each|per_room? !storey|room|men|women|module|building", _mix),
    ("n more? room each for|with|sleeping few people", _mix),
    ("n more? few sized room?", _mix),
    ("n more? few people room", _mix),
    ("n people? in? per_room", _count("per_room")),
    ("few sized room?", _count("per_room")),
    ("few people room", _count("per_room")),
    ("room of|for|apiece|sleeping few people? !storey|room|sized|men|women", _count("per_room")),
    ("per_room colon|apiece|sleeping|to? few people? >stop|and", _count("per_room")),
    ("<stop|people|replace apiece few people? >stop", _count("per_room")),
    ("apiece|per few people? >stop|and", _lodged),
    ("few people each !storey|floor|module|building", _in_each),
    ("few each >stop", _in_each),
    ("each for|with|of|sleeping|apiece? few people", _in_each),
    ("<room by few people", _in_each),
    ("each sleeping few >stop|and", _in_each),
    ("apiece n people !per_room|in", _nothing),
    ("n room !of|apiece|with", _rooms),
    ("n storey", _count("storeys")),
    ("storey colon n >stop", _count("storeys")),
    ("<stop people colon n >stop", _count("people")),
    ("n more|less? people|sized? men|women people? more|less?", _heads),
    ("n more|less? people|sized more|less?", _heads),
    ("n of? part women|men", _heads),
    ("group of|colon n !people|sized|men|women|room|storey", _crowd),
    ("n >word", _crowd),
    ("<add n more >stop", _heads),
    ("<building|stop for n >stop|and|with|in|not|apiece", _count("people")),
    ("<end|replace n >stop|instead", _count("bare")),
    ("<stop|replace have n >stop|replace", _count("bare")),
    ("<was|replace|raise|less|people until n >stop", _count("bare")),
    ("<stop|and|replace|have remove|forget|no of? limit? of|apiece|in|for? plot limit? >stop|and", _no_plot),
    ("<stop|and plot limit? colon? needless|no|unlimited|remove limit? >stop|and", _no_plot),
    ("<stop|and plot not limit >stop|and", _no_plot),
    ("L by L by L !by", _size),
    ("L by L !by", _size),
    ("L by L >for", _size),
    ("panel|partition thick? of|colon|to? L thick? !by|length|width|height", _thickness),
    ("L thick? panel|partition", _thickness),
    ("L of|in? length|width|height", _size),
    ("length|width|height of? module|plot? of|colon|to? L !by", _size),
    ("n? more? extra of|colon|for|apiece|with? A each?", _extra),
    ("n? more? A extra", _extra),
    ("extra", _no_extra),
    ("separate|own? sanitary and sanitary in? per_room", _flag("ensuite", True)),
    ("separate|own? sanitary own? in? per_room", _flag("ensuite", True)),
    ("per_room with|colon? own? sanitary", _flag("ensuite", True)),
    ("<room with sanitary and? sanitary? >stop", _flag("ensuite", True)),
    ("ensuite sanitary|room?", _flag("ensuite", True)),
    ("own sanitary", _flag("ensuite", True)),
    ("sanitary not? own", _flag("ensuite", True)),
    ("shared sanitary !whom", _flag("ensuite", False)),
    ("sanitary shared !whom", _flag("ensuite", False)),
    ("sanitary outside", _flag("ensuite", False)),
    (f"unisex sanitary {_SEXES}", _flag("separate_sanitary", False)),
    (f"shared sanitary {_SEXES}", _nothing),
    (f"sanitary {_SEXES} shared|together", _nothing),
    ("sanitary not separate", _flag("separate_sanitary", True)),
    (f"separate? sanitary separate? {_SEXES}", _flag("separate_sanitary", True)),
    (f"separate sanitary and sanitary {_SEXES}", _flag("separate_sanitary", True)),
    (f"separate? {_SEXES} sanitary", _flag("separate_sanitary", True)),
    ("separate sanitary by_sex? !whom", _flag("separate_sanitary", True)),
    ("sanitary separate by_sex? !whom", _flag("separate_sanitary", True)),
    ("unisex sanitary", _flag("separate_sanitary", False)),
    ("sanitary unisex", _flag("separate_sanitary", False)),
    ("sides of? thing.corridor", _corridor),
    ("sides", _corridor),
)


def claims_of(terms: Sequence[Word]) -> list[Claim]:
    claims: list[Claim] = []
    at = 1
    while at < len(terms):
        found = ((end, rule) for pattern, rule in _RULES if (end := matched(pattern, terms, at)))
        end, rule = next(found, (at + 1, _nothing))
        if rule is not _nothing:
            phrase = _Phrase(terms[at:end], terms[at - 1 :: -1], terms[end:])
            if rule is _was or not phrase.has("hedged"):
                claims += rule(phrase)
        at = end
    return claims
