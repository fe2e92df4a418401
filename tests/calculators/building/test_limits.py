"""Each limit of the norms, on both sides. The figures are written here, and not taken from `norms.py`."""

import pytest

from calculators.building.checker import findings_of
from calculators.building.checker.survey import Survey
from specs.plan import AuditRequest


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def room(kind, name="R", **fields):
    return {"name": name, "kind": kind} | ({} if "polygon_mm" in fields else {"area_m2": 30}) | fields


def alone(kind, **fields):
    return {"rooms": [room(kind, **fields)]}


def door(one, other, width=1200, at=None, **fields):
    return {"between": [one, other], "width_mm": width, "center_mm": at} | fields


def lit(kind, height):
    window = {"room": "R", "width_mm": 1000, "height_mm": height}
    return alone(kind, area_m2=16, occupants=2 * (kind == "bedroom")) | {"windows": [window]}


def fitted(kind, building, people):
    rooms = [room("sanitary")] + [room("bedroom", "B", occupants=people)] * (building == "dormitory")
    return {"rooms": rooms, "type": building, "people": people, "furniture": [{"room": "R", "kind": kind}]}


def hallway(length=20_000, width=2000, door_x=5000, people=10, exits=(0, 1), exit_mm=1200, kind="lounge", **more):
    """A room below a corridor, which has exits at shares of its length."""
    inner = room(kind, polygon_mm=box(door_x - 1500, -5100, door_x + 1500, -100), occupants=people)
    places = {0: [-50, width / 2], 1: [length + 50, width / 2]}
    ways = [door("C", "outside", exit_mm, places.get(each, [each * length, width + 50])) for each in exits]
    own = door("R", "C", 800, [door_x, -50], opens_into="R") | more.pop("own", {})
    return {"rooms": [room("corridor", "C", polygon_mm=box(0, 0, length, width)), inner], "doors": [*ways, own]} | more


def hall(people, doors=2, width=1200, apart=9000, **own):
    rooms = [room("hall", polygon_mm=box(0, 0, 12_000, 9000), occupants=people)]
    return {
        "rooms": rooms,
        "doors": [door("R", "outside", width, [1000 + apart * n, -50], **own) for n in range(doors)],
    }


def stairs(upstairs=10, length=7000, height=None, **flights):
    wells = [room("stair", f"S{n}", storey=n, polygon_mm=box(0, 0, 3400, length), height_mm=height) for n in (1, 2)]
    stair = {"room": "S1", "flight_width_mm": 1200, "tread_mm": 300, "riser_mm": 140, "risers": 10} | flights
    return {"rooms": [*wells, room("lounge", storey=2, occupants=upstairs)], "stairs": [stair]}


def outer(upstairs=10, window_x=9000, degree="IV", **flights):
    plan = stairs(upstairs, room="R", is_outer=True, flights_mm=[box(0, -4000, 1200, -1300)], **flights)
    window = {"room": "R", "width_mm": 1000, "height_mm": 1000, "center_mm": [window_x, -2000]}
    return plan | {"windows": [window], "fire_degree": degree}


def entrance(width=2000, depth=2000, leaf=1200, porch=2000):
    rooms = [room("vestibule", polygon_mm=box(0, 0, width, depth)), room("corridor", "C")]
    porches = [{"room": "R", "polygon_mm": box(-1000, -100 - porch, 3000, -100)}]
    return {"rooms": rooms, "doors": [door("R", "outside", leaf, [700, -50]), door("C", "R")], "porches": porches}


def shed(area_m2, storeys, degree, fire_class):
    rooms = [room("storage", f"R{n}", storey=n + 1) for n in range(storeys)]
    blocks = [{"storey": n + 1, "polygon_mm": box(0, 0, 10_000, area_m2 * 100)} for n in range(storeys)]
    return {"rooms": rooms, "modules": blocks, "fire_degree": degree, "fire_class": fire_class}


def insulated(element, wool_mm):
    layers = {"wall_mm": 600, "roof_mm": 600, "floor_mm": 600, f"{element}_mm": wool_mm}
    return alone("bedroom", occupants=2) | {"city": "Yakutsk", "insulation": layers}


def stacked(x, below):
    wet = room("sanitary", "W", storey=2, polygon_mm=box(x, 0, x + 2000, 3000))
    return {
        "rooms": [wet, room(below, polygon_mm=box(0, 0, 3000, 5000))],
        "modules": [{"polygon_mm": box(0, 0, 6000, 6000)}],
    }


