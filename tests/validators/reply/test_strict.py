"""Statements, and what the strict mode leaves of a reply."""

import pytest

from agent_tools import Toolbox
from tests.samples import DORMITORY, LIFT, QUEEN, TWO_LINES

OVERLOAD = ("design_substation", TWO_LINES | {"transformer_kva": 400})
BLUNDER = ("analyze_move", QUEEN)


def strict(toolbox, call, text, **more):
    envelope = toolbox.call(*call)
    ids = [f"{{{each.id}}}" for each in envelope.statements]
    return toolbox.guard(text.format(*ids), [envelope.id], mode="strict", **more), envelope.statements


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
@pytest.mark.parametrize("call", [BLUNDER, OVERLOAD, ("design_building", DORMITORY)], ids=lambda call: call[0])
def test_every_statement_is_put_in_by_code(toolbox, call, lang):
    envelope = toolbox.call(call[0], call[1] | {"lang": lang})
    verdict = toolbox.guard(" ".join(f"{{{each.id}}}" for each in envelope.statements), [envelope.id], mode="strict")
    assert verdict.ok
    assert verdict.safe_text == " ".join(each.text for each in envelope.statements)
    assert {each.status for each in verdict.sentences} == {"statement"}


def test_a_plugin_has_statements_with_no_code_of_its_own(tmp_path):
    with Toolbox(tmp_path, tools=[LIFT]) as toolbox:
        verdict, statements = strict(toolbox, ("check_lift", {"crates": [{"mass_kg": 1200}]}), "{1} It is a fine lift.")
    assert statements[0].text == "FAIL: the load is 1200 kg."
    assert verdict.safe_text == f"{statements[0].text} {statements[1].text}"


def test_each_sentence_has_its_standing_and_the_rest_survives(toolbox):
    text = "Don't worry! {0} Your queen is attacked. Your queen is protected. The moon is cheese."
    verdict, statements = strict(toolbox, BLUNDER, text)
    assert [each.status for each in verdict.sentences] == ["courtesy", "statement", "verified", "false", "unverified"]
    assert verdict.safe_text == f"Don't worry! {statements[0].text} Your queen is attacked."
    places = [each.safe_span and verdict.safe_text[slice(*each.safe_span)] for each in verdict.sentences]
    assert places == ["Don't worry!", statements[0].text, "Your queen is attacked.", None, None]


@pytest.mark.parametrize(
    "text",
    ["It is not true that {0}", "{0} Or rather, the opposite.", "{0} is wrong.", "Your queen is never attacked."],
)
def test_words_around_a_fact_cannot_turn_it(toolbox, text):
    verdict, statements = strict(toolbox, BLUNDER, f"Good try! {text}")
    assert not verdict.ok
    assert verdict.safe_text in (f"Good try! {statements[0].text}", f"{statements[0].text} Good try!")


def test_a_sentence_goes_with_the_one_that_it_leans_on(toolbox):
    verdict, statements = strict(toolbox, BLUNDER, "{0} The moon is cheese. That is why the best move was d3.")
    assert verdict.safe_text == statements[0].text


def test_the_verdict_of_a_design_is_codes_sentence(toolbox):
    verdict, statements = strict(toolbox, OVERLOAD, "The design fails. Let me know if the numbers change.")
    assert verdict.ok
    assert verdict.safe_text.startswith(f"{statements[0].text} The design fails.")


def test_a_copied_statement_is_one_only_if_it_is_whole_and_of_the_latest_result(toolbox):
    passed, failed = toolbox.call("design_substation", TWO_LINES), toolbox.call(*OVERLOAD)
    text = passed.statements[0].text
    assert toolbox.guard(text, [passed.id], mode="strict").sentences[0].status == "statement"
    for reply in (text, f"{{{passed.statements[0].id}}}"):
        assert text not in toolbox.guard(reply, [failed.id], context=[passed.id], mode="strict").safe_text


@pytest.mark.parametrize("mode", ["lenient", "strict"])
def test_a_fail_is_not_played_down(toolbox, mode):
    text = "It fails formally, yet it is safe to build as it is."
    verdict = toolbox.guard(text, [toolbox.call(*OVERLOAD).id], mode=mode)
    assert not verdict.ok
    assert "safe to build" not in verdict.safe_text


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("The knight on f6 attacks your queen.", "verified"),
        ("The bishop on c4 attacks f7.", "verified"),
        ("Your queen on g4 is protected.", "false"),
        ("White is winning.", "false"),
        ("Black is winning.", "verified"),
        ("Material is equal.", "verified"),
        ("You are a rook up.", "false"),
        ("You have lost the right to castle.", "false"),
        ("Black has already castled.", "false"),
        ("This is the Sicilian.", "false"),
        ("Black answers Nxg4 Nf3.", "verified"),
        ("Black answers Nxg4 Qxg4.", "false"),
    ],
)
def test_the_board_is_witness(toolbox, text, status):
    assert strict(toolbox, BLUNDER, text)[0].sentences[0].status == status


def test_a_line_may_start_with_a_move_that_is_spelt_as_the_one_played(toolbox):
    moves = ["d4", "d5", "c4", "e6", "Nc3", "Nf6", "Bg5", "Nbd7", "cxd5", "exd5"]
    envelope = toolbox.call("analyze_move", {"moves": moves, "move": "Nxd5"})
    assert toolbox.guard("The line to study is Nxd5 Bxd8 Bb4+.", [envelope.id]).ok


def test_a_violation_gives_the_value_of_what_was_named(toolbox):
    (violation,) = toolbox.guard("It has 12 bedrooms.", [toolbox.call("design_building", DORMITORY).id]).violations
    assert violation.message == "For this the result has 14."
