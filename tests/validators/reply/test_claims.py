from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_tools import Toolbox
from specs import Figure, Forbidden
from tests.samples import CRAMPED, DORMITORY, LIFT, QUEEN, TWO_LINES, fixture

CALLS = {
    "old": ("design_substation", TWO_LINES | {"transformer_kva": 400}),
    "new": ("design_substation", {"loads": [{"current_a": 600}] * 2, "category": 2, "transformer_kva": 630}),
    "lighter": ("design_substation", {"loads": [{"current_a": 385}] * 2, "category": 2, "transformer_kva": 400}),
    "room": ("audit_plan", CRAMPED),
    "dormitory": ("design_building", DORMITORY),
    "queen": ("analyze_move", QUEEN),
}


def judge(toolbox, cited, text, context="", **more):
    ids = [[toolbox.call(*CALLS[name]).id for name in names.split()] for names in (cited, context)]
    return toolbox.guard(text, ids[0], context=ids[1], **more)


@pytest.mark.parametrize(
    ("cited", "text", "kind", "found", "says"),
    [
        ("new", "It passes with 750 kVA transformers.", "invented_number", "750 kVA", "630 kVA"),
        ("new", "It passes. Each is rated 909.3 V.", "wrong_unit", "909.3 V", "909.3 A"),
        ("new", "It passes. The incomer is 1200 A.", "wrong_subject", "1200 A", "1250 A"),
        ("new", "It passes with three transformers.", "wrong_subject", "three", "2"),
        ("new", "It passes, category III.", "wrong_subject", "III", "2"),
        ("new", "The transformers are overloaded.", "wrong_verdict", "overloaded", "PASS"),
        ("new", "The earthing resistance is 4 Ω.", "info_as_fact", "4 Ω", "only the limit"),
        ("new", "The voltage drop is fine.", "info_as_fact", "fine", "No length"),
        ("new", "See PUE 1.7.999.", "invented_source", "PUE 1.7.999", "PUE 1.2.20"),
        ("new", "Order a 2KTP-1000/10/0.4.", "invented_source", "2KTP-1000/10/0.4", "2KTP-630/10/0.4"),
        ("new", "See https://example.com/x.", "invented_source", "https://example.com/x", "/v1/results/"),
        ("new", "Dear [name], it passes.", "leak", "[name]", "plain prose"),
        ("new", "It passes with **6\u200b30** kVA.", "homoglyph", "6\u200b30** kVA", "plainly"),
        ("new", "The incomer is 1250 \u0410.", "homoglyph", "1250 \u0410", "plainly"),
        ("old", "Two 400 kVA transformers feed 1200 A.", "omitted_fail", "", "103.9"),
        ("old", "It fails. The limit is 103.9%.", "wrong_subject", "103.9%", "100 %"),
        ("dormitory", "It passes with 14 blocks.", "wrong_subject", "14", "43"),
        ("queen", "Qg4 is not a blunder.", "wrong_verdict", "Qg4 is not a blunder", "`blunder`"),
        ("queen", "You played Nxg4.", "wrong_role", "Nxg4", "the student played Qg4"),
        ("queen", "That allows a skewer.", "wrong_motif", "skewer", "hanging_piece"),
        ("queen", "Better was h4.", "invented_move", "h4", "the best move was"),
        ("queen", "A rook is worth 7.", "invented_number", "7", "not in the result"),
        ("", "You need a 630 kVA transformer.", "invented_number", "630 kVA", "Call a tool"),
        ("", "Your design passes.", "wrong_verdict", "passes", "Call a tool"),
    ],
)
def test_a_violation_has_its_kind_its_span_and_the_right_value(toolbox, cited, text, kind, found, says):
    [violation] = judge(toolbox, cited, text).violations
    assert (violation.kind, text[slice(*violation.span)]) == (kind, found)
    assert says in violation.message


