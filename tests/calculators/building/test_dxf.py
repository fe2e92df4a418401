"""Reading a DXF: formats, units, layers, outlines and limits."""

import random
import subprocess
import sys
from itertools import pairwise
from math import pi

import ezdxf
import pytest
from ezdxf.math import Matrix44
from shapely import Polygon, box

from specs.errors import CalcgateError, InvalidInput, NeedsInput, TooLarge
from specs.plan import MAX_CORNERS, AuditRequest
from tests.calculators.building.drawn_plans import (
    FILES,
    ROOMS,
    areas,
    expected,
    labelled,
    moved,
    net,
    outline,
    outlined,
    read,
    saved,
    walled,
    write,
)
from tests.samples import ROOT
from tests.thorough import first_then_thorough


@pytest.mark.parametrize(
    ("name", "total", "count", "fails"),
    [
        ("plan_polylines", 79.8, 5, False),
        ("plan_metres", 79.41, 6, False),
        ("plan_r12_cp1251", 51.86, 5, True),
        ("plan_bay", 54.43, 4, False),
        ("plan_mirrored_block", 106.25, 7, True),
        ("plan_frame_furniture", 82.88, 6, False),
        ("walls_20_rooms", 204.97, 20, True),
    ],
)
def test_samples(toolbox, name, total, count, fails):
    fields = read((FILES / f"{name}.dxf").read_bytes())
    audit = toolbox.call("audit_plan", {"rooms": fields["rooms"]})
    assert audit.result["total_area_m2"] == pytest.approx(total, rel=1e-3)
    assert len(fields["rooms"]) == len(fields["source"].read) == count
    assert audit.status == "FAIL" or not fails
    assert not {"unknown", "other"} & {room["kind"] for room in fields["rooms"]}


@pytest.mark.parametrize(
    "brief",
    first_then_thorough(
        {"people": 42, "lang": "ru"},
        {"people": 30, "storeys": 2, "ensuite": True, "lang": "fr"},
        {"people": 60, "storeys": 2, "shape": "u"},
        {"people": 140, "storeys": 2, "extra_rooms": [{"name": "Room for 2 guests' plan", "area_m2": 20}]},
    ),
)
def test_own_plan_reads_back(toolbox, brief):
    design = toolbox.call("design_building", brief)
    fields = read(toolbox.artifact(design.id, "plan.dxf"))
    del fields["source"]
    audit = toolbox.call("audit_plan", fields)
    assert (audit.status, audit.result["people"]) == ("PASS", brief["people"])
    assert audit.result["total_area_m2"] == pytest.approx(design.result["total_area_m2"], abs=0.011)
    assert max(room["storey"] for room in fields["rooms"]) == design.result["storeys"]


@pytest.mark.parametrize("version", ["R12", "R2000", "R2018"])
@pytest.mark.parametrize("form", ["asc", "bin"])
def test_versions_and_escapes(version, form):
    document = outlined(version=version)
    document.modelspace().query("TEXT")[2].dxf.text = "Кухня 13,5 м²"
    content = saved(document, form)
    room = read(content)["rooms"][2]
    assert (room["name"], room["kind"], room["written_area_m2"]) == ("Кухня", "kitchen", 13.5)
    with pytest.raises(InvalidInput, match="cut short"):
        read(content[:-200])


@pytest.mark.parametrize(("unit_mm", "declared"), [(1000, 4), (10, 0), (25.4, 1), (25.4, 4), (1, 6), (304.8, 2)])
def test_units(unit_mm, declared):
    document = moved(outlined(), Matrix44.scale(1 / unit_mm))
    document.units = declared
    assert areas(document) == expected()


def test_two_units_that_fit_are_asked_about():
    document = moved(outlined(), Matrix44.scale(0.06))
    with pytest.raises(NeedsInput, match="What unit"):
        read(document)
    assert areas(document, unit="cm")["Kitchen"] == pytest.approx(13.5 * 0.36)


