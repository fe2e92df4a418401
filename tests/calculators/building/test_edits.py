import pytest
from shapely import Polygon

from specs import InvalidInput
from specs.errors import NeedsInput
from tests.calculators.building.remeasure import faults_of
from tests.calculators.building.test_design import TOOL, designed
from tests.samples import DORMITORY, failed


def rooms_of(plan):
    return {room["id"]: room | {"shape": Polygon(room["polygon_mm"])} for room in plan["rooms"]}


def number_of(rooms, kind, at=0):
    return [key for key, room in rooms.items() if room["kind"] == kind][at]


@pytest.fixture(params=[1, 2])
def brief(request):
    return DORMITORY | {"storeys": request.param}


@pytest.fixture
def before(toolbox, brief):
    return rooms_of(designed(toolbox, brief)[1])


@pytest.fixture
def edited(toolbox, brief, before):
    def rooms_after(*edits):
        envelope, plan = designed(toolbox, brief | {"edits": edits})
        assert (envelope.status, list(faults_of(plan, 100))) == ("PASS", [])
        after = rooms_of(plan)
        bedrooms = {key for key, room in before.items() if room["kind"] == "bedroom"}
        assert bedrooms == {key for key, room in after.items() if room["kind"] == "bedroom"}
        return after

    return rooms_after


def test_a_resized_room_keeps_its_number(before, edited):
    after = edited({"op": "resize", "room": "kitchen", "area_m2": 38})
    assert after[number_of(before, "kitchen")]["shape"].area >= 38e6


def test_a_removed_room_leaves_the_others_in_their_places(before, edited):
    after = edited({"op": "remove", "room": (gone := number_of(before, "drying"))})
    assert gone not in after or after[gone]["kind"] != "drying"
    assert all(after[key]["shape"].equals(room["shape"]) for key, room in before.items() if room["kind"] == "bedroom")


def test_two_rooms_change_places(before, edited):
    duty, drying = number_of(before, "duty"), number_of(before, "drying")
    after = edited({"op": "swap", "room": duty, "with": drying})
    for one, other in ((duty, drying), (drying, duty)):
        assert after[one]["shape"].centroid.distance(before[other]["shape"].centroid) < 300
        assert after[one]["storey"] == before[other]["storey"]


def test_a_room_is_added_near_the_entrance(edited):
    after = edited({"op": "add", "room": "First aid", "kind": "medical", "area_m2": 12, "to": "entrance"})
    lobbies = [room["shape"] for room in after.values() if room["kind"] == "vestibule"]
    assert min(after[number_of(after, "medical")]["shape"].distance(lobbies)) <= 5000


def test_a_room_moves_near_another(before, edited):
    after = edited({"op": "near", "room": "drying", "to": "duty"})
    moved, duty = after[number_of(before, "drying")], after[number_of(before, "duty")]
    assert (moved["storey"], moved["shape"].distance(duty["shape"]) < 3000) == (duty["storey"], True)


def test_an_edit_that_breaks_a_rule_is_a_fail_that_names_it(toolbox, brief, before):
    bedroom = number_of(before, "bedroom")
    shrunk = toolbox.call(TOOL, brief | {"edits": [{"op": "resize", "room": bedroom, "area_m2": 12}]})
    assert "area_per_person" in failed(shrunk)
    assert bedroom in shrunk.text
    assert "residents" in failed(toolbox.call(TOOL, brief | {"edits": [{"op": "remove", "room": bedroom}]}))


@pytest.mark.parametrize(
    ("edit", "error", "says"),
    [
        ({"op": "remove", "room": "999"}, InvalidInput, "999"),
        ({"op": "remove", "room": "bedroom"}, NeedsInput, "103, 104"),
        ({"op": "remove", "room": "101"}, InvalidInput, "101"),
        ({"op": "resize", "room": "kitchen"}, NeedsInput, "area_m2"),
    ],
)
def test_an_edit_that_names_no_one_room_is_refused(toolbox, edit, error, says):
    with pytest.raises(error, match=says):
        toolbox.call(TOOL, DORMITORY | {"edits": [edit]})


def test_a_run_of_edits_adds_few_blocks(toolbox):
    brief = {"people": 36, "storeys": 1, "city": "Nadym"}
    edits = [
        {"op": "swap", "room": "kitchen", "with": "drying"},
        {"op": "near", "room": "drying", "to": "entrance"},
        {"op": "add", "room": "Gym", "area_m2": 30},
    ]
    first, *later = (toolbox.call(TOOL, brief | {"edits": edits[:count]}).result["module_count"] for count in range(4))
    assert [blocks - first <= most for blocks, most in zip(later, (2, 2, 8), strict=True)] == [True] * 3


STORE = {"name": "Store", "kind": "storage", "area_m2": 40, "count": 2}


@pytest.mark.parametrize(
    ("brief", "edit"),
    [
        ({"type": "welfare", "people": 12}, {"op": "resize", "room": "Showers", "area_m2": 20}),
        ({"type": "custom", "rooms": [STORE | {"count": 1}]}, {"op": "remove", "room": "Store"}),
        (
            {"type": "custom", "rooms": [STORE], "module": {"length_mm": 12_000}},
            {"op": "add", "room": "Shed", "area_m2": 15},
        ),
    ],
    ids=["a room behind another", "the last room", "no people"],
)
def test_an_edit_of_an_odd_building_gives_a_plan(toolbox, brief, edit):
    assert list(faults_of(designed(toolbox, brief | {"edits": [edit]})[1], 100)) == []
