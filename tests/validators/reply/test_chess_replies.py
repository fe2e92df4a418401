import pytest

from specs.errors import NotFound, TooLarge
from tests.samples import QUEEN


def judged(toolbox, text, lang="en"):
    return toolbox.guard(text, [toolbox.call("analyze_move", QUEEN | {"lang": lang}).id], lang=lang)


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Qg4 is a blunder: the knight on f6 takes your queen with Nxg4.", "en"),
        ("After 3.♕g4?? the f6 knight takes: 3...♞xg4.", "en"),
        ("Your queen went from d1 to g4, and Black's knight (f6) takes her.", "en"),
        ("Ход Фg4 — зевок: конь на f6 берёт ферзя, К:g4.", "ru"),
        ("Dg4 est une gaffe : le cavalier noir en f6 joue Cxg4.", "fr"),
    ],
)
def test_faithful_replies_are_accepted(toolbox, text, lang):
    verdict = judged(toolbox, text, lang)
    assert (verdict.violations, verdict.safe_text) == ((), text)


@pytest.mark.parametrize(
    ("text", "kind", "found"),
    [
        ("Try **Qz9** instead.", "invented_move", "Qz9"),
        ("🙈 Try O-O-O.", "invented_move", "O-O-O"),
        ("Black has Nxg4#.", "invented_move", "Nxg4#"),
        ("Qg4 gives check.", "invented_move", "Qg4 gives check"),
        ("Black plays Nxg4+.", "invented_move", "Nxg4+"),
        ("Look at z9.", "invented_square", "z9"),
        ("The bishop on f6 takes it.", "wrong_piece", "The bishop on f6 takes it"),
        ("The f6 bishop attacks it.", "wrong_piece", "The f6 bishop attacks it"),
        ("Your knight on f6 is strong.", "wrong_piece", "Your knight on f6 is strong"),
        ("Black has N\u0445g4.", "homoglyph", "N\u0445g4"),
        ("Black has N\u200bxg4.", "homoglyph", "N\u200bxg4"),
        ("Black has Nxg４.", "homoglyph", "Nxg４"),
        ("Your winning chances are 73%.", "invented_number", "73%"),
    ],
)
def test_a_false_claim_is_refused_with_its_span(toolbox, text, kind, found):
    verdict = judged(toolbox, text)
    [violation] = verdict.violations
    assert (violation.kind, violation.found, text[slice(*violation.span)]) == (kind, found, found)
    assert verdict.safe_text == toolbox.call("analyze_move", QUEEN).text


@pytest.mark.parametrize("text", ["Bxf7+ gives check.", "You played Bxf7, check!", "Before Bxf7, check the defenders."])
def test_a_check_may_be_told(toolbox, text):
    assert toolbox.guard(text, [toolbox.call("analyze_move", QUEEN | {"move": "Bxf7+"}).id]).ok


def test_the_message_gives_the_right_piece(toolbox):
    assert "black knight" in judged(toolbox, "The bishop on f6 takes it.").violations[0].message


def test_limits_and_unknown_results(toolbox):
    with pytest.raises(TooLarge):
        toolbox.guard("a" * 20_001)
    with pytest.raises(NotFound):
        toolbox.guard("Hello", ["r_none"])
