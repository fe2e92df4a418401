"""Rooms that are rebuilt from the lines of their walls."""

import random
from math import pi

import ezdxf
import pytest
import shapely
from ezdxf.math import Matrix44
from shapely import Polygon, box

from calculators.building.reading.dxf import layers
from specs.errors import NeedsInput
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
    walled,
    write,
)


@pytest.mark.parametrize("style", ["jambs", "open ends", "single", "furnished"])
@pytest.mark.parametrize("seed", range(9))
def test_rooms_are_rebuilt_from_walls(style, seed):
    pick = random.Random(seed).choice
    wall = pick([80, 120, 250, 380, 510])
    document = walled(pick(["0", "MURS", "X7"]), wall, pick([700, 900, 1200, 1450]), pick([0, 100, 400]), style)
    scale = pick([1, 1, 0.001])
    matrix = Matrix44.z_rotate(pick([0, 0.3, pi / 4, 2.5])) @ Matrix44.translate(3e7, -5e6, 0) @ Matrix44.scale(scale)
    assert areas(moved(document, matrix)) == expected(0 if style == "single" else wall)


def test_outlines_on_a_nameless_layer_do_not_outvote_the_walls():
    axes, beds = walled("Q"), walled("Q")
    for shape in ROOMS.values():
        outline(axes.modelspace(), shape, "Z")
        outline(beds.modelspace(), shape.centroid.buffer(700, cap_style="square"), "Z")
    assert areas(beds) == areas(axes, layers=["Q"]) == expected(120)
    with pytest.raises(NeedsInput, match="layers"):
        read(axes)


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


def test_lines_that_miss_by_a_few_millimetres_still_meet():
    document, chance = walled(), random.Random(1)
    for line in document.modelspace().query("LINE"):
        line.translate(chance.uniform(-3, 3), chance.uniform(-3, 3), 0)
    assert sum(areas(document).values()) == pytest.approx(sum(one.area for one in net(120).values()) / 1e6, rel=3e-3)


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


def test_door_ticks_are_no_walls():
    assert sum(areas((FILES / "door_ticks_single_line.dxf").read_bytes()).values()) == pytest.approx(30.08)
    document = outlined("Walls")
    for x in (4000, 4900):
        document.modelspace().add_line((x, 4500), (x, 4350), dxfattribs={"layer": "Walls"})
        document.modelspace().add_line((x, 0), (x, 150), dxfattribs={"layer": "Walls"})
    assert areas(document) == expected()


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
