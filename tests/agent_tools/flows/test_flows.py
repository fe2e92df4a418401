"""Code owns the order, the retries and the verdict."""

import json
import sys

import pytest

from agent_tools import run_flow
from specs import Flow, InvalidInput, Phase
from tests.samples import ROOT

CAMP = ROOT / "fixtures/flows/camp/flow.yaml"


def python(code):
    return [sys.executable, "-c", f"import json, os, sys, time\n{code}"]


@pytest.fixture
def run(toolbox, tmp_path):
    def run(*phases, resume=None, **more):
        (tmp_path / "flow.yaml").write_text(json.dumps({"phases": phases} | more))
        return run_flow(tmp_path / "flow.yaml", toolbox=toolbox, resume=resume)

    return run


def states(run):
    return {phase.name: phase.state for phase in run.phases}


@pytest.mark.parametrize(
    ("phase", "cause"),
    [
        ({"command": ["true"], "needs": ["b"]}, "cycle: b → b"),
        ({"command": ["true"], "needs": ["c"]}, "b needs 'c'"),
        ({"tool": "terminal"}, "no tool 'terminal'"),
        ({"agent": "nobody", "prompt": "Hi"}, "no profile"),
        ({"tool": "design_building", "arguments": {"people": {"from": "a.result.n"}}}, "no phase 'a'"),
        ({"tool": "design_building", "arguments": {"people": {"from": "inputs.n"}}}, "no such value"),
        ({"tool": "design_building", "command": ["true"]}, "exactly one"),
        ({"command": "rm -r *"}, "command"),
        ({"command": ["true"], "gate": {}}, r"gate`: A gate needs"),
        ({"tool": "design_building", "arguments": {"peple": 3}}, "no field `peple`"),
        ({"command": ["true"], "gate": {"schema": {"requierd": ["b"]}}}, "checks anything"),
        ({"command": ["true"], "gate": {"schema": {"type": "thing"}}}, "not a JSON Schema"),
    ],
)
def test_a_faulty_flow_is_refused_before_anything_runs(run, tmp_path, phase, cause):
    with pytest.raises(InvalidInput, match=cause):
        run({"name": "a", "command": ["touch", "ran"]}, {"name": "b"} | phase)
    assert not (tmp_path / "ran").exists()


def test_values_cross_by_path_and_a_refusal_goes_back(run):
    answer = python("print('Sure!', json.dumps({'people': 9} if 'people' in sys.stdin.read() else {}))")
    done = run(
        {"name": "ask", "command": answer, "prompt": "How many?", "gate": {"require": "people"}},
        {
            "name": "plan",
            "needs": ["ask"],
            "tool": "design_building",
            "arguments": {"people": {"from": "ask.result.people"}},
        },
        {"name": "echo", "needs": ["plan"], "command": ["cat"]},
    )
    ask, _, echo = done.phases
    assert (done.verdict, [attempt.refusal is None for attempt in ask.attempts]) == ("PASS", [False, True])
    assert echo.output.result["needs"]["plan"]["result"]["bedrooms"] == 3


def test_a_resume_argv_gets_only_the_refusal(run):
    phase = {
        "name": "a",
        "prompt": "Work",
        "command": ["echo", "{}"],
        "resume": ["cat"],
        "gate": {"require": ["refusal"]},
    }
    assert "Work" not in run(phase).phases[0].output.text


def test_a_fail_stops_what_needs_it_and_nothing_else(run):
    overloaded = {"loads": [{"current_a": 900}], "transformers": 1, "transformer_kva": 250}
    done = run(
        {"name": "size", "tool": "design_substation", "arguments": overloaded, "gate": {"require": ["checks"]}},
        {"name": "order", "needs": ["size"], "command": ["true"]},
        {"name": "ship", "needs": ["order"], "command": ["true"]},
        {"name": "stubborn", "command": ["true"], "gate": {"run": ["false"]}, "attempts": 2},
        {"name": "free", "command": ["true"]},
    )
    assert states(done) == {
        "size": "failed",
        "stubborn": "failed",
        "free": "passed",
        "order": "blocked",
        "ship": "blocked",
    }
    assert (done.verdict, [len(phase.attempts) for phase in done.phases]) == ("FAIL", [1, 2, 1, 0, 0])


