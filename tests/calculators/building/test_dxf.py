import io
import random
import subprocess
import sys
from itertools import pairwise
from math import pi

import ezdxf
import pytest
import shapely
from ezdxf.math import Matrix44
from shapely import Polygon, box

from calculators.building.reading.dxf import layers, read_dxf
from specs.errors import CalcgateError, InvalidInput, NeedsInput, TooLarge
from specs.files import PlanOptions
from specs.plan import MAX_CORNERS, AuditRequest
from specs.tool import Upload
from tests.samples import ROOT
from tests.thorough import first_then_thorough

FILES = ROOT / "fixtures/files"
ROOMS = {
    "Bedroom 1, 2 persons": box(0, 0, 3000, 4500),
    "Bedroom 2, 3 persons": box(3000, 0, 7500, 4500),
    "Kitchen": box(7500, 0, 10500, 4500),
    "Corridor": box(0, 4500, 10500, 6700),
}


def saved(document, form="asc"):
    document.write(output := io.StringIO() if form == "asc" else io.BytesIO(), fmt=form)
    return document.encode(output.getvalue()) if form == "asc" else output.getvalue()


def read(drawing, **options):
    content = drawing if isinstance(drawing, bytes) else saved(drawing)
    return read_dxf(Upload("plan.dxf", content), {"lang": "en", "file_options": PlanOptions(**options)})


def areas(drawing, **options):
    return {room["name"]: Polygon(room["polygon_mm"]).area / 1e6 for room in read(drawing, **options)["rooms"]}


def net(wall=0):
    return {name: shape.buffer(-wall / 2, join_style="mitre") for name, shape in ROOMS.items()}


def expected(wall=0):
    return pytest.approx({name.split(",")[0]: shape.area / 1e6 for name, shape in net(wall).items()}, rel=1e-3)


def outline(space, shape, layer="0"):
    space.add_polyline2d(shape.exterior.coords, dxfattribs={"layer": layer})


def write(space, text, at):
    space.add_text(text, height=200, dxfattribs={"layer": "T"}).set_placement(at)


def labelled(version="R2010"):
    document = ezdxf.new(version, units=4)
    for name, shape in ROOMS.items():
        write(document.modelspace(), name, shape.centroid.coords[0])
    return document


def outlined(layer="0", version="R2010"):
    document = labelled(version)
    for shape in ROOMS.values():
        outline(document.modelspace(), shape, layer)
    return document


def walled(layer="0", wall=120, door=900, jamb=300, style="jambs"):
    document = labelled()
    space, half = document.modelspace(), wall / 2
    gaps = [box(x + half + jamb, 4499 - half, x + half + jamb + door, 4501 + half) for x in (0, 3000, 7500)]
    gaps += [box(-half - 1, 5000, half + 1, 6000), box(4000, -half - 1, 6400, half + 1)]
    solid = box(-half, -half, 10500 + half, 6700 + half) - shapely.union_all(list(net(wall).values()))
    lines = (solid - shapely.union_all(gaps)).boundary
    if style == "open ends":
        lines = solid.boundary - shapely.union_all(gaps)
    if style == "single":
        lines = shapely.union_all([shape.boundary for shape in ROOMS.values()]) - shapely.union_all(gaps)
    for line in shapely.get_parts(lines):
        for start, end in pairwise(line.coords):
            space.add_line(start, end, dxfattribs={"layer": layer})
    if style == "furnished":
        for x, y, *_ in (gap.bounds for gap in gaps[:3]):
            space.add_arc((x, y), door, 270, 360, dxfattribs={"layer": layer})
            space.add_line((x, y), (x, y - door), dxfattribs={"layer": layer})
        outline(space, box(half, half, half + 900, half + 2000), layer)
        outline(space, box(4800, 1800, 5800, 2700), layer)
        for start, end in pairwise([(8500, half), (8500, 1200), (9700, 1200), (9700, half)]):
            space.add_line(start, end, dxfattribs={"layer": layer})
    return document


def moved(document, matrix):
    for entity in document.modelspace():
        entity.transform(matrix)
    return document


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


