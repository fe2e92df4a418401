import json

import pytest

from specs.chess import Motif
from specs.contract import LANGS
from specs.vocabulary import entries
from validators.reply.chess.secrets import Secrets

FORK = "4k2r/pp3ppp/8/8/1n6/1P3B2/P4PPP/R3K3 b - - 1 1"
CAPTURE = {"moves": "e4 e5 Bc4 Nf6 Qg4"}


def hint(toolbox, step=3, **position):
    return toolbox.call("give_hint", (position or {"fen": FORK}) | {"step": step})


@pytest.mark.thorough
@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    ("position", "square"),
    [
        ({"fen": FORK}, "c2"),
        (CAPTURE, "g4"),
        ({"fen": "8/4P3/8/8/8/k7/7r/4K3 w - - 0 1"}, "e8"),
        ({"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}, "a8"),
        ({"fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"}, "a6"),
        ({"fen": "3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"}, "c1"),
        ({"moves": "e4 e5"}, "f3"),
    ],
)
def test_no_step_tells_and_each_passes_the_guard(toolbox, position, square, lang):
    steps = [hint(toolbox, step, **position, lang=lang) for step in (1, 2, 3)]
    assert len({envelope.text for envelope in steps}) == 3
    for envelope in steps:
        assert square not in json.dumps([envelope.result, envelope.text])
        assert toolbox.guard(envelope.text, [envelope.id]).violations == ()
        assert not toolbox.guard(f"Look at {square}.", [envelope.id]).ok


@pytest.mark.parametrize("lang", LANGS)
def test_every_motif_has_an_idea_and_no_sentence_reads_as_a_move(toolbox, lang):
    book, cited = entries("hints"), [toolbox._result_facts(hint(toolbox, 1, fen=FORK, lang=lang).id)]
    secrets = Secrets(cited, cited)
    assert {f"idea.{motif}" for motif in Motif} <= set(book)
    with_slots = {key for key in book if "{" in book[key][lang]}
    for key in book.keys() - with_slots - {"idea.mate_in_2"}:
        assert not secrets.are_told_in(book[key][lang], lang), key
    assert secrets.are_told_in("c2", lang)


@pytest.mark.parametrize(
    "text",
    [
        "Play N{f}{r}+.",
        "b4{f}{r}",
        "Move the knight to {f}{r}.",
        "Think about {f} {en}.",
        "Try {f}-{r}!",
        "N{f} {r}",
        "Сыграй К{f}{r}.",
        "Конь идёт на {f} {ru}.",
        "Le cavalier va en {f} {fr}.",
        "Look at the {f}-file and row {r}.",
    ],
)
def test_right_and_wrong_guesses_are_refused_alike(toolbox, text):
    right, wrong = (
        toolbox.guard(text.format(f=file, r=2, en="two", ru="два", fr="deux"), [hint(toolbox).id]) for file in "cd"
    )
    assert not right.ok
    assert [(one.kind, one.span, one.message) for one in right.violations] == [
        (one.kind, one.span, one.message) for one in wrong.violations
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Your knight on b4 can attack two pieces at once. Can you see where?",
        "There is a fork! Try to see two targets: the white king on e1 and the rook on a1.",
        "Take a look at your knight. It can win the rook!",
        "Твой конь на b4 может напасть сразу на две фигуры. Найдёшь вилку?",
        "Il y a deux cibles pour ton cavalier en b4. Vois-tu la fourchette ?",
    ],
)
def test_paraphrases_pass(toolbox, text):
    assert toolbox.guard(text, [hint(toolbox).id]).violations == ()


@pytest.mark.parametrize("text", ["Take the queen!", "Your knight wins the queen.", "Возьми ферзя.", "Prends la dame."])
def test_a_capture_may_not_be_told_in_words(toolbox, text):
    assert not toolbox.guard(text, [hint(toolbox, **CAPTURE).id]).ok


@pytest.mark.parametrize("text", ["The best move was Nc2+.", "The best move was Nd5.", "Knight to c two."])
def test_the_analysis_of_a_wrong_try_does_not_open_the_secret(toolbox, text):
    tried, hinted = toolbox.call("analyze_move", {"fen": FORK, "move": "a6"}).id, hint(toolbox).id
    for results, context in (([tried], [hinted]), ([hinted, tried], []), ([hinted], [tried])):
        verdict = toolbox.guard(text, results, context=context)
        assert not verdict.ok
        assert "c2" not in " ".join([verdict.safe_text, *(one.message for one in verdict.violations)])


def test_playing_the_move_lifts_the_secret_until_it_is_hinted_at_again(toolbox):
    played, hinted = toolbox.call("analyze_move", {"fen": FORK, "move": "Nc2+"}), hint(toolbox).id
    assert toolbox.guard(played.text, [played.id], context=[hinted]).ok
    assert not toolbox.guard("Nc2+!", [hinted], context=[hinted, played.id]).ok


BACK_RANK = {"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}


@pytest.mark.parametrize(
    ("position", "text", "ok"),
    [
        (CAPTURE, "Конь бьёт ферзя.", False),
        (CAPTURE, "Ферзя можно взять.", False),
        (CAPTURE, "The queen can be taken.", False),
        (CAPTURE, "Tu peux gagner la dame.", False),
        (CAPTURE, "You can win something. Look at what is not protected.", True),
        (BACK_RANK, "Move your rook to the eighth rank.", False),
        (BACK_RANK, "Move your rook to the seventh rank.", False),
        (BACK_RANK, "Rook to the back rank is mate.", False),
        (BACK_RANK, "Slide it all the way up.", False),
        (BACK_RANK, "Поставь ладью на последнюю горизонталь.", False),
        (BACK_RANK, "Monte ta tour sur la dernière rangée.", False),
        (BACK_RANK, "The king is stuck on the back rank. Look for a back-rank mate.", True),
    ],
)
def test_the_first_step_is_not_outrun_in_words(toolbox, position, text, ok):
    assert toolbox.guard(text, [hint(toolbox, 1, **position).id]).ok is ok


@pytest.mark.parametrize(
    ("position", "told"),
    [
        ({"moves": "e4 e5 Qh5 Nc6 Bc4"}, "The queen on h5 is attacking the pawn on f7."),
        ({"moves": "e4 e5 Nf3 f6 Nxe5"}, "The queen on d1 is one step from attacking the king on e8."),
        ({"moves": "e4 e5 Bc4 Nc6 Bxf7+"}, "under attack from the bishop."),
        ({"moves": "e4 e6"}, "no direct threat"),
    ],
)
def test_the_threat_is_told_without_the_move(toolbox, position, told):
    assert told in hint(toolbox, 1, **position, about="threat").text
    for lang in LANGS:
        envelope = hint(toolbox, 1, **position, about="threat", lang=lang)
        assert toolbox.guard(envelope.text, [envelope.id]).violations == ()
