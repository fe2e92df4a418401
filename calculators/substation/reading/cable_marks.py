"""What a cable's mark says: "2 АВВГ 3х95+1х50, L=350 м", "4C x 16 mm²", "U1000 R2V 5G2,5"."""

import re
from typing import NamedTuple

from calculators.tables.terms import folded, term_in

SIZE = re.compile(
    r"""
    (?<! [\d.,] ) (?: (?P<cores> [1-5] ) [ ]? (?: x | g | -? c (?: ores? )? [ ]? x? ) [ ]? )?
    (?P<mm2> \d{1,3} (?: [.,] \d )? ) (?! [.,]? \d | [ ]? x [ (]* \d )
    (?(cores) | (?= [ ]? (?: sq \.? [ ]? mm | mm \^? 2 ) ) )
    """,
    re.VERBOSE,
)
NEUTRAL = re.compile(r"\+ [ ]? (?: \d [ ]? x [ ]? )? (?P<mm2> \d{1,3} (?: [.,] \d )? ) (?: [ ]? mm2? )?", re.VERBOSE)
TIMES = re.compile(r"^ \d (?! [\d.,] ) | (?<! [\d.,/-] ) \d (?= [ ]? [x(] )", re.VERBOSE)
LENGTH = re.compile(
    r"""
    (?P<named> \b l [ ]? [=:] [ ]? )? (?<! [\d.,x] ) (?P<figure> (?: \d [ ] (?= \d{3} ) )? \d+ (?: [.,] \d+ )? )
    (?: [ ]? (?P<unit> k?m | ft ) \b | (?(named) (?! [.,]? \d | [ ]? \w ) | (?!) ) )
    """,
    re.VERBOSE,
)


class Mark(NamedTuple):
    mm2: float
    runs: int = 1
    single_core: bool = False
    has_thin_neutral: bool = False


def plain(text: str) -> str:
    return re.sub(r"[×*]", "x", folded(text))


def read_mark(text: str, phases: int = 3) -> Mark | None:
    """None unless the mark has one reading. On three phases "2x120" has too few cores, and may be two cables.

    >>> [read_mark(text)[:3] for text in ("АВВГ 2х(4х120)", "4C x 16 mm²", "4x1x240")], read_mark("2x120")
    ([(120.0, 2, False), (16.0, 1, False), (240.0, 1, True)], None)
    """
    text = LENGTH.sub("", plain(text)).strip()
    neutrals = [_figure(found) for found in NEUTRAL.findall(text)]
    sizes = list(SIZE.finditer(text := NEUTRAL.sub("", text)))
    if len(sizes) != 1 or term_in("parallel", text[sizes[0].end() :]):
        return None
    [size] = sizes
    times = [int(found) for found in TIMES.findall(text[: size.start()])]
    cores, is_single = int(size["cores"] or 3), size["cores"] == "1"
    if is_single and times:
        cores = times.pop()
    if not times and not is_single and term_in("parallel", text[: size.start()]):
        return None
    if len(times) > 1 or not min(phases + 1, 3) <= cores <= 5 or (times and not size["cores"]):
        return None
    mm2 = _figure(size["mm2"])
    return Mark(mm2, times[0] if times else 1, is_single, any(own < mm2 for own in neutrals))


def _figure(text: str) -> float:
    return float(text.replace(",", "."))
