"""What a cable's mark says: "2 АВВГ 3х95+1х50, L=350 м", "4C x 16 mm²", "U1000 R2V 5G2,5"."""

import re
from typing import NamedTuple

from calculators.tables.terms import folded, found_in, term_in

SIZE = re.compile(
    r"""
    (?<! [\d.,] ) (?: (?P<cores> [1-5] ) [ ]? (?: x | g | -? c (?: ores? )? [ ]? x? ) [ ]? )?
    (?P<mm2> \d{1,3} (?: [.,] \d )? ) (?! [.,]? \d | [ ]? x [ (]* \d )
    (?(cores) | (?= [ ]? (?: sq \.? [ ]? mm | mm \^? 2 ) ) )
    """,
    re.VERBOSE,
)
FURTHER_CORES = re.compile(
    r"""
    \+ [ ]? (?: (?: (?P<cores> \d ) [ ]? x [ ]? )? (?P<mm2> \d{1,3} (?: [.,] \d )? ) (?: [ ]? mm2? )?
    | (?: p?e | t | n ) \b )
    """,
    re.VERBOSE,
)
TIMES = re.compile(r"^ \d (?! [\d.,] ) | (?<! [\d.,/-] ) \d (?= [ ]? [x(] )", re.VERBOSE)
LENGTH = re.compile(
    r"""
    (?P<named> \b l [ ]? [=:] [ ]? )? (?<! [\d.,x] ) (?P<figure> (?: \d [ ] (?= \d{3} ) )? \d+ (?: [.,] \d+ )? )
    (?: [ ]? (?P<unit> k?m | ft ) \b | (?(named) (?! [.,]? \d | [ ]? \w ) | (?!) ) )
    """,
    re.VERBOSE,
)
_BESIDE_A_TYPE = re.compile(r"^ \d [xх×*(]* | [-–]? \(? \d [xх×*] \d .* | [,;] $", re.VERBOSE)


class Mark(NamedTuple):
    """`cores` is None where only a section is written, and `further_mm2` has the cores after a plus."""

    mm2: float
    runs: int = 1
    single_core: bool = False
    cores: int | None = None
    further_mm2: tuple[float, ...] = ()


def plain(text: str) -> str:
    return re.sub(r"[×*]", "x", folded(text))


def read_mark(text: str, phases: int = 3) -> Mark | None:
    """None unless the mark has one reading. On three phases "2x120" has too few cores, and may be two cables.

    >>> [read_mark(text)[:3] for text in ("АВВГ 2х(4х120)", "4C x 16 mm²", "4x1x240")], read_mark("2x120")
    ([(120.0, 2, False), (16.0, 1, False), (240.0, 1, True)], None)
    """
    text = LENGTH.sub("", plain(text)).strip()
    further = [section for cores, section in FURTHER_CORES.findall(text) for _ in range(int(cores or 1))]
    sizes = list(SIZE.finditer(text := FURTHER_CORES.sub("", text)))
    if len(sizes) != 1 or term_in("parallel", text[sizes[0].end() :]):
        return None
    [size] = sizes
    times = [int(found) for found in TIMES.findall(text[: size.start()])]
    cores, is_single = int(size["cores"] or 3), size["cores"] == "1"
    if is_single and times:
        cores = times.pop()
    if not times and not is_single and term_in("parallel", text[: size.start()]):
        return None
    if len(times) > 1 or not min(phases + 1, 3) <= cores <= 5 - len(further) or (times and not size["cores"]):
        return None
    mm2, all_cores = _figure(size["mm2"]), cores + len(further) if size["cores"] else None
    further_mm2 = tuple(_figure(section) if section else mm2 for section in further)
    return Mark(mm2, times[0] if times else 1, is_single, all_cores, further_mm2)


def type_mark(text: str) -> str:
    """The word that names the cable's type, as it is written.

    >>> type_mark("2хАПвБШв-1 4х240, L=80 м"), type_mark("4C x 16 mm2 Cu XLPE")
    ('АПвБШв-1', '')
    """
    words = (_BESIDE_A_TYPE.sub("", word) for word in text.split())
    return next(
        (word for word in words if term_in("material", word) and term_in("insulation", word) and "/" not in word), ""
    )


def has_unread_words(text: str) -> bool:
    """Whether a mark holds letters besides its size, its length and its laying."""
    rest = SIZE.sub("", FURTHER_CORES.sub("", LENGTH.sub("", plain(text))))
    rest = rest.replace(found_in("laying", rest)[1], "").replace(found_in("insulation", rest)[1], "")
    return bool(re.search(r"[^\W\d]{3}", rest.replace("sqmm", "")))


def _figure(text: str) -> float:
    return float(text.replace(",", "."))