@pytest.mark.parametrize("style", ["jambs", "open ends", "single", "furnished"])
@pytest.mark.parametrize("seed", range(9))
def test_rooms_are_rebuilt_from_walls(style, seed):
    pick = random.Random(seed).choice
    wall = pick([80, 120, 250, 380, 510])
    document = walled(pick(["0", "MURS", "X7"]), wall, pick([700, 900, 1200, 1450]), pick([0, 100, 400]), style)
    scale = pick([1, 1, 0.001])
    matrix = Matrix44.z_rotate(pick([0, 0.3, pi / 4, 2.5])) @ Matrix44.translate(3e7, -5e6, 0) @ Matrix44.scale(scale)
    assert areas(moved(document, matrix)) == expected(0 if style == "single" else wall)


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


@pytest.mark.parametrize("make", [outlined, walled])
@pytest.mark.parametrize(("at", "doubt"), [((14000, 2000), "No closed room"), ((500, 500), "one outline")])
def test_a_label_is_never_dropped(make, at, doubt):
    document = make()
    outline(document.modelspace(), box(-9000, -9000, 30000, 15000))
    write(document.modelspace(), "Bedroom 9, 4 persons", at)
    with pytest.raises(NeedsInput, match=doubt):
        read(document)


def test_layers_that_disagree_are_asked_about():
    document = outlined("G")
    for shape in net(200).values():
        outline(document.modelspace(), shape, "N")
    with pytest.raises(NeedsInput, match="layers"):
        read(document)
    assert areas(document, layers=["n"]) == expected(200)


def test_outlines_on_a_nameless_layer_do_not_outvote_the_walls():
    axes, beds = walled("Q"), walled("Q")
    for shape in ROOMS.values():
        outline(axes.modelspace(), shape, "Z")
        outline(beds.modelspace(), shape.centroid.buffer(700, cap_style="square"), "Z")
    assert areas(beds) == areas(axes, layers=["Q"]) == expected(120)
    with pytest.raises(NeedsInput, match="layers"):
        read(axes)


def test_a_raised_two_is_read_as_square_metres():
    document = outlined()
    document.modelspace().add_mtext(r"12,5 м{\H0.7x;\S2^ ;}", dxfattribs={"insert": (8000, 900), "char_height": 200})
    assert read(document)["rooms"][2]["written_area_m2"] == 12.5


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


def bedroom(fields):
    return Polygon(next(room for room in fields["rooms"] if room["name"] == "Bedroom 2")["polygon_mm"]).area / 1e6


@pytest.mark.parametrize("gap", [0, 60])
@pytest.mark.parametrize(
    ("layer", "written", "lost", "said"),
    [("0", "", 0, "as furniture"), ("Walls", "", 0.72, "deducted"), ("Walls", "19.2", 0, ""), ("0", "18.5", 0.72, "")],
)
def test_a_wardrobe_among_the_walls_is_settled_by_the_written_area_or_noted(gap, layer, written, lost, said):
    document = walled(layer)
    outline(document.modelspace(), box(6840 - gap, 1000, 7440 - gap, 2200), layer)
    write(document.modelspace(), written, (5250, 1900))
    fields = read(document)
    assert bedroom(fields) == pytest.approx(4.38**2 - lost)
    assert [said in note and "Bedroom 2" in note for note in fields["source"].notes[2:]] == [True] * bool(said)


def test_a_stub_of_wall_is_no_furniture():
    document = walled()
    outline(document.modelspace(), box(6240, 1000, 7440, 1400))
    assert bedroom(read(document)) == pytest.approx(4.38**2 - 0.48)


@pytest.mark.parametrize("has_bubble", [True, False])
def test_axes_and_exploded_dimensions_part_no_room(has_bubble):
    document = walled()
    space = document.modelspace()
    space.add_line((3000, 9000), (3000, -2000))
    if has_bubble:
        space.add_circle((3000, -2400), 400)
        write(space, "A", (2900, -2500))
    space.add_line((3060, 1200), (7440, 1200))
    write(space, "4380", (5000, 1250))
    for x in (3060, 7440):
        space.add_line((x - 60, 1140), (x + 60, 1260))
    assert areas(document) == expected(120)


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


