"""What a room's label says: its number, name, kind, residents and area. Drawings, models and schedules share it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

from specs.contract import Lang
from specs.plan import RoomKind
from specs.vocabulary import Words, entries

_PEOPLE = r"""(?: чел | жил[ье] | мест | прожив | коек | койк | кроват
    | pers | people | resid | résid | occup | beds? \b | lits? \b | places? \b | pax | ppl | men \b )"""
RESIDENTS = re.compile(
    rf"""
      (?: \b (?: на | for | pour ) \s+ )? (?<! [\d.,] )
      (?P<before> (?: \d{{1,2}} \s? [+xх×*] \s? ){{0,3}} \d{{1,3}} ) [\s-]* (?: х [\s-]* )? {_PEOPLE} \w* \.?
    | \b {_PEOPLE} \w* \.? \s* [:=–-] \s* (?P<after> \d{{1,3}} ) (?! [\d.,]\d )
    | \b (?: на | for | pour ) \s+ (?P<bare> \d{{1,2}} ) \s* \)? $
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


@dataclass(frozen=True)
class Label:
    """`kind` is None for a name that the vocabulary lacks, or for no name."""

    name: str = ""
    number: str = ""
    kind: RoomKind | None = None
    occupants: int | None = None
    area_m2: float | None = None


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
    >>> [read_label([text]).occupants for text in ("2+1 persons", "2х2 чел.", "Room 12, 3 beds")]
    [3, 4, 3]
    """
    return sum(prod(map(int, re.findall(r"\d+", term))) for term in text.split("+"))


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
    for line in lines:
        areas += [float(next(filter(None, found)).replace(",", ".")) for found in AREA.findall(line)]
        line = AREA.sub("", line)
        heads += [_head_count(next(filter(None, found))) for found in RESIDENTS.findall(line)]
        heads += [int(count) for count, pattern in _patterns("beds.") if pattern.search(_plain(line))]
        if line := re.sub(r"\(\s*\)", "", RESIDENTS.sub("", line)).strip(" ,;:-–—("):
            names.append(line)
    name = " ".join(dict.fromkeys(names))[:_LONGEST_NAME]
    number = NUMBER.search(name)
    # Of two head counts the larger is the cautious one.
    return Label(
        name, number[1] if number else "", kind_of(name), max(heads, default=None), areas[0] if areas else None
    )


def room_of(label: Label, fallback_name: str) -> dict[str, Any]:
    """Part of an `audit_plan` room. One that says nothing of its use is `unknown`, which keeps a plan from PASS."""
    has_words = bool(re.search(r"[^\W\d_]{3}", label.name))
    kind = label.kind or (RoomKind.OTHER if has_words else RoomKind.BEDROOM if label.occupants else RoomKind.UNKNOWN)
    is_counted = label.occupants is not None and kind in (RoomKind.BEDROOM, RoomKind.OTHER, RoomKind.UNKNOWN)
    return {"name": label.name or fallback_name, "kind": kind.value} | (
        {"occupants": label.occupants} if is_counted else {}
    )


def notes_on(labels: Sequence[Label], lang: Lang) -> list[str]:
    """Says which names were not understood."""
    names = list(
        dict.fromkeys(label.name for label in labels if not label.kind and re.search(r"[^\W\d_]{3}", label.name))
    )
    shown = ", ".join(names[:8]) + ", …" * (len(names) > 8)
    return [Words("building", lang)("say.unknown_names", names=shown)] if names else []