def test_independent_phases_run_side_by_side(run):
    meet = "open('{}', 'w')\nwhile not os.path.exists('{}'): time.sleep(0.01)"
    phases = [{"name": own, "command": python(meet.format(own, other)), "timeout_s": 30} for own, other in ("ab", "ba")]
    assert run(*phases).verdict == "PASS"


def test_a_phase_past_its_time_is_killed_with_its_children(run, tmp_path):
    command = ["sh", "-c", "(sleep 1; touch late) & sleep 60"]
    done = run({"name": "slow", "command": command, "timeout_s": 0.3}, {"name": "wait", "command": ["sleep", "1.5"]})
    assert "time limit" in done.phases[0].attempts[-1].refusal
    assert not (tmp_path / "late").exists()


def test_resume_repeats_what_had_not_passed_or_has_changed(run, tmp_path):
    def phases(word):
        count = {"name": "count", "command": python(f"open('log', 'a').write('{word}')")}
        return count, {"name": "gate", "needs": ["count"], "command": ["test", "-e", "ready"], "attempts": 1}

    first = run(*phases("x"))
    (tmp_path / "ready").touch()
    assert (first.verdict, run(*phases("x"), resume=first.id).verdict) == ("FAIL", "PASS")
    assert len(run(*phases("y"), resume=first.id).phases[1].attempts) == 3
    assert (tmp_path / "log").read_text() == "xy"


@pytest.mark.parametrize(("answer", "verdict"), [(True, "PASS"), (False, "FAIL"), (None, "FAIL"), ("Too big", "FAIL")])
def test_a_callable_passes_a_phase_only_by_true(toolbox, answer, verdict):
    flow = Flow(phases=[Phase(name="a", tool="design_building", arguments={"people": 6}, gate=lambda output: answer)])
    assert run_flow(flow, toolbox=toolbox).verdict == verdict


def test_an_agent_is_corrected_in_its_conversation_and_its_json_is_guarded(run, model):
    model.play('{"people": 9}', '{"people": 9, "bedrooms": 7}', '```json\n{"people": 9, "bedrooms": 3}\n```')
    done = run(
        {"name": "plan", "tool": "design_building", "arguments": {"people": 9}},
        {
            "name": "sum",
            "needs": ["plan"],
            "agent": "architect",
            "prompt": "Sum it up.",
            "gate": {"require": ["bedrooms"]},
        },
    )
    assert (done.phases[1].output.result, len(done.phases[1].attempts)) == ({"people": 9, "bedrooms": 3}, 2)
    assert [message["role"] for message in model.requests[1]["messages"]] == ["system", "user", "assistant", "user"]
    assert done.phases[1].attempts[0].tokens.input > 0


def test_an_earlier_result_does_not_stand_in_for_a_booking(run):
    done = run(
        {"name": "plan", "tool": "design_building", "arguments": {"people": 4}},
        {"name": "reward", "needs": ["plan"], "agent": "family", "prompt": "Give Anya 3 stars for the plan"},
    )
    assert "Anya has 3 points" in done.phases[1].output.text


def test_the_camps_note_is_guarded(toolbox, model):
    model.play("The dormitory has 99 bedrooms.", "The dormitory has 14 bedrooms, and the substation passes.")
    note = run_flow(CAMP, toolbox=toolbox).phases[-1].output
    assert note.status == "PASS"
    assert "99" not in note.text
    assert note.text.startswith("PASS")
    assert note.text.endswith("has 14 bedrooms, and the substation passes.")


def test_the_camp_runs_with_no_model_and_shows_its_trace(cli):
    done = cli("flow", "run", CAMP, "--input", "people=12")
    assert (done.returncode, cli("flow", "show").stdout) == (0, done.stdout)
    note = json.loads(cli("flow", "resume", "--json").stdout)["phases"][-1]
    assert len(note["attempts"]) == 1
    assert "12 people" in note["output"]["text"]
    assert "2KTP" in note["output"]["text"]
