"""The layout, how it grows with the people, and the sheets beside ezdxf's own drawing add-on."""

import io
from collections.abc import Iterator

import ezdxf.recover
from ezdxf.addons.drawing import matplotlib as stock

from benchmarks.measure import Row, median_ms
from calculators.building.design import design_building
from calculators.building.sheets.album import album, plans
from calculators.drafting.dxf import to_dxf
from calculators.drafting.plot import to_pdf
from specs.building import BuildingRequest


def rows() -> Iterator[Row]:
    small, usual, large = (median_ms(lambda n=n: design_building(BuildingRequest(people=n)), 9) for n in (6, 42, 420))
    yield Row("Layout for 42 people", usual, "6 people", small, "≤ 100 ms")
    yield Row("Layout for 420 people", large, "42 people", usual, "ratio ≤ 12")

    detail = design_building(BuildingRequest(people=42)).detail
    plan_alone = ezdxf.recover.read(io.BytesIO(to_dxf(plans(detail))))[0].modelspace()
    ours = median_ms(lambda: (to_dxf(album(detail)), to_pdf(album(detail))), 5)
    theirs = median_ms(lambda: stock.qsave(plan_alone, io.BytesIO()), 5)
    yield Row(
        "DXF and all PDF sheets, 42 people", ours, "ezdxf's add-on, the plan alone", theirs, "≤ 1500 ms; ratio ≤ 2"
    )
