"""What a room's label says: its number, name, kind, residents and area. Drawings, models and schedules share it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from math import prod
from typing import Any

from calculators.tables.terms import term_in
from specs.contract import Lang
from specs.plan import RoomKind
from specs.vocabulary import Words, entries


def any_of(key: str) -> str:
    """The vocabulary's words, as a part of a verbose pattern."""
    return f"(?-x:{'|'.join(entries('room_names')[f'word.{key}'].values())})"


_PEOPLE = r"""(?: чел | жил[ье] | мест | прожив | коек | койк | кроват
    | pers | people | resid | résid | occup | occ \b | beds? \b | lits? \b | places? \b | pax | ppl | m[ae]n \b )"""
RESIDENTS = re.compile(
    rf"""
      (?: \b (?: на | for | pour ) \s+ )? (?<! [\d.,] )
      (?P<before> (?: \d{{1,2}} \s? [+xх×*] \s? ){{0,3}} \d{{1,3}} ) [\s-]* (?: х [\s-]* )? {_PEOPLE} \w* \.?
    | \b {_PEOPLE} \w* \.? \s* [:=–-] \s* (?P<after> \d{{1,3}} ) (?! [\d.,]\d )
    | \b (?: на | for | pour ) \s+ (?P<bare> \d{{1,2}} ) \s* \)? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BUNK = any_of("bunk")
BUNK = re.compile(rf"\b {_BUNK}", re.VERBOSE | re.IGNORECASE)
BUNKS = re.compile(
    rf"""
      (?<! [\d.,] ) (?P<before> \d{{1,2}} ) \s* (?: [xх×] \s* )? {_BUNK}
    | \b {_BUNK} \s* [:=–xх×-] \s* (?P<after> \d{{1,2}} ) (?! [\d.,]?\d )
    """,
    re.VERBOSE | re.IGNORECASE,
)
SINGLE_BEDS = re.compile(rf"(?<! [\d.,] ) (\d{{1,2}}) \s* {any_of('single_bed')}", re.VERBOSE | re.IGNORECASE)
_AMONG = re.compile(rf"\( | \b {any_of('among')}", re.VERBOSE | re.IGNORECASE)
HEIGHT = re.compile(
    rf"""
    \b {any_of("height")} \s* [=:]? \s*
    (?: (?P<metres> [1-5] [.,] \d{{1,3}} | [2-5] ) (?: \s? [mм] )? | (?P<mm> [1-5] \d{{3}} ) (?: \s? (?: mm | мм ) )? )
    (?! [.,]? \w )
    """,
    re.VERBOSE | re.IGNORECASE,
)
AREA = re.compile(
    r"""
      (?: \b [SAF] \s* = \s* )? (?<! [\d.,] ) (?P<with_unit> \d{1,5} (?: [.,]\d+ )? ) \s*
      (?: [mм] \s? \^? [2²] | кв \.? \s* м \.? | м \.? \s* кв \.? | sq \.? \s* m )
    | \b (?: [SAF] | area | площадь | surface ) \s* [=:] \s* (?P<named> \d{1,5} (?: [.,]\d+ )? )
    | ^ \s* (?P<alone> \d{1,4} [.,] \d{1,2} ) \s* $
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBER = re.compile(
    r"(?: № | \# | \b no \. | \b n° )? \s* (?<! \w ) ( [^\W\d_]? -? \d{1,4} (?: [./-]\d{1,3} )? [^\W\d_]? ) (?! \w )",
    re.VERBOSE | re.IGNORECASE,
)

_TO_CYRILLIC = str.maketrans("aceopxykmthb", "асеорхукмтнв")
_LONGEST_NAME = 100
_MOST_NAMES = 8
BUNK_SLEEPS = 2


@dataclass(frozen=True)
class Label:
    """`kind` is None for a name that the vocabulary lacks, or for no name."""

    name: str = ""
    number: str = ""
    kind: RoomKind | None = None
    occupants: int | None = None
    area_m2: float | None = None
    height_mm: int | None = field(default=None, repr=False)
    has_bunks: bool = field(default=False, repr=False)
    is_lived_in: bool = field(default=False, repr=False)


def _plain(text: str) -> str:
    """Lower case with no accents, and look-alike Latin letters in Russian words made Cyrillic."""
    text = "".join(char for char in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(char))
    return re.sub(r"[^\W\d_]+", lambda word: word[0] if word[0].isascii() else word[0].translate(_TO_CYRILLIC), text)


@cache
def _patterns(group: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (key.removeprefix(group), re.compile(rf"(?<!\w)(?:{_plain('|'.join(entry.values()))})"))
        for key, entry in entries("room_names").items()
        if key.startswith(group)
    ]


def kind_of(name: str) -> RoomKind | None:
    """The word that comes first decides, but "room" alone yields to any other.

    >>> [str(kind_of(name)) for name in ("Жилая комната", "Комната отдыха", "Drying room", "Room", "Sauna 2", "Xyz")]
    ['bedroom', 'lounge', 'drying', 'bedroom', 'other', 'None']
    """
    text = _plain(name)
    for group in ("kind.", "weak."):
        found = [(hit.start(), -hit.end(), kind) for kind, pattern in _patterns(group) if (hit := pattern.search(text))]
        if found:
            return RoomKind(min(found)[2])
    return None


def _head_count(text: str) -> int:
    """
    >>> [read_label([text]).occupants for text in ("2+1 persons", "2х2 чел.", "Room 12, 3 beds", "4-man", "Occ: 4")]
    [3, 4, 3, 4, 4]
    """
    return sum(prod(map(int, re.findall(r"\d+", term))) for term in text.split("+"))


def _bunk_places(line: str) -> int:
    """Single beds add to the bunks, unless the bunks are said to be among them.

    >>> [_bunk_places(text) for text in ("2 lits superposés", "2 bunks + 1 bed", "4 beds (2 bunks)", "3 beds")]
    [4, 5, 4, 0]
    """
    if not (first := BUNKS.search(line)):
        return 0
    places = BUNK_SLEEPS * sum(int("".join(found)) for found in BUNKS.findall(line))
    beds = SINGLE_BEDS.search(line := BUNKS.sub(lambda found: " " * len(found[0]), line))
    return places + (int(beds[1]) if beds and not _AMONG.search(line[beds.end() : first.start()]) else 0)


def read_label(texts: Iterable[str]) -> Label:
    """From all the texts of one room, top to bottom.

    >>> read_label(["Спальня 113", "2 чел.", "8,34"])
    Label(name='Спальня 113', number='113', kind=<RoomKind.BEDROOM: 'bedroom'>, occupants=2, area_m2=8.34)
    """
    lines = [
        " ".join("".join(filter(str.isprintable, " ".join(line.split()))).split())[:300]
        for text in texts
        for line in text.splitlines()
    ]
    areas, heads, names = list[float](), list[int](), list[str]()
    heights, bunks = list[int](), 0
    for line in lines:
        heights += [int(mm or round(1000 * float(metres.replace(",", ".")))) for metres, mm in HEIGHT.findall(line)]
        line = HEIGHT.sub("", line)
        if places := _bunk_places(line):
            bunks += places
            heads.append(bunks)
            line = BUNKS.sub("", line)
        areas += [float(next(filter(None, found)).replace(",", ".")) for found in AREA.findall(line)]
        line = AREA.sub("", line)
        heads += [_head_count(next(filter(None, found))) for found in RESIDENTS.findall(line)]
        heads += [int(count) for count, pattern in _patterns("beds.") if pattern.search(_plain(line))]
        if line := re.sub(r"\(\s*\)", "", RESIDENTS.sub("", line)).strip(" ,;:-–—(+"):
            names.append(line)
    name = " ".join(dict.fromkeys(names))[:_LONGEST_NAME]
    number = NUMBER.search(name)
    # Of two head counts the larger is the cautious one.
    occupants, area_m2 = max(heads, default=None), areas[0] if areas else None
    label = Label(name, number[1] if number else "", kind_of(name), occupants, area_m2, min(heights, default=None))
    is_lived_in = bool(occupants) and any(term_in("lives", line) for line in lines)
    return replace(label, has_bunks=bool(bunks), is_lived_in=is_lived_in)


def _says_bedroom(name: str) -> bool:
    return bool(dict(_patterns("kind."))[RoomKind.BEDROOM].search(_plain(name)))


def _use(label: Label) -> RoomKind:
    """With residents, a "guard bedroom" is a bedroom, whichever word comes first."""
    if label.is_lived_in or (label.occupants and _says_bedroom(label.name)):
        return RoomKind.BEDROOM
    has_words = bool(re.search(r"[^\W\d_]{3}", label.name))
    return label.kind or (RoomKind.OTHER if has_words else RoomKind.BEDROOM if label.occupants else RoomKind.UNKNOWN)


def room_of(label: Label, fallback_name: str) -> dict[str, Any]:
    """Part of an `audit_plan` room. One that says nothing of its use is `unknown`, which keeps a plan from PASS."""
    kind = _use(label)
    is_counted = label.occupants is not None and kind in (RoomKind.BEDROOM, RoomKind.OTHER, RoomKind.UNKNOWN)
    return {"name": label.name or fallback_name, "kind": kind.value} | (
        {"occupants": label.occupants} if is_counted else {}
    )


def notes_on(labels: Sequence[Label], lang: Lang) -> list[str]:
    """Says which names were not understood, where people may sleep unchecked, and how bunks were counted."""
    unknown = [
        label.name
        for label in labels
        if not label.kind and not label.occupants and re.search(r"[^\W\d_]{3}", label.name)
    ]
    others = (label for label in labels if _use(label) not in (RoomKind.BEDROOM, RoomKind.OTHER, RoomKind.UNKNOWN))
    slept_in = [label.name or label.number for label in others if label.occupants or _says_bedroom(label.name)]
    words = Words("tables", lang)
    lived_in = [own.name for own in labels if own.is_lived_in and own.kind is not RoomKind.BEDROOM and own.name]
    notes = []
    if unknown:
        notes.append(Words("building", lang)("say.unknown_names", names=_listed(unknown)))
    for key, names in (("lived_in", lived_in), ("not_bedrooms", slept_in)):
        if names:
            notes.append(words(f"note.{key}", names=_listed(names)))
    if any(label.has_bunks for label in labels):
        notes.append(words("note.bunks"))
    return notes


def _listed(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_NAMES]) + ", …" * (len(names) > _MOST_NAMES)