def test_lines_that_miss_by_a_few_millimetres_still_meet():
    document, chance = walled(), random.Random(1)
    for line in document.modelspace().query("LINE"):
        line.translate(chance.uniform(-3, 3), chance.uniform(-3, 3), 0)
    assert sum(areas(document).values()) == pytest.approx(sum(one.area for one in net(120).values()) / 1e6, rel=3e-3)


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
@pytest.mark.parametrize("unit_mm", [1, 1000])
def test_the_account_of_a_reading_passes_the_guard(toolbox, lang, unit_mm):
    document = walled()
    for shape, layer in ((box(6840, 1000, 7440, 2200), "0"), (box(60, 60, 460, 460), "0"), (box(0, 0, 9, 9), "Furn 7")):
        outline(document.modelspace(), shape, layer)
    file = toolbox.add_file("plan.dxf", saved(moved(document, Matrix44.scale(1 / unit_mm))))
    audit = toolbox.call("audit_plan", {"file": file, "lang": lang})
    assert toolbox.guard(audit.text, [audit.id]).violations == ()


def test_a_wide_window_is_closed_though_a_frame_is_near():
    document = walled()
    for shape in (box(-5000, -9000, 30000, 15000), box(-1000, 3000, -60, 3120)):
        outline(document.modelspace(), shape)
    assert areas(document) == expected(120)


@pytest.mark.parametrize(("corridor", "door"), [(1200, 900), (1500, 1500)])
def test_partitions_that_face_each_other_do_not_cut_the_corridor(corridor, door):
    document, rooms = ezdxf.new(units=4), {"Corridor": box(0, 0, 8200, corridor)}
    corners = [(x, y) for x in (0, 4200) for y in (-4200, corridor + 200)]
    rooms |= {f"Bedroom {at}": box(x, y, x + 4000, y + 4000) for at, (x, y) in enumerate(corners, 1)}
    doors = [box(x, -200, x + door, corridor + 200) for x in (4000 - door, 4200)]
    for part in (box(-200, -4400, 8400, corridor + 4400) - shapely.union_all([*rooms.values(), *doors])).boundary.geoms:
        document.modelspace().add_lwpolyline(part.coords, dxfattribs={"layer": "Walls"})
    for name, shape in rooms.items():
        write(document.modelspace(), name, (shape.bounds[0] + 500, shape.centroid.y))
    assert areas(document) == pytest.approx({name: shape.area / 1e6 for name, shape in rooms.items()})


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


def test_two_head_counts_in_a_room_are_a_question():
    write((document := outlined()).modelspace(), "4 persons", (1500, 1950))
    with pytest.raises(NeedsInput, match="head counts differ"):
        read(document)


def test_a_lone_line_across_a_room_is_a_question():
    (document := walled()).modelspace().add_line((3060, 3000), (7440, 3000))
    with pytest.raises(NeedsInput, match="single line"):
        read(document)


def test_a_counter_from_wall_to_wall_is_floor():
    document = walled()
    for shape in (box(7560, 60, 10440, 660), box(9840, 660, 10440, 4000)):
        outline(document.modelspace(), shape)
    assert areas(document) == expected(120)


def test_demolished_walls_do_not_split_a_room():
    outline((document := walled("Walls")).modelspace(), box(3060, 1000, 7440, 1100), "A-WALL-DEMO")
    assert areas(document) == expected(120)


def with_texts(*texts):
    """In the first bedroom, one under another from its label down."""
    document = outlined()
    for line, text in enumerate(texts, 1):
        write(document.modelspace(), text, (1500, 2250 - 300 * line))
    return read(document)


@pytest.mark.parametrize("text", ["h=2,2 м", "H = 2200", "HSP 2,20 m", "Ceiling height: 2.2"])
def test_a_height_with_the_label_is_the_clear_height(text):
    [room] = [room for room in with_texts("13,5", text)["rooms"] if "height_mm" in room]
    assert (room["name"], room["height_mm"]) == ("Bedroom 1", 2200)


def test_a_height_apart_from_the_label_is_listed_as_skipped():
    found = with_texts(*[""] * 5, "h=2100")
    assert not any("height_mm" in room for room in found["rooms"])
    assert "text that labels no room" in [trace.what for trace in found["source"].skipped]


