import json
import random
from itertools import combinations

import pytest
import shapely
from shapely import Point, Polygon

from specs import InvalidInput
from tests.samples import DORMITORY, failed

TOOL = "design_building"
TRADE_SIZES = [(6000, 2400), (6055, 2435), (6000, 3000), (9000, 3000), (12000, 2400), (4000, 2400)]


def designed(toolbox, brief):
    envelope = toolbox.call(TOOL, brief)
    return envelope, json.loads(toolbox.artifact(envelope.id, "plan.json"))


def random_brief(seed):
    chance = random.Random(seed)
    length_mm, width_mm = chance.choice(TRADE_SIZES)
    options = {
        "storeys": chance.randint(1, 2),
        "ensuite": True,
        "separate_sanitary": True,
        "extra_rooms": [{"name": "Office", "area_m2": chance.choice([9, 30, 120])}],
        "module": {"length_mm": length_mm, "width_mm": width_mm},
        "panel_mm": chance.choice([50, 150]),
        "corridor": "one_side",
    }
    people = chance.randint(1, chance.choice([10, 50, 160]))
    return {"people": people, "per_room": chance.randint(1, 4)} | {
        k: v for k, v in options.items() if chance.random() < 0.35
    }


def swing(door):
    """The quarter circle that a leaf sweeps, from the door's own numbers."""
    (x, y), (hinge_x, hinge_y), leaf = door["center_mm"], door["hinge_mm"], door["width_mm"]
    toward_x, toward_y = (1 if x > hinge_x else -1), (1 if y > hinge_y else -1)
    step_x, step_y = (toward_x, -toward_y) if abs(x - hinge_x) > abs(y - hinge_y) else (-toward_x, toward_y)
    return Point(hinge_x, hinge_y).buffer(leaf) & shapely.box(
        hinge_x, hinge_y, hinge_x + step_x * leaf, hinge_y + step_y * leaf
    )


@pytest.mark.parametrize("brief", [random_brief(seed) for seed in range(30)], ids=str)
def test_every_pass_is_a_building_when_measured_again(toolbox, brief):
    envelope, plan = designed(toolbox, brief)
    assert envelope.status == "PASS"
    rooms = {room["id"]: room | {"shape": Polygon(room["polygon_mm"])} for room in plan["rooms"]}
    assert all(type(value) is int for room in plan["rooms"] for corner in room["polygon_mm"] for value in corner)
    assert sum(room["occupants"] for room in rooms.values()) == brief["people"]
    assert all(
        room["shape"].area >= 6e6 * room["occupants"] and room["occupants"] <= brief["per_room"]
        for room in rooms.values()
    )
    assert {"kitchen", "sanitary"} <= {room["kind"] for room in rooms.values()}

    below = None
    for storey in range(1, envelope.result["storeys"] + 1):
        blocks = [Polygon(block["polygon_mm"]) for block in plan["modules"] if block["storey"] == storey]
        shell, here = shapely.union_all(blocks), [room["shape"] for room in rooms.values() if room["storey"] == storey]
        assert shell.area == sum(block.area for block in blocks)
        assert shell.buffer(1 - brief.get("panel_mm", 100), join_style="mitre").contains(shapely.union_all(here))
        assert len(shapely.union_all([room.buffer(39, join_style="mitre") for room in here]).geoms) == len(here)
        assert below is None or below.contains(shell)
        below = shell
        posts = shapely.multipoints([corner for block in blocks for corner in block.exterior.coords])
        doors = [door for door in plan["doors"] if rooms[door["between"][0]]["storey"] == storey]
        assert all(posts.distance(Point(door["center_mm"])) > door["width_mm"] / 2 for door in doors)

    reached = {"outside"}
    stairs = [
        (a, b)
        for a, b in combinations(rooms, 2)
        if rooms[a]["kind"] == "stair" and rooms[a]["polygon_mm"] == rooms[b]["polygon_mm"]
    ]
    for _ in range(30):
        reached |= {
            end
            for link in [*stairs, *(door["between"] for door in plan["doors"])]
            if reached & set(link)
            for end in link
        }
    assert reached >= set(rooms)

    furniture = {
        key: [Polygon(item["polygon_mm"]) for item in plan["furniture"] if item["room"] == key] for key in rooms
    }
    for key, pieces in furniture.items():
        assert all(rooms[key]["shape"].contains(piece) for piece in pieces)
        assert shapely.union_all(pieces).area == sum(piece.area for piece in pieces)
    for door in plan["doors"]:
        if (key := door["opens_into"]) != "outside":
            assert rooms[key]["shape"].buffer(1).contains(swing(door))
            assert all(swing(door).intersection(piece).area < 1 for piece in furniture[key])
        assert "outside" not in door["between"] or key == "outside"
        assert (
            not any(rooms[end]["kind"] == "bedroom" for end in door["between"] if end != "outside")
            or rooms[key]["kind"] != "corridor"
        )
    assert toolbox.call("audit_plan", plan).status == "PASS"