@pytest.mark.parametrize("make", [outlined, walled])
def test_frames_tables_and_furniture_on_the_same_layer_are_no_rooms(make):
    document = make()
    space = document.modelspace()
    for shape in (box(-5000, -9000, 30000, 12000), box(20000, -9000, 30000, -7000), box(1000, 1500, 1900, 3500)):
        outline(space, shape)
    write(space, "ACME Ltd", (21000, -8000))
    write(space, "Dormitory for 42 people", (0, 9000))
    for row, name in enumerate(ROOMS):
        outline(space, box(15000, row * 800, 21000, row * 800 + 800))
        write(space, name, (15200, row * 800 + 300))
    if make is outlined:
        outline(space, box(-200, -200, 10700, 6900))
        outline(space, ROOMS["Kitchen"])
    assert areas(document) == expected(120 * (make is walled))


def test_layers_that_disagree_are_asked_about():
    document = outlined("G")
    for shape in net(200).values():
        outline(document.modelspace(), shape, "N")
    with pytest.raises(NeedsInput, match="layers"):
        read(document)
    assert areas(document, layers=["n"]) == expected(200)


def test_nested_blocks_circles_and_attributes():
    document = ezdxf.new(units=4)
    document.blocks.new("A").add_circle((-5000, 0), 1000, dxfattribs={"extrusion": (0, 0, -1)})
    document.blocks.new("B").add_blockref("A", (0, 0), dxfattribs={"xscale": -2, "yscale": 3})
    document.blocks.new("MARK")
    space = document.modelspace()
    space.add_blockref("B", (0, 0), dxfattribs={"rotation": 90})
    mark = space.add_blockref("MARK", (0, -10000))
    for tag, value in (("NAME", "Chambre"), ("OCCUPANTS", "2"), ("AREA", "18.8")):
        mark.add_attrib(tag, value, (0, -10000))
    (room,) = read(document)["rooms"]
    assert (room["occupants"], room["written_area_m2"]) == (2, 18.8)
    assert Polygon(room["polygon_mm"]).area == pytest.approx(6e6 * pi, rel=1e-4)


def test_hatches_serve_if_nothing_else_does():
    document = labelled()
    for shape in ROOMS.values():
        document.modelspace().add_hatch().paths.add_polyline_path(shape.exterior.coords)
    assert areas(document) == expected()


def test_many_arcs_keep_their_area_in_few_corners():
    document = ezdxf.new(units=4)
    corners = [(x, 0, 1) for x in range(0, 8000, 1000)] + [(8000, 0, 0), (8000, 3000, 0), (0, 3000, 0)]
    document.modelspace().add_lwpolyline(corners, "xyb", close=True)
    (room,) = read(document)["rooms"]
    assert len(room["polygon_mm"]) <= MAX_CORNERS
    assert Polygon(room["polygon_mm"]).area == pytest.approx(24e6 + 1e6 * pi, rel=1e-3)


def test_a_room_within_a_room_is_deducted_and_captions_give_storeys():
    document = outlined()
    space = document.modelspace()
    outline(space, box(3200, 200, 4700, 1700))
    write(space, "WC", (3500, 900))
    outline(space, box(30000, 0, 34000, 4000))
    for text, at in (("Lounge", (31000, 900)), ("Ground floor plan", (0, 8000)), ("First floor plan", (30000, 8000))):
        write(space, text, at)
    assert areas(document)["Bedroom 2"] == pytest.approx(18, rel=1e-4)
    assert [room["storey"] for room in read(document)["rooms"]] == [1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("depth", "copies", "last", "error", "cause"),
    [(20, 1, None, TooLarge, "nested"), (9, 10, None, TooLarge, "entities"), (3, 1, "B0", InvalidInput, "itself")],
)
def test_limits(depth, copies, last, error, cause):
    document = outlined()
    blocks = [document.blocks.new(f"B{level}") for level in range(depth)]
    for outer, inner in [*pairwise([document.modelspace(), *blocks])] * copies:
        outer.add_blockref(inner.name, (0, 0))
    if last:
        blocks[-1].add_blockref(last, (0, 0))
    with pytest.raises(error, match=cause):
        read(document)


