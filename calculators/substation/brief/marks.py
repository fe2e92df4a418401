"""Spells a message as one letter for each word, so that its phrases are found by regular expressions.

Quantities: n bare, a current, w power, s apparent power, g MVA, v voltage, q section, m length, p percent,
k kA, c temperature, u any other. Subjects are capitals, listed in `_BY_TAG`; K is a substation, G a transformer's
model. Words that only join others get no letter: their tags become the `lead` of the next mark.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from calculators.substation.brief.transfer import with_transfer_settled
from specs.brief import Brief, Word

QUANTITIES = "nawsgvqmpkcu"
BREAKS = ",&+."

_BY_UNIT = {
    None: "n", "A": "a", "W": "w", "kW": "w", "MW": "w", "VA": "s", "kVA": "s", "MVA": "g", "V": "v", "kV": "v",
    "mm²": "q", "m": "m", "km": "m", "ft": "m", "%": "p", "kA": "k", "°C": "c",
}  # fmt: skip
_BY_TAG = {
    "o": "sub_option sub_scale mode.single_phase mode.three_phase thing.transfer sub_manner.manual",
    "O": "sub_beyond sub.foreign thing.compensation thing.busbar thing.earthing aspect.voltage_drop aspect.trip "
    "aspect.setting aspect.losses mode.one_out",
    "Z": "thing.current_transformer", "H": "thing.fuse", "U": "thing.bus_tie sub.tie", "I": "thing.incomer sub.incomer",
    "R": "aspect.breaking", "B": "thing.breaker sub.breaker", "A": "sub.vague", "K": "sub.station",
    "T": "thing.transformer", "F": "thing.feeder", "C": "thing.cable sub.cable", "Y": "thing.category sub.category",
    "P": "aspect.cos_phi sub.cos_phi sub.tan_phi", "D": "aspect.demand_factor sub.demand",
    "X": "aspect.impedance sub.uk", "N": "thing.grid sub.grid aspect.fault", "S": "aspect.total sub.total",
    "L": "aspect.load sub.load", "J": "sub.consumer", "r": "ordinal sub_roman", "x": "sub.times", "/": "sub.slash",
    "~": "sub.bound", "&": "sub.and", "+": "sub.with", ",": "sub.comma",
}  # fmt: skip
_TAGS = {letter: frozenset(tags.split()) for letter, tags in _BY_TAG.items()}
_JOINING = ("sub_lead", "cue", "answer", "aspect.rating", "aspect.length", "aspect.voltage", "aspect.temperature")
_LATIN = str.maketrans("ктпмгхнбслзфувc", "ktpmgxnbslzfuvs")
DESIGNATION = re.compile(
    r"""
    x? (?: (?P<station> b?ktp[nbpmstuvk]{0,3} ) | (?P<oil> tm(?:g[a-z]{0,2}|z|f)? ) | (?P<dry> ts(?:z?g?l|z)[a-z]? ) )
    (?P<digits> \d* )
    """,
    re.VERBOSE,
)
_SPELLED = str.maketrans(dict(zip("авгбпсилцнкр", "avgbpsilcnkr", strict=True)) | {"ш": "sh"})
_CABLE_MARK = re.compile(
    r"""
      (?P<aluminium> a (?: vvg | p?vbb?sh[vp] | p?vbv | pvvg | pvpu?g ) \w* | a[as] (?: b2?l? | shv ) | sip
                   | na (?: yy | ycw?y | 2x\w+ ) )
    | (?P<copper> (?: vvg | p?vbb?sh[vp] | p?vbv | pvvg | ppg ) \w* | n (?: ym | yy | ycw?y | 2x\w+ ) )
    """,
    re.VERBOSE,
)


@dataclass(eq=False)
class Mark:
    """A word in its place. A barred one is never read; an old one names what an amendment replaces."""

    word: Word
    letter: str
    at: int
    lead: frozenset[str]
    clause: "Clause"
    is_read: bool = False
    is_barred: bool = False
    is_old: bool = False
    is_uncounted: bool = False
    subject: str = ""

    @property
    def value(self) -> float:
        return self.word.value or 0

    @property
    def is_free(self) -> bool:
        return not (self.is_read or self.is_barred or self.is_old)


@dataclass(eq=False)
class Clause:
    """Marks between two breaks. `opener` is the break before, and `cue` the last of add, replace and remove."""

    sentence: int
    opener: str
    cue: str = ""
    marks: list[Mark] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Claim:
    """The marks that give a field its value. The last of them places the claim in the message."""

    field: str
    value: Any
    marks: tuple[Mark, ...]


class Sheet:
    """A message while it is being read."""

    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.marks: list[Mark] = []
        self.clauses: list[Clause] = []
        for number, sentence in enumerate(brief.sentences):
            words = with_transfer_settled(
                _corrected(_with_pronouns(sentence), is_amendment=bool(brief.stated)), _letter
            )
            self._add(number, [*words, Word(sentence[-1].end, sentence[-1].end, "")])
        self.letters = "".join(mark.letter for mark in self.marks)

    def _add(self, number: int, words: list[Word]) -> None:
        self.clauses.append(clause := Clause(number, "."))
        lead = frozenset[str]()
        for word in words:
            # The lexicon drops accents, so it takes the ending of "2-й" for "и".
            letter = "" if self.brief.quote(word) in ("й", "Й") else _letter(word)
            if letter and letter in BREAKS:
                self.marks.append(Mark(word, letter, len(self.marks), lead, clause))
                self.clauses.append(clause := Clause(number, letter, clause.cue))
                lead = word.tags & {"sub.with", "sub_lead.to"}
            elif letter:
                self.marks.append(mark := Mark(word, letter, len(self.marks), lead, clause))
                clause.marks.append(mark)
                lead = frozenset()
            else:
                lead |= word.tags
            clause.tags |= word.tags
            cue = "replace" if word.has("sub_lead.use") else "add" if word.has("sub_lead.more") else word.tagged("cue")
            if cue in ("add", "replace", "remove") and not (cue == "replace" and clause.tags & {"cue.add"}):
                clause.cue = cue

    def find(self, pattern: re.Pattern[str]) -> Iterator[dict[str, Mark]]:
        """Each match, as the first mark of each of its named groups."""
        for match in pattern.finditer(self.letters):
            yield {name: self.marks[match.start(name)] for name, text in match.groupdict().items() if text}

    def near(self, mark: Mark, step: int) -> Mark:
        """A neighbor. Past either end it is the last mark, which is a full stop."""
        return self.marks[mark.at + step if 0 <= mark.at + step < len(self.marks) else -1]


def designation(word: Word) -> re.Match[str] | None:
    """
    >>> [bool(designation(Word(0, 0, text))) for text in ("ктпн", "ktп", "xtmg", "тсл", "time")]
    [True, True, True, True, False]
    """
    return DESIGNATION.fullmatch(word.text.translate(_LATIN))


def conductor_of(word: Word) -> str | None:
    """The metal that a cable's mark stands for.

    >>> [conductor_of(Word(0, 0, text)) for text in ("аввгнг", "аабл", "вббшв", "nym", "xyz")]
    ['aluminium', 'aluminium', 'copper', 'copper', None]
    """
    found = _CABLE_MARK.fullmatch(word.text.translate(_SPELLED))
    return found.lastgroup if found else None


def _with_pronouns(sentence: Sequence[Word]) -> list[Word]:
    """An article with no noun counts: "et un de 125 A" is "and one of 125 A"."""
    words = list(sentence)
    for at, word in enumerate(words):
        if word.has("joint.article") and not (at and words[at - 1].has("sub_lead.to")):
            after = next((one for one in words[at + 1 : at + 3] if not one.has("sub_lead.more")), word)
            if after.has("sub_lead.sized", "sub_lead.for", "sub_lead.among", "sub.part"):
                words[at] = replace(word, value=1, tags=frozenset())
    return words


def _corrected(sentence: Sequence[Word], *, is_amendment: bool) -> list[Word]:
    """ "Not X but Y" says Y, if the two are of one kind. In an amendment X points at what Y replaces."""
    words = list(sentence)
    for at in reversed([at for at, word in enumerate(words) if word.has("cue.not") and not word.has("sub.with")]):
        but = _break_after(words, at)
        but += words[but : but + 1] != [] and words[but].text == ","
        if but >= len(words) or not words[but].has("sub_lead.but"):
            continue
        end = _break_after(words, but)
        old, new = (
            [word for word in part if _letter(word) not in BREAKS]
            for part in (words[at + 1 : but], words[but + 1 : end])
        )
        values = [word for word in old if not _kind(word).isupper()]
        if len(values) != 1 or not new or _kind(values[0]) == "_":
            continue
        if is_amendment and old == values and old[0].unit and _letter(old[0]) == _letter(new[0]):
            words[at : but + 1] = [
                replace(words[at], tags=frozenset({"sub_lead", "sub_lead.instead", "cue.replace"})),
                *old,
            ]
        elif [*map(_kind, old)] == [*map(_kind, new[: len(old)])] or (_kind(old[-1]) == "n" and new[0].unit):
            words[at : but + 1] = old[:-1] if new[0].unit else []
        elif [*map(_kind, new)] == [_kind(values[0])]:
            words[at:end] = [new[0] if word is values[0] else word for word in old]
    return words


def _break_after(words: Sequence[Word], at: int) -> int:
    later = range(at + 1, len(words))
    return next((to for to in later if words[to].has("sub.comma", "sub_lead.but", "cue.not")), len(words))


def _kind(word: Word) -> str:
    return (word.tagged("sub_option") or _letter(word).replace("r", "n")).partition(" ")[0]


def _letter(word: Word) -> str:
    if not word.text:
        return "."
    if word.value is not None:
        return _BY_UNIT.get(word.unit, "u")
    if named := designation(word):
        return "K" if named["station"] else "G"
    if conductor_of(word):
        return "C"
    letter = next((letter for letter, tags in _TAGS.items() if word.tags & tags), None)
    return letter or ("" if word.has(*_JOINING) or not any(map(str.isalnum, word.text)) else "_")
