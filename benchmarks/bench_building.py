"""The layout, how it grows with the people, and the album beside ezdxf's own drawing add-on."""

import io
from collections.abc import Iterator

import ezdxf.recover
from ezdxf.addons.drawing import matplotlib as stock

from benchmarks.measure import Row, median_ms
from calculators.building.audit import audit_plan
from calculators.building.design import design_building
from calculators.building.files import album_of
from calculators.drafting.dxf import to_dxf
from calculators.drafting.plot import to_pdf
from specs.building import BuildingRequest


def rows() -> Iterator[Row]:
    detail = design_building(BuildingRequest(people=42)).detail
    usual, large = (median_ms(lambda n=n: design_building(BuildingRequest(people=n)), 9) for n in (42, 420))
    audit = median_ms(lambda: audit_plan(detail.plan), 9)
    yield Row("Layout for 42 people", usual, "the audit of its plan", audit, "ratio ≤ 10")
    yield Row("Layout for 420 people", large, "42 people", usual, "ratio ≤ 12")

    model = ezdxf.recover.read(io.BytesIO(to_dxf(album_of(detail))))[0].modelspace()
    ours = median_ms(lambda: (to_dxf(album_of(detail)), to_pdf(album_of(detail))), 3)
    theirs = median_ms(lambda: stock.qsave(model, io.BytesIO()), 3)
    yield Row("The album as DXF and as PDF, 42 people", ours, "ezdxf's add-on on that DXF", theirs, "ratio ≤ 1")
