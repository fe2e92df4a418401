"""A rule is decided by verified quotes from inside the folder, and by nothing else."""

import pytest

from agent_tools import run_flow
from agent_tools.flows.folder import Folder
from specs import CalcgateError
from tests.samples import ROOT

REVIEW = ROOT / "fixtures/flows/review/flow.yaml"


def finding(checkpoint, file, line, quote, holds=True):
    return ("report_finding", {"checkpoint": checkpoint, "holds": holds, "file": file, "line": line, "quote": quote})


PURPOSE = finding("purpose", "README.md", 3, "Keeps the names of  a camp's guests.")
COMMAND = finding("command", "README.md", 5, "python guests.py NAME")


def test_two_passes_give_typed_verdicts(toolbox, model):
    fault = finding("parameters", "guests.py", 6, "WHERE name = '{sys.argv[1]}'", holds=False)
    model.play(
        ("list_files", {}),
        ("read_file", {"file": "README.md"}),
        [PURPOSE, COMMAND],
        ("search_files", {"text": "select"}),
        fault,
    )
    run = run_flow(REVIEW, toolbox=toolbox)
    verdicts = [phase.output.result["verdicts"][0] for phase in run.phases]
    assert (run.verdict, [(each["verdict"], each["turns"]) for each in verdicts]) == (
        "FAIL",
        [("pass", 3), ("fail", 2)],
    )
    assert model.requests[-1]["messages"][-1]["content"].startswith("guests.py:6:")
    assert '"pass"' in model.requests[-1]["messages"][1]["content"]


@pytest.mark.parametrize(
    "second",
    [
        "Both checkpoints hold. PASS.",
        finding("command", "README.md", 5, "make install"),
        finding("command", "README.md", 4, "python guests.py NAME"),
        finding("command", "README.md", 5, "`"),
        finding("command", "../flow.yaml", 1, "description"),
        finding("other", "README.md", 5, "python guests.py NAME"),
        401,
    ],
    ids=["says so", "invented", "wrong line", "trivial", "outside", "no such checkpoint", "model down"],
)
def test_without_verified_evidence_a_rule_is_undecided(toolbox, model, second):
    model.play(PURPOSE, second)
    run = run_flow(REVIEW, toolbox=toolbox)
    (verdict,) = run.phases[0].output.result["verdicts"]
    assert (verdict["verdict"], verdict["uncovered"], run.phases[1].state) == ("undecided", ["command"], "blocked")
    assert len(model.requests) <= 12


def test_an_input_cannot_lead_out_of_the_flows_folder(toolbox, model):
    assert "in the folder" in run_flow(REVIEW, {"project": ".."}, toolbox=toolbox).phases[0].attempts[0].refusal


def test_links_lead_nowhere_outside(tmp_path):
    (root := tmp_path / "project").mkdir()
    for path in (tmp_path / "private.txt", root / "own.txt", root / ".env"):
        path.write_text(f"word in {path.name}")
    for name, target in {"out.txt": "../private.txt", "up": "..", "in.txt": "own.txt", "loop": "loop"}.items():
        (root / name).symlink_to(target)
    folder = Folder(root)
    assert folder.files() == [path for path, *_ in folder.search("WORD")] == ["in.txt", "own.txt"]
    for path in ("out.txt", "up/private.txt", "../private.txt", str(tmp_path / "private.txt"), ".env", "loop", "a\0"):
        with pytest.raises(CalcgateError, match="in the folder"):
            folder.lines(path)


def test_a_fault_with_a_wrong_citation_keeps_the_rule_from_passing(toolbox, model):
    model.play([PURPOSE, COMMAND, finding("command", "README.md", 4, "python guests.py", holds=False)], "Done.")
    assert run_flow(REVIEW, toolbox=toolbox).phases[0].output.result["verdicts"][0]["verdict"] == "undecided"
