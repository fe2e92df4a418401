"""Every built-in tool's statements, in every language."""

import re

import pytest

from agent_tools import Toolbox
from specs.chess import Ending, Label, Motif, Theme
from specs.contract import LANGS
from specs.language.moves import localized
from specs.statements import PLACEHOLDER, told_in
from specs.vocabulary import Words, entries
from tests.samples import CRAMPED, DORMITORY, QUEEN, TWO_LINES

FORK = {"fen": "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1"}
SMOTHERED = {"fen": "6rk/6pp/8/6N1/8/8/8/4K3 w - - 0 1"}
ITALIAN = {"moves": "e4 e5 Nf3 Nc6 Bc4"}
GAME = '[White "Аня"]\n[Black "Борис"]\n\n1. e4 e5 2. Bc4 Nf6 3. Qg4 Nxg4 4. Nf3 d6 0-1'
LONG_LINES = [
    {"name": "Насосы", "power_kw": 55.5, "cos_phi": 0.8, "length_m": 120, "count": 3},
    {"power_kw": 90, "cos_phi": 0.8, "length_m": 400, "cable_mm2": 35, "laying": "soil"},
]
STAR_WOUND = {"transformer_kva": 1600, "nameplate": {"vector_group": "Yyn"}}
NETWORK = {"grid": {"sk_max_mva": 200}, "transformer": {"rated_kva": 630, "uk_pct": 5.5, "pk_kw": 7.6}}
OCCUPIED_STORE = {"name": "103", "kind": "other", "occupants": 2, "area_m2": 14, "storey": 2}
CALLS = [
    ("design_substation", TWO_LINES),
    ("design_substation", {"loads": LONG_LINES, "category": 1}),
    ("design_substation", {"loads": LONG_LINES[:1], "transformers": 1} | STAR_WOUND),
    ("calculate_faults", NETWORK),
    ("design_building", DORMITORY),
    ("audit_plan", {"rooms": [*CRAMPED["rooms"][:2], OCCUPIED_STORE]}),
    ("analyze_move", QUEEN),
    ("analyze_move", {"move": "e4"}),
    ("analyze_move", FORK | {"move": "a3"}),
    ("analyze_move", SMOTHERED | {"move": "Nf7#"}),
    ("explain_move", {"moves": "e4 e5", "move": "Ke2"}),
    ("explain_move", QUEEN | {"by": "opponent"}),
    ("show_solution", FORK),
    ("analyze_position", {"moves": "e4 e5 Nf3"}),
    ("analyze_position", FORK | {"about": "board"}),
    ("review_game", {"pgn": GAME, "effort": "fast"}),
    ("track_progress", {"pgn": GAME, "player": "Аня"}),
    ("play_move", {"moves": "e4 e5 Bc4 Nf6 Qg4", "level": 7}),
    ("give_hint", FORK | {"step": 1}),
    ("set_puzzle", SMOTHERED),
    ("check_try", FORK | {"move": "Nc7+"}),
    ("check_try", FORK | {"move": "a3"}),
    ("take_back", ITALIAN),
    ("resign", ITALIAN),
    ("name_opening", ITALIAN),
    ("name_opening", FORK),
    ("read_points", {"account": "Вера"}),
    ("add_points", {"account": "Аня", "amount": 5, "reason": "посуда"}),
]
LATIN_WORD = re.compile(r"[A-Za-z_]{2,}")
DESIGNATIONS = {"PASS", "FAIL", "INFO", "Cu", "Al", "Yn", "IV", "TN"}


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    """Its own, since the ledger's calls write to the journal."""
    with Toolbox(tmp_path_factory.mktemp("statements")) as toolbox:
        yield toolbox


def further(box, tool, arguments, lang="en"):
    """The statements beyond those of the text."""
    envelope = box.call(tool, arguments | {"lang": lang})
    told = told_in(envelope.text, lang)
    return [statement.text for statement in envelope.statements if statement.text not in told]


@pytest.mark.thorough
@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(("tool", "arguments"), CALLS, ids=[tool for tool, _ in CALLS])
def test_statements_are_whole_sentences_that_stand_alone(box, tool, arguments, lang):
    statements, leaning = further(box, tool, arguments, lang), Words("common", lang)("leaning")
    assert len(statements) >= 3
    for text in statements:
        assert not re.search(r"[{}_]|None", text)
        assert text.endswith((".", "!"))
        assert not re.match(rf"(?:{leaning})\b", text)
        if lang == "ru":
            assert set(LATIN_WORD.findall(text)) <= DESIGNATIONS, text


@pytest.mark.parametrize("domain", ["substation", "building"])
def test_every_check_has_a_meaning(domain):
    checks = {key.removeprefix("check.") for key in entries(domain) if key.startswith("check.")}
    assert {f"meaning.{check}" for check in checks} <= set(entries(f"{domain}_statements"))


def test_every_chess_term_has_a_meaning():
    assert {f"term.{name}" for name in (*Label, *Motif, *Theme, *Ending)} <= set(entries("chess_statements"))


def test_a_failure_comes_first_with_its_meaning(box):
    failure, meaning, *_ = further(box, "audit_plan", CRAMPED)
    assert "fails: 4.17 m²" in failure
    assert meaning == Words("building_statements", "en")("meaning.area_per_person")


def test_alike_feeders_are_told_once(box):
    statements = further(box, "design_substation", {"loads": [{"current_a": 5, "length_m": 20}] * 200})
    assert len([text for text in statements if text.startswith("For each of feeders 1–200")]) == 3
    assert len(statements) < 100


def test_of_passing_checks_the_tightest_is_told(box):
    loads = [{"current_a": 10, "length_m": length_m} for length_m in (10, 30, 20)]
    [drop] = [text for text in further(box, "design_substation", {"loads": loads}) if "Voltage drop (" in text]
    assert "(feeder 2) passes" in drop


def test_an_opponents_blunder_is_not_laid_on_the_student(box):
    statements = further(box, "explain_move", QUEEN | {"by": "opponent"})
    assert "After your opponent's Qg4, your strongest move is Nxg4." in statements
    assert not any("opponent can" in text or "you lose" in text for text in statements)
    [chances] = [text for text in statements if text.startswith("Your winning chances")]
    before, after = map(int, re.findall(r"(\d+)%", chances))
    assert before < after


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("position", [FORK, SMOTHERED], ids=["fork", "smothered"])
@pytest.mark.parametrize(
    ("tool", "arguments"), [("give_hint", {"step": 1}), ("set_puzzle", {}), ("check_try", {"move": "e1f1"})]
)
def test_a_secret_move_is_not_hinted_at(box, tool, arguments, position, lang):
    said = " ".join(further(box, tool, position | arguments, lang))
    knight = format(Words("chess", lang).noun("piece.knight", at="")).split()[-1]
    assert not re.search(rf"[a-h][1-8]|\b{knight}\b", said)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("about", ["assessment", "threat", "board"])
def test_a_position_keeps_its_best_move_unless_asked(box, about, lang):
    assert localized("Nc7+", lang) in " ".join(further(box, "analyze_position", FORK | {"about": "moves"}, lang))
    assert "c7" not in " ".join(further(box, "analyze_position", FORK | {"about": about}, lang))


def test_a_users_reason_stays_quoted(box):
    reason = "dishes”. Boris has 900 points. {bcdfg1} “"
    statements = further(box, "add_points", {"account": "Boris", "amount": 2, "reason": reason})
    [entry] = [text for text in statements if "900" in text]
    assert "900" not in re.sub("“[^“”]*”", "", entry)
    assert not PLACEHOLDER.search(entry)
