import json

import pytest

from tests.samples import QUEEN, TWO_LINES


def test_call_then_guard_then_replay_in_other_processes(cli, tmp_path):
    called = cli("call", "analyze_move", "--out", "files", stdin=json.dumps(QUEEN), PYTHONHASHSEED="1")
    result_id = json.loads(called.stdout)["id"]
    assert sorted(path.name for path in (tmp_path / "files").iterdir()) == ["board.png", "board.svg"]
    assert [cli("guard", result_id, stdin=text).returncode for text in ("Qg4 is a blunder.", "Qz9!")] == [0, 4]
    assert json.loads(cli("replay", result_id, PYTHONHASHSEED="2").stdout) == {"id": result_id, "equal": True}


@pytest.mark.parametrize(
    ("arguments", "stdin", "exit_code", "code"),
    [
        (["call", "analyze_move", "-"], "Qg4", 2, "not_json"),
        (["call", "analyze_move", "-"], '{"move": "Qz9"}', 3, "invalid_input"),
        (["call", "analyze_move", "missing.json"], "", 3, "not_found"),
        (["serve", "--host", "example.invalid"], "", 1, "forbidden"),
    ],
)
def test_errors_go_to_stderr_with_their_exit_code(cli, arguments, stdin, exit_code, code):
    done = cli(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout, json.loads(done.stderr)["error"]["code"]) == (exit_code, "", code)


def test_move_speaks_to_people(cli):
    assert cli("move", "Фg4", "--moves", "1.e4 e5 2.Сc4 Кf6", "--lang", "ru").stdout.startswith("Фg4 — зевок.")


def test_doctor_names_what_is_broken(cli):
    assert cli("doctor").returncode == 0
    done = cli("doctor", CALCGATE_STOCKFISH="/no/such/engine")
    assert (done.returncode, "FAIL  engine" in done.stdout) == (1, True)


def test_help_loads_no_calculator(cli):
    imported = cli("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imported
    assert not [name for name in ("pydantic", "calculators", "matplotlib", "ezdxf", "fastapi") if name in imported]


@pytest.mark.thorough
def test_demo(cli, tmp_path):
    shown = cli("demo", "--out", "out").stdout
    assert all(
        words in shown for words in ("Stockfish", "Qg4 is a blunder", "accepted", "REFUSED", "FAIL", "departs", "PASS")
    )
    assert ("The reason" in shown, "unverified: Grandmasters" in shown) == (True, True)
    assert all(
        (tmp_path / "out" / name).exists() for name in ("chess/board.png", "substation/curves.svg", "building/plan.pdf")
    )


def test_substation_prints_a_table_exits_4_on_fail_and_loads_no_drawing_library(cli):
    done = cli("substation", "--load", "2x600A", "--transformer-kva", 400, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 4
    assert all(words in done.stdout for words in ("2×(4×185)", "207.8", "630 kVA"))
    assert not [name for name in ("matplotlib", "ezdxf") if name in done.stderr]


@pytest.mark.parametrize("load", ["1.200A", "1,200A", "100A/1.200m"])
def test_a_load_with_two_readings_is_asked_about(cli, load):
    error = json.loads(cli("substation", "--load", load).stderr)["error"]
    assert (error["code"], "Write 1200 or 1.2." in error["message"]) == ("needs_input", True)


def test_a_spec_file_binds_the_call(cli, tmp_path):
    (tmp_path / "spec.json").write_text(json.dumps({"tool": "design_substation", "values": TWO_LINES}))
    assert cli("substation", "--spec", "spec.json").returncode == 0
    done = cli("call", "design_substation", "--spec", "spec.json", stdin='{"category": 3}')
    assert (done.returncode, json.loads(done.stderr)["error"]["code"]) == (3, "spec_deviation")
    assert "is a spec for" in cli("call", "analyze_move", "--spec", "spec.json", stdin="{}").stderr


def test_building_writes_its_files_and_audit_reads_the_plan_back(cli, tmp_path):
    assert cli("building", "--people", 6, "--per-room", 2, "--plot", "30x20").returncode == 0
    assert len(list((tmp_path / "building-out").iterdir())) == 9
    done = cli("audit", "building-out/plan.json")
    assert (done.returncode, "PASS: all" in done.stdout) == (0, True)


def test_an_ascii_locale_does_not_end_a_command(cli):
    done = cli("substation", "--load", "100A", "--lang", "ru", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert (done.returncode, "КТП" in done.stdout) == (0, True)