def glazed(height):
    windows = [{"room": each, "width_mm": 1000, "height_mm": height} for each in ("S1", "S2")]
    return stairs() | {"windows": windows}


def rated(degree, fire_class):
    return lambda x: hallway(200_000, door_x=x - 50, fire_degree=degree, fire_class=fire_class)


LIMITS = [
    ("area_per_person", 12, 11.9, lambda x: alone("bedroom", occupants=2, area_m2=x)),
    ("residents_per_room", 4, 5, lambda x: alone("bedroom", occupants=x)),
    ("residents", 4, 5, lambda x: alone("bedroom", occupants=4) | {"people": x}),
    ("room_width", 2200, 2190, lambda x: alone("bedroom", polygon_mm=box(0, 0, x, 6000))),
    ("room_height", 2500, 2490, lambda x: alone("bedroom", height_mm=x)),
    ("room_height", 2400, 2390, lambda x: alone("office", height_mm=x)),
    ("room_height", 3000, 2990, lambda x: alone("hall", height_mm=x, occupants=76)),
    ("room_height", 75, 76, lambda x: alone("hall", height_mm=2400, occupants=x)),
    ("window_area", 2000, 1980, lambda x: lit("bedroom", x)),
    ("window_area", 2000, 1980, lambda x: lit("kitchen", x)),
    ("area_per_place", 20, 19.9, lambda x: alone("office", occupants=5, area_m2=x)),
    ("area_per_place", 18, 17.9, lambda x: alone("hall", occupants=20, area_m2=x)),
    ("area_per_place", 20, 19.9, lambda x: alone("dining", occupants=20, area_m2=x) | {"type": "office"}),
    ("area_per_place", 36, 35.8, lambda x: alone("dining", occupants=20, area_m2=x) | {"type": "canteen"}),
    ("medical_area", 12, 11.9, lambda x: alone("medical", area_m2=x) | {"type": "medical", "people": 150}),
    ("medical_area", 18, 17.9, lambda x: alone("medical", area_m2=x) | {"type": "medical", "people": 151}),
    ("medical_area", 31, 30.9, lambda x: alone("medical", area_m2=x) | {"type": "medical", "people": 301}),
    *(
        (f"{kind}s", 10, 11, lambda x, kind=kind: fitted(kind, "dormitory", x))
        for kind in ("toilet", "shower", "basin")
    ),
    ("toilets", 30, 31, lambda x: fitted("toilet", "office", x)),
    ("basins", 27, 28, lambda x: fitted("basin", "office", x)),
    ("toilets", 12, 13, lambda x: fitted("toilet", "welfare", x)),
    ("showers", 5, 6, lambda x: fitted("shower", "welfare", x)),
    ("basins", 20, 21, lambda x: fitted("basin", "welfare", x)),
    ("toilets", 60, 61, lambda x: fitted("toilet", "canteen", x)),
    *(("wet_over_dry", 3000, 2900, lambda x, kind=kind: stacked(x, kind)) for kind in ("bedroom", "kitchen", "dining")),
    ("corridor_width", 1400, 1390, lambda x: hallway(40_000, x)),
    ("corridor_width", 1600, 1590, lambda x: hallway(40_200, x)),
    ("corridor_width", 0.7, 0.9, lambda x: hallway(50_000, 1400, exits=(0, x))),
    ("corridor_length", 60_000, 60_200, hallway),
    ("corridor_clear_width", 1400, 1390, lambda x: hallway(width=x, own={"opens_into": "C"})),
    ("corridor_clear_width", 1200, 1190, lambda x: hallway(width=x, people=51)),
    ("corridor_clear_width", 50, 51, lambda x: hallway(width=1000, people=x)),
    ("route_height", 2000, 1990, lambda x: alone("corridor", height_mm=x)),
    ("door_height", 1900, 1890, lambda x: hallway(own={"height_mm": x})),
    ("door_width", 800, 790, lambda x: hallway(own={"width_mm": x})),
    ("door_width", 600, 590, lambda x: hallway(kind="storage", people=0, own={"width_mm": x})),
    ("exit_width", 800, 790, lambda x: hallway(exit_mm=x)),
    ("exit_width", 1200, 1190, lambda x: hall(50, width=x)),
    ("exit_width", 49, 50, lambda x: hall(x, width=800)),
    ("exit_swing", 15, 16, lambda x: hall(x, opens_into="R")),
    ("exit_count", 20, 21, lambda x: hallway(people=x, exits=(0,))),
    ("exit_count", 49, 50, lambda x: hallway(people=x)),
    ("exit_capacity", 138, 139, hall),
    ("exit_capacity", 198, 199, lambda x: hall(x) | {"fire_degree": "II", "fire_class": "C0"}),
    ("exit_capacity", 96, 97, lambda x: hall(x) | {"fire_degree": "V"}),
    ("exit_spacing", 7500, 7400, lambda x: hall(60, apart=x)),
    ("exit_spacing", 0.51, 0.49, lambda x: hallway(people=30, exits=(0.1, x))),
    ("travel_distance", 29_900, 30_100, rated("IV", "C1")),
    ("travel_distance", 39_900, 40_100, rated("II", "C0")),
    ("travel_distance", 19_900, 20_100, rated("V", "C3")),
    ("dead_end", 14_800, 15_100, lambda x: hallway(door_x=x, exits=(0,))),
    ("dead_end_people", 80, 81, lambda x: hallway(people=x, exits=(0,))),
    ("vestibule", 1700, 1690, lambda x: entrance(width=x)),
    ("vestibule", 1500, 1490, lambda x: entrance(depth=x, leaf=900)),
    ("porch", 1800, 1790, lambda x: entrance(porch=x)),
    ("stair_width", 1200, 1190, lambda x: stairs(200, flight_width_mm=x)),
    ("stair_width", 1350, 1340, lambda x: stairs(201, flight_width_mm=x)),
    ("stair_width", 1600, 1590, lambda x: stairs(601, flight_width_mm=x)),
    ("stair_width", 800, 790, lambda x: outer(flight_width_mm=x)),
    ("stair_landing", 5100, 5080, lambda x: stairs(length=x)),
    ("stair_landing", 1200, 1190, lambda x: stairs(flights_mm=[box(0, x, 1200, x + 2700)])),
    ("stair_tread", 250, 245, lambda x: stairs(tread_mm=x)),
    ("stair_riser", 220, 222, lambda x: stairs(riser_mm=x)),
    ("stair_slope", 150, 153, lambda x: stairs(riser_mm=x)),
    ("stair_flight", 16, 17, lambda x: stairs(risers=x)),
    ("short_flight", 3, 2, lambda x: stairs(risers=x)),
    ("stair_headroom", 2200, 2190, lambda x: stairs(height=x)),
    ("stair_glazing", 1200, 1180, glazed),
    ("outer_stair", 30, 31, outer),
    ("outer_stair", 50, 51, lambda x: outer(x, degree="III")),
    ("outer_stair", 70, 71, lambda x: outer(x, degree="II")),
    ("outer_stair_window", 2700, 2690, lambda x: outer(window_x=x)),
    ("fire_storeys", 2, 3, lambda x: shed(100, x, "IV", "C1")),
    ("compartment_area", 2000, 2002, lambda x: shed(x, 1, "IV", "C1")),
    ("compartment_area", 1400, 1402, lambda x: shed(x, 2, "IV", "C1")),
    ("compartment_area", 1200, 1202, lambda x: shed(x, 3, "III", "C1")),
    ("compartment_area", 800, 802, lambda x: shed(x, 2, "V", "C3")),
    ("wall_resistance", 226, 224, lambda x: insulated("wall", x)),
    ("roof_resistance", 334, 332, lambda x: insulated("roof", x)),
    ("floor_resistance", 297, 295, lambda x: insulated("floor", x)),
]


def failing(plan):
    return {each.rule for each in findings_of(Survey(AuditRequest.model_validate(plan))) if each.fails}


@pytest.mark.parametrize(("rule", "allowed", "refused", "plan"), LIMITS, ids=[f"{row[0]} {row[1]}" for row in LIMITS])
def test_a_limit_holds_on_both_sides(rule, allowed, refused, plan):
    assert rule not in failing(plan(allowed))
    assert rule in failing(plan(refused))


def test_a_dining_room_for_80_needs_two_wide_doors_that_open_outward():
    assert failing(hallway(people=80, kind="dining")) >= {"exit_count", "exit_width", "exit_swing"}


def test_a_pass_says_in_its_headline_how_many_rules_are_undecided(toolbox):
    envelope = toolbox.call("audit_plan", alone("bedroom", occupants=2))
    undecided = {check["id"] for check in envelope.result["checks"] if check["status"] == "INFO"}
    assert envelope.text.splitlines()[0] == f"PASS: all calculated checks pass; {len(undecided)} rules not verified."
