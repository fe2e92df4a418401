import json

import pytest
from shapely import Polygon, affinity

from calculators.building.checker.widths import narrowest
from specs import InvalidInput
from tests.samples import CRAMPED, DORMITORY, checks, failed

TOOL = "audit_plan"


def bedroom(**fields):
    return {"name": "1", "kind": "bedroom", "occupants": 2} | fields


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


@pytest.fixture
def plan(toolbox):
    return json.loads(
        toolbox.artifact(
            toolbox.call("design_building", DORMITORY | {"storeys": 2, "outer_stair": False}).id, "plan.json"
        )
    )


def test_three_beds_in_12_5_m2_fail_and_the_room_is_marked_and_mended(toolbox):
    envelope = toolbox.call(TOOL, CRAMPED)
    [check] = [check for check in checks(envelope, "area_per_person") if check["status"] == "FAIL"]
    assert (check["subject"], check["value"], check["limit"]) == ("room 101", 4.17, 6)
    assert toolbox.artifact(envelope.id, "plan.svg").count(b"#ffd6d6") == 1
    assert envelope.result["fix"]["rooms"][0] == CRAMPED["rooms"][0] | {"width_mm": 3600}
    assert toolbox.call(TOOL, envelope.result["fix"]).status == "PASS"


@pytest.mark.parametrize(
    ("room", "rule"),
    [
        (bedroom(occupants=3, area_m2=17.995), "area_per_person"),
        (bedroom(polygon_mm=box(0, 0, 3000, 3000)), "area_per_person"),
        (bedroom(length_mm=7000, width_mm=2000), "room_width"),
        (bedroom(polygon_mm=box(0, 0, 7000, 2199)), "room_width"),
        (bedroom(area_m2=20, height_mm=2400), "room_height"),
        ({"name": "C", "kind": "corridor", "length_mm": 1399, "width_mm": 9000}, "corridor_width"),
    ],
)
def test_a_failing_room_has_a_fix_that_keeps_its_people(toolbox, room, rule):
    envelope = toolbox.call(TOOL, {"rooms": [room]})
    mended = toolbox.call(TOOL, envelope.result["fix"])
    assert (failed(envelope), mended.status, mended.result["people"]) == ({rule}, "PASS", envelope.result["people"])


def test_what_the_data_cannot_decide_is_info(toolbox):
    envelope = toolbox.call(TOOL, {"rooms": [bedroom(area_m2=20), {"name": "C", "kind": "corridor", "area_m2": 2}]})
    assert envelope.status == "PASS"
    assert {
        checks(envelope, rule)[0]["status"] for rule in ("corridor_width", "window_area", "exit_count", "toilets")
    } == {"INFO"}


def test_bedrooms_with_no_head_count_are_no_pass(toolbox):
    rooms = {"rooms": [bedroom(occupants=None, length_mm=5000, width_mm=2500)]}
    assert [toolbox.call(TOOL, rooms | more).status for more in ({}, {"per_room": 2}, {"per_room": 3})] == [
        "INFO",
        "PASS",
        "FAIL",
    ]


@pytest.mark.parametrize("degrees", [0, 30])
@pytest.mark.parametrize(
    ("cut", "added", "width"),
    [
        (None, None, 2000),
        (box(4000, 1300, 4300, 2000), None, 1300),
        (box(8000, 1200, 9000, 2000), None, 1200),
        (None, box(3000, 2000, 3900, 2200), 2000),
        (None, box(3000, 2000, 4000, 2700), 2000),
        (None, box(3000, 2000, 4100, 6000), 1100),
        ([[0, 2000], [9000, 1250], [9000, 2000]], None, 1250),
        ([[8700, 2000], [9000, 1700], [9000, 2000]], None, 2000),
    ],
    ids=["plain", "pilaster", "narrow end", "doorway", "niche", "branch", "taper", "chamfer"],
)
def test_a_corridor_is_measured_at_its_narrowest(cut, added, width, degrees):
    shape = (Polygon(box(0, 0, 9000, 2000)) - Polygon(cut)) | Polygon(added)
    assert narrowest(affinity.rotate(shape, degrees)) == pytest.approx(width, abs=5)


def of_kind(plan, kind):
    return [room["id"] for room in plan["rooms"] if room["kind"] == kind]


def without(plan, part, unwanted):
    plan[part] = [item for item in plan[part] if not unwanted(item)]


def move_room(plan, right):
    plan["rooms"][3]["polygon_mm"] = [[x + right, y] for x, y in plan["rooms"][3]["polygon_mm"]]


SPOILERS = {
    "room_in_blocks": lambda plan: move_room(plan, -9000),
    "block_support": lambda plan: plan["modules"].pop(6),
    "stair_riser": lambda plan: plan["stairs"][0].update(risers=1),
    "area_per_person": lambda plan: plan["furniture"].append({"room": of_kind(plan, "bedroom")[0], "kind": "Bunk bed"}),
    "corridor_clear_width": lambda plan: plan["furniture"].append(
        {"room": of_kind(plan, "corridor")[0], "kind": "wardrobe", "polygon_mm": box(20_000, 6100, 22_000, 7700)}
    ),
    "window_area": lambda plan: without(plan, "windows", lambda window: window["room"] == of_kind(plan, "bedroom")[0]),
    "way_out": lambda plan: without(plan, "doors", lambda door: of_kind(plan, "bedroom")[0] in door["between"]),
    "exit_count": lambda plan: without(plan, "doors", lambda door: of_kind(plan, "stair")[-1] in door["between"]),
    "showers": lambda plan: without(plan, "furniture", lambda item: item["kind"] == "shower"),
    "door_width": lambda plan: [door.update(width_mm=700) for door in plan["doors"]],
    "exit_swing": lambda plan: [door.update(opens_into=door["between"][0]) for door in plan["doors"]],
    "door_position": lambda plan: plan["doors"][3].update(center_mm=[0, 90_000]),
    "room_height": lambda plan: plan["modules"][0].update(height_mm=2700),
    "stair_width": lambda plan: plan["stairs"][0].update(flight_width_mm=1000),
    "stair_landing": lambda plan: plan["stairs"][0].update(tread_mm=450),
    "room_overlap": lambda plan: plan["rooms"][3].update(polygon_mm=plan["rooms"][4]["polygon_mm"]),
}