@pytest.mark.parametrize("text", ["1 bunk bed", "1 двухъярусная кровать", "1 lit superposé"])
def test_a_bunk_bed_sleeps_two(text):
    found = with_texts(text)
    assert {room["name"]: room.get("occupants") for room in found["rooms"]}["Bedroom 1"] == 2
    assert "bunk bed" in found["source"].notes[-1]


@pytest.mark.parametrize("make", [outlined, walled])
@pytest.mark.parametrize("is_repeated", [False, True])
def test_numbered_rooms_are_named_by_the_schedule_on_the_sheet(make, is_repeated):
    document = make()
    space = document.modelspace()
    for number, text in enumerate(space.query("TEXT"), 101):
        text.dxf.text = str(number)
    rows = [
        ("Номер", "Наименование", "Площадь, м2", "Мест"),
        ("1", "2", "3", "4"),
        ("101", "Спальня", "13,50", "2"),
        ("102", "Жилая комната", "20,25", "4"),
        ("103", "Кухня", "13,50", ""),
        ("103" if is_repeated else "104", "Коридор", "23,10", ""),
    ]
    xs = (14000, 15500, 20000, 22500, 24000)
    for at, row in enumerate(rows):
        for x, text in zip(xs, row, strict=False):
            write(space, text, (x + 100, 6000 - 600 * at - 400))
    for at in range(len(rows) + 1):
        space.add_line((xs[0], 6000 - 600 * at), (xs[-1], 6000 - 600 * at), dxfattribs={"layer": "T"})
    for x in xs:
        space.add_line((x, 6000), (x, 6000 - 600 * len(rows)), dxfattribs={"layer": "T"})
    rooms = {room["name"][-3:]: room for room in read(document)["rooms"]}
    assert [(rooms[number]["occupants"], rooms[number]["written_area_m2"]) for number in ("101", "102")] == [
        (2, 13.5),
        (4, 20.25),
    ]
    kinds = ["unknown"] * 2 if is_repeated else ["kitchen", "corridor"]
    assert [rooms[number]["kind"] for number in sorted(rooms)] == ["bedroom", "bedroom", *kinds]


def test_door_ticks_are_no_walls():
    assert sum(areas((FILES / "door_ticks_single_line.dxf").read_bytes()).values()) == pytest.approx(30.08)
    document = outlined("Walls")
    for x in (4000, 4900):
        document.modelspace().add_line((x, 4500), (x, 4350), dxfattribs={"layer": "Walls"})
        document.modelspace().add_line((x, 0), (x, 150), dxfattribs={"layer": "Walls"})
    assert areas(document) == expected()


def test_several_labels_make_an_open_plan_but_a_bedroom_is_asked_about():
    write((document := outlined("Rooms")).modelspace(), "Dining", (8000, 500))
    assert areas(document)["Kitchen / Dining"] == 13.5
    write(document.modelspace(), "Bathroom", (500, 500))
    with pytest.raises(NeedsInput, match="may be missing") as caught:
        read(document)
    assert [(own.name, own.rooms, own.area_m2) for own in caught.value.seen.layers] == [("Rooms", 4, 70.3)]
    assert read(document, layers=["Rooms"])["rooms"][0]["kind"] == "bedroom"


def test_a_bound_reference_is_read_by_its_own_layers_names():
    document = walled("Room plan$0$A-WALL")
    outline(document.modelspace(), box(200, 200, 10300, 6500), "Room plan$0$S-STEM-WALL")
    assert areas(document) == areas(document, layers=["a-wall"]) == expected(120)


def test_the_rebuilding_of_walls_is_bounded(monkeypatch):
    document, chance, rebuilt = labelled(), random.Random(1), []
    for at in range(600):
        x, y = chance.uniform(0, 10_000), chance.uniform(0, 6000)
        document.modelspace().add_line((x, y), (x + 2000, y), dxfattribs={"layer": f"L{at % 6}"})
    monkeypatch.setattr(layers, "MOST_SEGMENTS", 200)
    monkeypatch.setattr(layers, "from_walls", lambda some, _: rebuilt.append(len(some)) or layers.FoundRooms([], []))
    with pytest.raises(NeedsInput, match=r"too many lines .* not tried"):
        read(document)
    assert sum(rebuilt) == 4 * 100 + 200
