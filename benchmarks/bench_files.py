"""Reading drawings, PDFs and PGN, against their libraries alone and against smaller files."""

import io
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import fmean, median

import ezdxf
import pdfplumber
import shapely

from benchmarks.measure import Row, median_ms, time_ms
from calculators.building.audit import audit_plan
from calculators.building.reading.dxf import read_dxf
from calculators.chess.games.selection import one_game
from calculators.tables.pdf import pdf_grids
from specs.errors import NeedsInput
from specs.plan import AuditRequest
from specs.tool import Upload
from tests.tables import as_pdf

GAME = '[White "A"]\n[Black "B"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 *\n\n'


def drawing(bedrooms: int, *, as_walls: bool) -> Upload:
    """Bedrooms on both sides of one corridor."""
    length, doors = bedrooms // 2 * 3100 - 100, []
    rooms = [("Corridor", shapely.box(0, -900, length, 900))]
    for at in range(bedrooms):
        x, side = at // 2 * 3100, (-1) ** at
        rooms.append((f"Bedroom {at + 1}, 2 persons", shapely.box(x, side * 1000, x + 3000, side * 5500)))
        doors.append(shapely.box(x + 500, side * 800, x + 1400, side * 1100))
    shapes = [shape for _, shape in rooms]
    if as_walls:
        shapes = shapely.get_parts(shapely.box(-200, -5700, length + 200, 5700) - shapely.union_all(shapes + doors))
    document = ezdxf.new(units=ezdxf.units.MM)
    for ring in shapely.get_rings(shapes):
        document.modelspace().add_lwpolyline(ring.coords, dxfattribs={"layer": "Walls" if as_walls else "Rooms"})
    for name, shape in rooms:
        document.modelspace().add_text(name, height=150).set_placement(shape.centroid.coords[0])
    document.write(output := io.StringIO())
    return Upload("plan.dxf", output.getvalue().encode())


def many_layered() -> Upload:
    """Walls in inches under a header that says millimetres, among other trades' lines on layers that say nothing."""
    document, chance = ezdxf.read(io.StringIO(drawing(24, as_walls=True).content.decode())), random.Random(1)
    for entity in (space := document.modelspace()):
        entity.scale_uniform(1 / 25.4)
    for at in range(5000):
        x, y = chance.uniform(0, 1400), chance.uniform(-220, 220)
        end = (x + chance.uniform(5, 120), y) if at % 3 else (x, y + chance.uniform(5, 120))
        space.add_line((x, y), end, dxfattribs={"layer": f"site$0$L-{at % 39}"})
    document.write(output := io.StringIO())
    return Upload("plan.dxf", output.getvalue().encode())


def load_list_pdf(pages: int = 5) -> bytes:
    page = [["No", "Name", "Qty", "kW", "PF"], *([str(at), f"Pump {at}", "2", "18.5", "0.85"] for at in range(16))]
    return as_pdf(*[page] * pages, ruled=True)


def bare_tables(content: bytes) -> list[object]:
    with pdfplumber.open(io.BytesIO(content)) as document:
        return [page.extract_tables() for page in document.pages]


def asks_which(games: str) -> None:
    with suppress(NeedsInput):
        one_game(games, None)


def audit_ms(upload: Upload) -> float:
    return time_ms(lambda: audit_plan(AuditRequest(rooms=read_dxf(upload, {"lang": "en"})["rooms"])))


def rows() -> Iterator[Row]:
    for name, as_walls in (("outlines", False), ("wall lines", True)):
        few, many = (drawing(rooms, as_walls=as_walls) for rooms in (100, 1000))
        # In rounds of equal work, so that a noisy moment or a garbage collection does not fall on one size alone.
        rounds = [(fmean(audit_ms(few) for _ in range(10)), audit_ms(many)) for _ in range(5)]
        small, large = map(median, zip(*rounds, strict=True))
        yield Row(f"DXF of {name} read and audited, 1000 rooms", large, "100 rooms", small, "ratio ≤ 15")
    plan, tables = many_layered(), load_list_pdf()
    bare = median_ms(lambda: ezdxf.read(io.StringIO(plan.content.decode())), 5)
    what = f"DXF of {len(plan.content) / 1e6:.1f} MB on 40 layers, in a wrong unit"
    yield Row(what, median_ms(lambda: read_dxf(plan, {}), 5), "ezdxf's load", bare, "ratio ≤ 10")
    ours, bare = (median_ms(partial(work, tables), 3) for work in (pdf_grids, bare_tables))
    yield Row("A PDF of 5 pages of tables", ours, "pdfplumber's tables", bare, "ratio ≤ 2")
    games = GAME * (50_000_000 // len(GAME))
    ours, bare = median_ms(lambda: asks_which(games), 3), median_ms(games.splitlines, 3)
    yield Row("Asking which game of a 50 MB PGN", ours, "splitting its lines", bare, "ratio ≤ 2")