def test_42_people_take_41_blocks_with_a_whole_programme(toolbox):
    result = toolbox.call(TOOL, DORMITORY).result
    assert (result["module_count"], result["bedrooms"], result["rooms"][0]["area_m2"]) == (41, 14, 20.07)
    wanted = {"kitchen", "dining", "sanitary", "lounge", "laundry", "drying", "storage", "duty", "plant", "vestibule"}
    assert wanted <= {room["kind"] for room in result["rooms"]}
    assert [other["module_count"] > 41 for other in result["alternatives"]] == [True, True]
    assert len(json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode()) <= 8192


@pytest.mark.parametrize("storeys", [1, 2])
def test_a_large_building_gets_fire_walls_and_more_exits(toolbox, storeys):
    envelope, plan = designed(toolbox, {"people": 300, "storeys": storeys})
    assert envelope.status == "PASS"
    assert plan["fire_walls"]
    assert sum("outside" in door["between"] for door in plan["doors"]) > 3
    assert failed(toolbox.call("audit_plan", plan | {"fire_walls": []})) == {"compartment_area"}


def test_what_clients_ask_next(toolbox):
    asked = {
        "room_mix": [{"per_room": 1, "count": 2}, {"per_room": 2, "count": 3}],
        "separate_sanitary": True,
        "women": 4,
        "extra_rooms": [{"name": "Medical room", "area_m2": 18}],
    }
    rooms = toolbox.call(TOOL, {"people": 20} | asked).result["rooms"]
    assert {room["occupants"]: room["count"] for room in rooms if room["kind"] == "bedroom"} == {1: 2, 2: 3, 3: 4}
    assert {room["name"].rpartition(" ")[2] for room in rooms if room["kind"] == "sanitary"} == {"men", "women"}
    assert [room["area_m2"] >= 18 for room in rooms if room["name"] == "Medical room"] == [True]


@pytest.mark.parametrize("plot", [(34, 20), (20, 34)])
def test_a_short_plot_takes_two_storeys(toolbox, plot):
    result = toolbox.call(TOOL, DORMITORY | {"plot": {"length_m": plot[0], "width_m": plot[1]}}).result
    assert (result["storeys"], result["length_m"]) == (2, 30)


def test_a_low_block_fails_with_a_fix(toolbox):
    brief = {"people": 6, "module": {"length_mm": 6055, "width_mm": 2435, "height_mm": 2600}}
    envelope = toolbox.call(TOOL, brief)
    assert (failed(envelope), envelope.result["fix"]["module"]["height_mm"]) == ({"room_height"}, 2800)
    assert toolbox.call(TOOL, brief | envelope.result["fix"]).status == "PASS"


@pytest.mark.parametrize(
    ("brief", "says"),
    [
        (DORMITORY | {"plot": {"length_m": 10, "width_m": 10}}, r"too small.*30×14\.4 m"),
        (DORMITORY | {"plot": {"length_m": 34, "width_m": 20}, "storeys": 1}, "Leave `storeys`"),
        ({"people": 1200}, "at most 500 people. Divide them among 3"),
        ({"people": 12, "per_room": 6}, "at most 4"),
        ({"people": 3, "room_mix": [{"per_room": 2, "count": 2}]}, "4 beds for 3 people"),
    ],
)
def test_a_brief_that_cannot_be_met_says_what_binds(toolbox, brief, says):
    with pytest.raises(InvalidInput, match=says):
        toolbox.call(TOOL, brief)


def test_a_brief_that_cannot_be_met_is_refused_in_its_language(toolbox):
    with pytest.raises(InvalidInput, match=r"Участок 10×10 м мал.* 42×14,4 м"):
        toolbox.call("design_building", {"people": 42, "plot": {"length_m": 10, "width_m": 10}, "lang": "ru"})