@pytest.mark.parametrize("name", ["plan_mirrored_block", "plan_r12_cp1251", "plan_bay", "walls_20_rooms"])
def test_damage_ends_in_a_result_or_a_refusal(name):
    chance, lines = random.Random(name), (FILES / f"{name}.dxf").read_bytes().splitlines()
    first = lines.index(b"ENTITIES")
    last = lines.index(b"ENDSEC", first)
    for _ in range(15):
        damaged = list(lines)
        for at in chance.sample(range(first, last, 2), 2):
            damaged[at + chance.choice([0] * 9 + [1])] = chance.choice(b"0 -1 1e308 nan 1e9 7000 \xff 1e-300".split())
        try:
            fields = read(b"\n".join(damaged))
        except CalcgateError:
            continue
        AuditRequest(rooms=fields["rooms"])


def test_a_truncated_file_is_no_plan():
    with pytest.raises(InvalidInput, match="cut short"):
        read((FILES / "plan_truncated.dxf").read_bytes())


def test_ezdxf_loads_only_when_a_file_is_read():
    code = "import sys, calculators.building.reading.dxf; sys.exit('ezdxf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("make", [outlined, walled])
def test_a_title_block_and_a_label_box_are_no_rooms(make):
    document = make()
    space = document.modelspace()
    space.query("TEXT")[2].dxf.text = "WC"
    for shape in (box(-5000, -12000, 30000, 12000), box(12000, -12000, 30000, -6500), box(8500, 1800, 9900, 2800)):
        outline(space, shape)
    write(space, "Dormitory for 20 persons", (13000, -8000))
    found = areas(document)
    found["Kitchen"] = found.pop("WC")
    assert found == expected(120 * (make is walled))


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
@pytest.mark.parametrize("unit_mm", [1, 1000])
def test_the_account_of_a_reading_passes_the_guard(toolbox, lang, unit_mm):
    document = walled()
    for shape, layer in ((box(6840, 1000, 7440, 2200), "0"), (box(60, 60, 460, 460), "0"), (box(0, 0, 9, 9), "Furn 7")):
        outline(document.modelspace(), shape, layer)
    file = toolbox.add_file("plan.dxf", saved(moved(document, Matrix44.scale(1 / unit_mm))))
    audit = toolbox.call("audit_plan", {"file": file, "lang": lang})
    assert toolbox.guard(audit.text, [audit.id]).violations == ()


@pytest.mark.parametrize("scale", [50, 200])
def test_outlines_to_scale_are_not_taken_for_inches_or_feet(scale):
    with pytest.raises(NeedsInput, match="What unit"):
        read(moved(outlined(), Matrix44.scale(1 / scale)))


def test_a_frame_of_the_size_of_a_room_does_not_confirm_the_unit():
    document = moved(outlined(), Matrix44.scale(0.1))
    outline(document.modelspace(), box(-900, -900, 2100, 1500), "X")
    assert areas(document) == expected()


def test_storeys_on_top_of_each_other_are_not_duplicates():
    document = outlined()
    for entity in list(space := document.modelspace()):
        space.add_entity(entity.copy().translate(0, 0, 3000))
    with pytest.raises(NeedsInput, match="different heights"):
        read(document)


def test_a_bound_reference_is_read_by_its_own_layers_names():
    document = walled("Room plan$0$A-WALL")
    outline(document.modelspace(), box(200, 200, 10300, 6500), "Room plan$0$S-STEM-WALL")
    assert areas(document) == areas(document, layers=["a-wall"]) == expected(120)
