"""Measures text in the drawings' font, and fits it into a width."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from calculators.drafting.model import LETTERING_MM, Align, Box, Layer, Point, Text

FONT_FAMILY = "DejaVu Sans"
FONT_FILE = "DejaVuSans.ttf"
CAPITAL_PER_EM = 0.729
SMALLEST_MM = 1.8
LEADING = 1.6
_MISSING_GLYPH_EM = 1.2


def font_path() -> Path:
    if not _plain_font().exists():  # A long-running server may outlive its temporary files.
        _plain_font.cache_clear()
    return _plain_font()


@cache
def _plain_font() -> Path:
    """matplotlib's own font, less its kerning and ligatures.

    Text is then exactly as wide as it is measured here, can be searched letter by letter, and embeds much faster.
    """
    import matplotlib
    from fontTools.ttLib import TTFont

    path = Path(tempfile.mkdtemp(prefix="calcgate-"), FONT_FILE)
    atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    source = Path(matplotlib.get_data_path(), "fonts", "ttf", FONT_FILE)
    with TTFont(source, lazy=True, recalcTimestamp=False) as font:
        for table in {"GPOS", "GSUB", "GDEF", "MATH", "kern"}.intersection(font.keys()):
            del font[table]
        font.save(path)
    return path


@cache
def _advances_em() -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(font_path(), lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(text: str, height: float) -> float:
    advances = _advances_em()
    return sum(advances.get(char, _MISSING_GLYPH_EM) for char in text) * height / CAPITAL_PER_EM


def extent(text: Text) -> Box:
    """The box that a horizontal or upright text covers."""
    width, (x, y) = width_of(text.text, text.height), text.at
    start = -width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    if text.rotation:
        return Box(x - text.height, y + start, x, y + start + width)
    return Box(x + start, y, x + start + width, y + text.height)


_BREAK = re.compile(r"[^\S\xa0]+ (?! [%\s] )", re.VERBOSE)
"""No line starts with a per cent sign."""


def wrapped(text: str, width: float, height: float) -> list[str]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    lines = [""]
    for word in filter(None, _BREAK.split(text)):
        if width_of(joined := f"{lines[-1]} {word}".lstrip(), height) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for char in word:
            if lines[-1] and width_of(lines[-1] + char, height) > width:
                lines.append("")
            lines[-1] += char
    return lines


def paragraph(layer: Layer, top_left: Point, lines: list[str], height: float, align: Align = "left") -> Iterator[Text]:
    x, top = top_left
    for index, line in enumerate(lines):
        if line:
            yield Text(layer, (x, top - height - index * height * LEADING), line, height, align)


def in_box(layer: Layer, box: Box, text: str, height: float = LETTERING_MM, align: Align = "center") -> Iterator[Text]:
    """Text centred in a box's height. It is wrapped, then made smaller, and only then cut short."""
    width = box.width - 1.6
    while True:
        lines = wrapped(text, width, height)
        room = max(1, int((box.height - 1 - height) / (height * LEADING)) + 1)
        breaks_a_word = any(width_of(word, height) > width for word in text.split())
        if (len(lines) <= room and not breaks_a_word) or height <= SMALLEST_MM:
            break
        height = max(SMALLEST_MM, round(height - 0.2, 2))
    if len(lines) > room:
        lines = [*lines[: room - 1], lines[room - 1][:-2] + "…"]
    x = {"left": box.left + 0.8, "center": box.center[0], "right": box.right - 0.8}[align]
    return paragraph(layer, (x, box.center[1] + height * (1 + LEADING * (len(lines) - 1)) / 2), lines, height, align)