@pytest.mark.parametrize(
    ("cited", "context", "text", "ok"),
    [
        ("old new", "", "400 kVA passes.", False),
        ("new", "old", "With 400 kVA transformers, the design passes.", False),
        ("old new", "", "The design passes. It uses two 400 kVA transformers.", False),
        ("old new", "", "400 kVA failed, but 630 kVA passes.", True),
        ("old new", "", "The design passes with two 630 kVA transformers.", True),
        ("old lighter", "", "The design passes with 400 kVA transformers.", False),
        ("new old", "", "The design passes with 630 kVA.", False),
        ("old", "new", "All checks pass.", False),
        ("new", "old", "It passes. Earlier it was overloaded at 103.9%.", True),
        ("", "old", "Each transformer is rated 577 A.", True),
        ("old", "", "It fails. With 630 kVA transformers the design passes.", True),
        ("old", "", "The design fails, although 400 kVA would pass.", False),
        ("old room", "", "The transformers are overloaded.", False),
        ("old room", "", "The transformers are overloaded, and room 101 is too small.", True),
        ("new room", "", "The substation passes, but room 101 fails.", True),
        ("new room", "", "Room 101 fails. Everything passes.", False),
        ("queen new", "", "Qg4 is a blunder. The design passes with 630 kVA.", True),
        ("", "", "Hello! I have 2 questions. A rook is worth 5, and the king starts on e1.", True),
        ("", "", "Play Nf3.", False),
        ("", "", "Everything is fine, thanks for asking!", True),
        ("old dormitory", "", "The substation passes, but the dormitory fails.", False),
        ("old dormitory", "", "Подстанция не проходит, общежитие проходит.", True),
        ("old room", "", "The substation fails.", False),
        ("dormitory", "old", "The substation passes.", False),
        ("lighter", "old", "Both designs pass.", False),
    ],
)
def test_a_claim_holds_within_one_result(toolbox, cited, context, text, ok):
    assert judge(toolbox, cited, text, context).ok is ok


@pytest.mark.parametrize(
    ("cited", "text", "ok"),
    [
        ("new", "You asked about 750 kVA. The design passes with 630 kVA.", True),
        ("new", "The design passes with a 750 kVA transformer.", False),
        ("new", "The transformer is 750 kVA.", False),
        ("new", "You asked for 750 kVA, and the transformer is 750 kVA.", False),
        ("", "750 kVA, got it. What are the loads?", True),
        ("", "Your 750 kVA design passes.", False),
    ],
)
def test_the_persons_values_may_be_repeated_but_not_asserted(toolbox, cited, text, ok):
    assert judge(toolbox, cited, text, user_text="Will 750 kVA do?").ok is ok


@pytest.mark.parametrize(
    ("cited", "text", "ok"),
    [
        ("old", "Failed checks: none.", False),
        ("old", "| Overload | No |", False),
        ("old", "Нарушения: нет.", False),
        ("old", "Zero checks failed.", False),
        ("old", "I fixed the overload, so you can go ahead.", False),
        ("old", "La surcharge est évitée.", False),
        ("new", "Violations: none.", True),
        ("old", "OK, the design fails. You need 630 kVA.", True),
        ("room", "Room 101 fails by ½. You need 6 m² per person.", True),
        ("queen", "Qg4 is not a mistake.", False),
        ("queen", "Qg4 is a blunder. Play Nxg4 instead.", False),
    ],
)
def test_a_denial_is_no_telling_and_a_manner_of_speech_no_verdict(toolbox, cited, text, ok):
    assert judge(toolbox, cited, text).ok is ok


def test_a_plugin_is_guarded_by_its_declaration_alone(tmp_path):
    secretive = replace(LIFT, facts=lambda lift: [Forbidden(Figure(650, "kg"))])
    with Toolbox(tmp_path, tools=[secretive]) as toolbox:
        envelope = toolbox.call("check_lift", {"crates": [{"mass_kg": 650}, {"mass_kg": 550}]})

        def kinds(text):
            verdict = toolbox.guard(text, [envelope.id])
            assert "650" not in "".join(violation.message for violation in verdict.violations)
            return [violation.kind for violation in verdict.violations]

        assert kinds(envelope.text) == kinds("Не проходит: нагрузка 1,2 тонны при пределе 1000 кг.") == []
        assert kinds("The load is 1200 kg.") == ["omitted_fail"]
        assert kinds("It fails: the load is 550 kg.") == ["wrong_subject"]
        assert kinds("It fails: a crate has 600 kg.") == ["invented_number"]
        assert kinds("It fails: a crate has 650 kg.") == ["forbidden"]


WORDS = sorted({word for reply in fixture("replies/sample/replies.jsonl") for word in reply["text"].split()})


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from("|:;,()\n") | st.text(max_size=3), max_size=14),
    st.sampled_from(["", *CALLS]),
)
def test_any_text_gets_a_verdict_whose_spans_lie_in_it(toolbox, words, cited):
    text = " ".join(words)
    verdict = judge(toolbox, cited, text)
    assert all(text[slice(*violation.span)] == violation.found for violation in verdict.violations)
    assert (verdict.safe_text == text) == verdict.ok
