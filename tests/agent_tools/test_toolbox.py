import runpy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from agent_tools import Context, Toolbox
from agent_tools.versions import code_digest
from specs import Artifact, InvalidInput, NeedsInput
from specs.errors import NotFound
from tests.samples import LIFT, TALLY

CRATES = {"crates": [{"mass_kg": 400}, {"mass_kg": 0.5}]}


@pytest.fixture
def box(tmp_path):
    with Toolbox(tmp_path, tools=[LIFT, TALLY]) as toolbox:
        yield toolbox


def test_the_status_comes_from_the_checks(box):
    assert [box.call("check_lift", CRATES | {"rated_kg": kg}).status for kg in (400, 401)] == ["FAIL", "PASS"]


def test_sloppy_arguments_are_repaired(box):
    sloppy = {"crates": '[{"mass_kg": "400", "fragile": "false"}, {"mass_kg": "0,5"}]', "rated_kg": None, "lang": "EN"}
    assert box.call("check_lift", sloppy).id == box.call("check_lift", CRATES | {"rated_kg": 1000.0}).id


def test_a_comma_that_may_be_thousands_is_asked_about(box):
    with pytest.raises(NeedsInput, match=r"1200 or 1\.200"):
        box.call("check_lift", {"crates": [{"mass_kg": "1,200"}]})


@pytest.mark.parametrize(
    ("arguments", "field", "says"),
    [
        ({}, "crates", "is required"),
        (CRATES | {"rated": 1}, "rated", "Did you mean `rated_kg`"),
        (CRATES | {"rated_kg": True}, "rated_kg", "must be a number"),
        (CRATES | {"rated_kg": 1.5}, "rated_kg", "integer"),
        (CRATES | {"lang": "de"}, "lang", "'en', 'ru' or 'fr'"),
        ({"crates": [{"mass_kg": float("nan")}]}, "mass_kg", "NaN"),
        ({"crates": [{"mass_kg": "heavy"}]}, "crates[0].mass_kg", "number"),
    ],
)
def test_bad_arguments_name_the_field(box, arguments, field, says):
    with pytest.raises(InvalidInput, match=says) as refusal:
        box.call("check_lift", arguments)
    assert refusal.value.field == field


def test_results_and_artifacts_are_made_once_and_kept(tmp_path):
    work = []
    counted = replace(
        LIFT,
        calculate=lambda request: work.append("calculate") or LIFT.calculate(request),
        artifacts=[Artifact("load.txt", "text/plain", lambda lift: work.append("render") or b"400.5")],
    )
    for _ in range(2):
        with Toolbox(tmp_path, tools=[counted]) as toolbox:
            assert toolbox.artifact(toolbox.call("check_lift", CRATES).id, "load.txt") == b"400.5"
    assert work == ["calculate", "render"]


def test_a_changed_formula_changes_the_digest(tmp_path):
    digests = set()
    for factor in (1, 2):
        (source := tmp_path / "plugin.py").write_text(f"def calculate(request): return {factor}")
        digests.add(code_digest(replace(LIFT, calculate=runpy.run_path(str(source))["calculate"])))
    assert len(digests) == 2


def test_replay_notices_a_different_answer(box, tmp_path):
    result_id = box.call("check_lift", CRATES).id
    assert box.replay(result_id).equal
    with Toolbox(tmp_path, tools=[replace(LIFT, narrate=lambda request, lift: "Other words.")]) as changed:
        assert not changed.replay(result_id).equal


def test_a_file_is_expanded_into_fields(box):
    file_id = box.add_file("crates.txt", b"400 0,5")
    assert box.call("check_lift", {"file": file_id}).id == box.call("check_lift", CRATES).id
    with pytest.raises(InvalidInput, match="both in the file and in the call"):
        box.call("check_lift", {"file": file_id, "crates": []})
    with pytest.raises(NotFound, match="never a path"):
        box.call("check_lift", {"file": "crates.txt"})


def test_a_stateful_tool_is_atomic_and_never_cached_and_a_replay_writes_nothing(box):
    with ThreadPoolExecutor(8) as pool:
        envelopes = list(pool.map(lambda _: box.call("tally", {"amount": 1}), range(40)))
    assert sorted(envelope.result["total"] for envelope in envelopes) == list(range(1, 41))
    assert box.replay(envelopes[7].id).equal
    assert box.call("tally", {"amount": 0}).result["total"] == 40
    assert box.call("tally", {"amount": 2}, Context(journal="other")).result["total"] == 2