@pytest.mark.parametrize("rule", SPOILERS)
def test_a_spoiled_plan_fails(toolbox, plan, rule):
    SPOILERS[rule](plan)
    assert rule in failed(toolbox.call(TOOL, plan))


def test_an_exit_or_a_window_counts_only_in_an_outer_wall(toolbox, plan):
    room = next(room for room in plan["rooms"] if room["kind"] == "bedroom" and room["polygon_mm"][0][1] == 8500)
    in_corridor_wall = [room["polygon_mm"][0][0] + 500, 8400]
    for window in plan["windows"]:
        window["center_mm"] = in_corridor_wall if window["room"] == room["id"] else window["center_mm"]
    plan["doors"].remove(next(door for door in plan["doors"] if "outside" in door["between"]))
    plan["doors"].append(
        {"between": [of_kind(plan, "corridor")[0], "outside"], "width_mm": 900, "center_mm": in_corridor_wall}
    )
    assert {"window_area", "exit_count"} <= failed(toolbox.call(TOOL, plan))


def test_part_of_a_plan_is_not_failed_for_what_it_leaves_out(toolbox, plan):
    upper = {room["id"] for room in plan["rooms"] if room["storey"] == 2}
    alone = {
        "rooms": [room for room in plan["rooms"] if room["id"] in upper],
        "doors": [door for door in plan["doors"] if door["between"][0] in upper],
    }
    only_exits = {"rooms": plan["rooms"], "doors": [door for door in plan["doors"] if "outside" in door["between"]]}
    assert failed(toolbox.call(TOOL, alone)) == failed(toolbox.call(TOOL, only_exits)) == set()


def test_people_in_a_room_of_no_known_kind_keep_the_plan_from_passing(toolbox):
    rooms = [bedroom(area_m2=13), {"name": "X", "kind": "other", "occupants": 3, "area_m2": 12.5}]
    assert toolbox.call(TOOL, {"rooms": rooms}).status == "INFO"


def corridor_plan(outline, door_at, exits, **door):
    x, y = door_at
    rooms = [
        {"name": "C", "kind": "corridor", "polygon_mm": outline},
        bedroom(polygon_mm=box(x - 1500, y - 5050, x + 1500, y - 50)),
    ]
    doors = [{"between": ["C", "outside"], "width_mm": 900, "center_mm": center} for center in exits]
    return {"rooms": rooms, "doors": [*doors, {"between": ["1", "C"], "width_mm": 900, "center_mm": door_at} | door]}


def test_travel_goes_round_corners(toolbox):
    bent = [[0, 0], [25_000, 0], [25_000, 25_000], [23_000, 25_000], [23_000, 2000], [0, 2000]]
    envelope = toolbox.call(TOOL, corridor_plan(bent, [1000, -50], [[24_000, 25_050]]))
    assert checks(envelope, "travel_distance")[0]["value"] == pytest.approx(22.1 + 23.1, abs=0.1)
    assert failed(envelope) == {"travel_distance", "dead_end"}


@pytest.mark.parametrize(("other_exit", "failing"), [([-50, 1000], set()), ([55_000, 2050], {"dead_end"})])
def test_a_room_between_two_exits_is_in_no_dead_end(toolbox, other_exit, failing):
    plan = corridor_plan(box(0, 0, 60_000, 2000), [30_000, -50], [[60_050, 1000], other_exit])
    plan |= {"fire_degree": "II", "fire_class": "C0"}
    assert failed(toolbox.call(TOOL, plan)) == failing


@pytest.mark.parametrize(("opens_into", "status"), [("1", "PASS"), ("C", "FAIL"), (None, "INFO")])
def test_an_open_door_takes_half_its_leaf(toolbox, opens_into, status):
    plan = corridor_plan(box(0, 0, 9000, 1400), [3000, -50], [[-50, 700]], opens_into=opens_into)
    assert checks(toolbox.call(TOOL, plan), "corridor_clear_width")[0]["status"] == status


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"rooms": [bedroom()]}, "area_m2"),
        ({"rooms": [bedroom(area_m2=20, length_mm=5000, width_mm=2500)]}, "disagree"),
        ({"rooms": [bedroom(polygon_mm=box(0, 0, 5, 3))]}, "metres"),
        ({"rooms": [bedroom(polygon_mm=[[0, 0], [5000, 3000], [5000, 0], [0, 3000]])]}, "crosses itself"),
        ({"rooms": [bedroom(area_m2=20)], "doors": [{"between": ["1", "2"], "width_mm": 800}]}, "no room has"),
    ],
)
def test_bad_input_names_its_cause(toolbox, arguments, says):
    with pytest.raises(InvalidInput, match=says):
        toolbox.call(TOOL, arguments)
