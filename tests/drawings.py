"""Reads rendered files back, and finds what a drafter would wince at."""

import io
from itertools import combinations

import ezdxf.recover
from pypdf import PdfReader

from calculators.drafting.lettering import extent
from calculators.drafting.model import Box, Text
from calculators.drafting.strokes import strokes


def read_dxf(content):
    document, auditor = ezdxf.recover.read(io.BytesIO(content))
    assert (auditor.errors, auditor.fixes) == ([], [])
    return document


def pdf_pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def labels(sheet):
    """Each text with its box on paper."""
    found = [(text.text, extent(text)) for text in strokes(sheet.shapes) if isinstance(text, Text)]
    for view in sheet.views:
        for text in strokes(view.shapes):
            if isinstance(text, Text) and view.window.holds(box := extent(text)):
                left = view.at[0] + (box.left - view.window.left) / view.scale
                bottom = view.at[1] + (box.bottom - view.window.bottom) / view.scale
                found.append(
                    (text.text, Box(left, bottom, left + box.width / view.scale, bottom + box.height / view.scale))
                )
    return found


def faults(drawing):
    """Labels that lie over each other or off the paper."""
    found = []
    for sheet in drawing:
        placed = labels(sheet)
        found += [
            text for text, box in placed if not Box(20, 0, sheet.paper.width - 5, sheet.paper.height - 5).holds(box)
        ]
        found += [(one, other) for (one, a), (other, b) in combinations(placed, 2) if a.overlaps(b)]
    return found
