import json
from collections import Counter
from itertools import pairwise

import pytest
import shapely
from shapely import Polygon

from calculators.building.design import normalize
from calculators.building.layout.programme import Programme
from calculators.building.layout.search import ranked
from specs import InvalidInput
from specs.building import BuildingRequest
from tests.calculators.building.remeasure import faults_of, random_brief
from tests.samples import DORMITORY, checks, failed

TOOL = "design_building"


def designed(toolbox, brief):
    envelope = toolbox.call(TOOL, brief)
    return envelope, json.loads(toolbox.artifact(envelope.id, "plan.json"))


def kinds(plan):
    return Counter(room["kind"] for room in plan["rooms"])


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [*range(30), 2305])
def test_every_layout_is_a_building_when_measured_again(toolbox, seed):
    envelope, plan = designed(toolbox, brief := random_brief(seed))
    assert envelope.status == "PASS"
    assert list(faults_of(plan, envelope.request["panel_mm"])) == []
    assert all(type(value) is int for room in plan["rooms"] for corner in room["polygon_mm"] for value in corner)
    if brief["type"] == "dormitory":
        beds = [room["occupants"] for room in plan["rooms"] if room["kind"] == "bedroom"]
        assert (sum(beds), max(beds) <= brief["per_room"]) == (brief["people"], True)
    assert toolbox.call("audit_plan", plan).status == "PASS"


def test_42_people_take_few_types_of_block_with_a_whole_programme(toolbox):
    result = toolbox.call(TOOL, DORMITORY).result
    assert (result["module_count"], result["bedrooms"], result["rooms"][0]["area_m2"]) == (43, 14, 20.07)
    assert len(result["block_types"]) <= 12
    assert sum(each["count"] for each in result["block_types"]) == 43
    wanted = {"kitchen", "dining", "sanitary", "lounge", "laundry", "drying", "storage", "duty", "plant", "vestibule"}
    assert wanted <= {room["kind"] for room in result["rooms"]}
    assert [other["module_count"] > 43 for other in result["alternatives"]] == [True, True]
    assert len(json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode()) <= 8192


@pytest.mark.parametrize(
    ("brief", "people"), [({}, range(80, 96)), ({"storeys": 2}, range(30, 42)), ({"type": "canteen"}, range(34, 46))]
)
def test_more_people_never_take_fewer_blocks(brief, people):
    programmes = (Programme(normalize(BuildingRequest(people=count, **brief))) for count in people)
    blocks = [ranked(programme, 1)[0].blocks for programme in programmes]
    assert all(fewer <= more for fewer, more in pairwise(blocks))
    assert blocks[0] < blocks[-1]


@pytest.mark.parametrize(
    ("building", "people", "kind"), [("office", 40, "office"), ("welfare", 40, "changing"), ("canteen", 440, "dining")]
)
def test_another_type_has_places_for_its_people_and_no_bedrooms(toolbox, building, people, kind):
    envelope, plan = designed(toolbox, {"type": building, "people": people})
    assert (envelope.status, kinds(plan)["bedroom"]) == ("PASS", 0)
    assert sum(room["occupants"] for room in plan["rooms"] if room["kind"] == kind) == people


def test_a_list_of_rooms_needs_no_head_count(toolbox):
    rooms = [{"name": "Desk room", "kind": "office", "area_m2": 20, "occupants": 3, "count": 2}]
    envelope, plan = designed(toolbox, {"type": "custom", "rooms": rooms})
    assert envelope.result["people"] == 6
    assert [Polygon(room["polygon_mm"]).area >= 20e6 for room in plan["rooms"] if room["kind"] == "office"] == [
        True
    ] * 2


@pytest.mark.parametrize("storeys", [1, 2])
def test_a_large_building_gets_fire_walls_and_more_exits(toolbox, storeys):
    envelope, plan = designed(toolbox, {"people": 300, "storeys": storeys})
    assert envelope.status == "PASS"
    assert plan["fire_walls"]
    assert sum("outside" in door["between"] for door in plan["doors"]) > 3
    assert failed(toolbox.call("audit_plan", plan | {"fire_walls": []})) == {"compartment_area"}


def test_what_clients_ask_next(toolbox):
    asked = {
        "room_mix": [{"per_room": 1, "count": 2, "ensuite": True}, {"per_room": 2, "count": 3}],
        "separate_sanitary": True,
        "women": 4,
        "extra_rooms": [{"name": "Medical room", "area_m2": 18}],
        "omit": ["kitchen", "dining"],
    }
    rooms = toolbox.call(TOOL, {"people": 20} | asked).result["rooms"]
    assert {room["occupants"]: room["count"] for room in rooms if room["kind"] == "bedroom"} == {1: 2, 2: 3, 3: 4}
    wet = {room["name"].rpartition(" ")[2] for room in rooms if room["kind"] == "sanitary"}
    assert wet == {"men", "women", "Bathroom"}
    assert sum(room["count"] for room in rooms if room["name"] == "Bathroom") == 2
    assert [room["area_m2"] >= 18 for room in rooms if room["name"] == "Medical room"] == [True]
    assert {"kitchen", "dining"}.isdisjoint(room["kind"] for room in rooms)


@pytest.mark.parametrize("plot", [(34, 20), (20, 34)])
def test_a_short_plot_takes_two_storeys(toolbox, plot):
    result = toolbox.call(TOOL, DORMITORY | {"plot": {"length_m": plot[0], "width_m": plot[1]}}).result
    assert (result["storeys"], result["length_m"]) == (2, 26.4)


def test_80_people_fit_40_by_40_m_on_two_storeys(toolbox):
    envelope = toolbox.call(TOOL, {"people": 80, "storeys": 2, "plot": {"length_m": 40, "width_m": 40}})
    assert envelope.status == "PASS"
    assert max(envelope.result["length_m"], envelope.result["width_m"]) <= 40


@pytest.mark.parametrize("degrees", [0, 25])
def test_a_plan_stands_inside_a_polygon_in_the_plots_coordinates(toolbox, degrees):
    corner = Polygon([(0, 0), (48, 0), (48, 19), (19, 19), (19, 48), (0, 48)])
    plot = shapely.affinity.rotate(corner, degrees, origin=(-100, 0))
    brief = {"people": 60, "storeys": 1, "plot": {"polygon_m": [*map(list, plot.exterior.coords[:-1])]}}
    _, plan = designed(toolbox, brief)
    inside = shapely.affinity.scale(plot, 1000, 1000, origin=(0, 0)).buffer(2)
    assert all(inside.contains(Polygon(block["polygon_mm"])) for block in plan["modules"])
    audit = toolbox.call("audit_plan", plan)
    assert audit.status == "PASS"
    assert "plan.pdf" in [link.name for link in audit.artifacts]


def test_a_cold_city_gets_a_thicker_panel_and_a_thin_one_fails_with_a_fix(toolbox):
    assert toolbox.call(TOOL, {"people": 6, "city": "Якутск"}).request["panel_mm"] == 250
    thin = toolbox.call(TOOL, {"people": 6, "city": "Yakutsk", "panel_mm": 100})
    assert (failed(thin), thin.result["fix"]["panel_mm"]) == ({"wall_resistance"}, 250)


def test_utilities_grow_with_the_people_and_the_cold(toolbox):
    briefs = ({"people": 20}, {"people": 40}, {"people": 40, "city": "Yakutsk"})
    small, large, cold = (toolbox.call(TOOL, brief).result["utilities"] for brief in briefs)
    assert (small["water_m3_day"], large["water_m3_day"]) == (1.7, 3.4)
    assert small["heat_kw"] < large["heat_kw"] < cold["heat_kw"] < cold["power_kw"]


def test_a_low_block_fails_with_a_fix(toolbox):
    brief = {"people": 6, "module": {"length_mm": 6055, "width_mm": 2435, "height_mm": 2600}}
    envelope = toolbox.call(TOOL, brief)
    assert (failed(envelope), envelope.result["fix"]["module"]["height_mm"]) == ({"room_height"}, 2800)
    assert toolbox.call(TOOL, brief | envelope.result["fix"]).status == "PASS"


@pytest.mark.parametrize(
    ("brief", "says"),
    [
        (DORMITORY | {"plot": {"length_m": 10, "width_m": 10}}, r"too small.*26\.4×14\.4 m"),
        (DORMITORY | {"plot": {"length_m": 10, "width_m": 10}, "lang": "ru"}, r"Участок 10×10 м мал.* 43,2×14,4 м"),
        (DORMITORY | {"plot": {"length_m": 34, "width_m": 20}, "storeys": 1}, "Leave `storeys`"),
        ({"people": 1200}, "at most 500 people. Divide them among 3"),
        ({"people": 12, "per_room": 6}, "at most 4"),
        ({"people": 3, "room_mix": [{"per_room": 2, "count": 2}]}, "4 beds for 3 people"),
        ({"people": 12, "type": "office", "per_room": 2}, "dormitory"),
        ({"people": 12, "city": "Atlantis"}, "Yakutsk"),
        *(
            ({"people": 30, "outer_stair": True} | form, "stated form")
            for form in ({"shape": "l"}, {"storeys": 1}, {"storeys": 3})
        ),
        (
            {"type": "custom", "people": 50, "rooms": [{"name": "A", "kind": "office", "area_m2": 20, "occupants": 3}]},
            "is 50, but the listed rooms hold 3",
        ),
    ],
)
def test_a_brief_that_cannot_be_met_says_what_binds(toolbox, brief, says):
    with pytest.raises(InvalidInput, match=says):
        toolbox.call(TOOL, brief)


def test_a_listed_plant_room_gets_no_boilers_and_unknown_needs_stay_undecided(toolbox):
    rooms = [{"name": "Switch room", "kind": "plant", "area_m2": 6}, {"name": "WC", "kind": "sanitary", "area_m2": 4}]
    envelope, plan = designed(toolbox, {"type": "custom", "rooms": rooms})
    assert {"boiler", "shower"}.isdisjoint(item["kind"] for item in plan["furniture"])
    assert checks(envelope, "toilets")[0]["status"] == "INFO"
    assert checks(toolbox.call(TOOL, {"type": "canteen", "people": 20}), "food_flows")[0]["status"] == "INFO"


def test_an_outer_stair_keeps_the_meeting_room_downstairs(toolbox):
    _, plan = designed(toolbox, {"type": "office", "people": 30, "storeys": 2, "outer_stair": True})
    assert [room["storey"] for room in plan["rooms"] if room["kind"] == "hall"] == [1]
