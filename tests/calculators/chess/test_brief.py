import time
from dataclasses import replace

import pytest

from calculators.chess.analysis import normalize
from calculators.chess.talk.brief import read_brief, trace
from specs.brief import Attachment
from specs.chess import AnalyzeMoveRequest
from specs.errors import NeedsInput
from validators.anchor.briefs import brief_of

GAME = "1.e4 e5 2.Bc4 Nf6"
BEFORE = ["e2e4", "e7e5", "f1c4", "g8f6"]
FEN = "rnbqkb1r/pppp1ppp/5n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3"
ASKED = f"After {GAME} I played Qg4. How was it?"
BOTH_WAYS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def talk(*texts):
    *earlier, last = map(brief_of, texts)
    return replace(last, earlier=earlier)


def traced(brief, **request):
    try:
        trace(normalize(AnalyzeMoveRequest(**request)), brief)
    except NeedsInput:
        return False
    return True


@pytest.mark.parametrize(
    "texts",
    [
        [ASKED],
        [f"{GAME} 3.Qg4"],
        ["e2e4 e7e5 f1c4 g8f6 d1g4"],
        ["1. e4 e5 2. ♗c4 ♞f6 3. ♕g4?? 0-1"],
        ["Après 1.e4 e5 2.Fc4 Cf6 j'ai joué Dg4 et il a répondu Cxg4."],
        ["Après 1.e4 e5 2.Fc4 Cf6 j'ai joué la dame en g4 au lieu de Cc3."],
        ["После 1.е4 е5 2.Сс4 Кf6 я сыграл Фg4, а конь на f6 её съел"],
        ["После 1.e4 e5 2.Сc4 Кf6 я пошёл ферзём на g4"],
        [f"After {GAME} I moved my queen to g4, missing the knight on f6."],
        [f"After {GAME} I played Qg4 and he answered Nxg4."],
        [f"After {GAME} I played Qg4 instead of Nc3."],
        [f"After {GAME}, Qg4?"],
        [f"After {GAME} I played Qg4 and lost my queen to Nxg4"],
        [f"Was Qg4 good after {GAME}?"],
        [f"{GAME} 3.Qg4 Nxg4 4.d3. Was Qg4 bad?"],
        ["I played e4, he played e5, I played Bc4, my opponent played Nf6 and I played Qg4"],
        ["1.e4 e5", "Then 2.Bc4 Nf6", "Thanks", "I played Qg4"],
        [f"{GAME} 3.Nc3", "What about Qg4 instead?"],
        [f"After {GAME} I played Nc3 and he answered c6", "What about Qg4 instead?"],
        [f"After {GAME} I played Qg5", "Sorry, I meant Qg4"],
        ["I played Qg4", GAME],
        [f"After {GAME} should I play Nf3 or Qg4?"],
        ["После 1.e4 e5 2.Сc4 Кf6 что лучше, Кf3 или Фg4?"],
        [f"I'm white. {GAME} 3.Qg4 Nxg4 Was my last move good?"],
        [f"{GAME} 3.Qg4 Nxg4. How was White's last move?"],
        ["Я играл белыми: 1.e4 e5 2.Сc4 Кf6 3.Фg4 К:g4. Хорош ли мой последний ход?"],
        [ASKED, "Why?"],
        [ASKED, "Это хороший ход?"],
    ],
)
def test_the_move_asked_about_is_read_and_traces(texts):
    reading = read_brief(brief := talk(*texts))
    assert (reading.values, reading.unread, reading.questions) == ({"moves": BEFORE, "move": "d1g4"}, [], ())
    assert traced(brief, **reading.values)
    assert traced(brief, fen=FEN, move="Qg4")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (f"{FEN} Qg4", {"fen": FEN, "move": "d1g4"}),
        (f"Is 3.Qg4 good in {FEN}?", {"fen": FEN, "move": "d1g4"}),
        (f"{FEN} bishop takes pawn on f7", {"fen": FEN, "move": "c4f7"}),
        (f"{BOTH_WAYS} I castled long", {"fen": BOTH_WAYS, "move": "e1c1"}),
        (f"After {GAME} 3.Nf3 Bc5 I castled", {"moves": [*BEFORE, "g1f3", "f8c5"], "move": "e1g1"}),
        ("Is h4 a good first move?", {"move": "h2h4"}),
    ],
)
def test_fens_and_moves_in_words(text, values):
    reading = read_brief(talk(text))
    assert (reading.values, reading.unread) == (values, [])


@pytest.mark.parametrize(
    ("texts", "named"),
    [
        ([f"After {GAME} I played Qg5"], "Qg5"),
        ([f"After {GAME} I played Bc4"], "Bc4"),
        (["1.e4 e5 2.Bc5 Nf6 3.Qg4"], "Bc5"),
        (["1.e4 e5 2.Bc5 Nf6", "I played Qg4"], "Qg4"),
        ([f"{GAME} 3.Qg9"], "Qg9"),
        (["1.e4 e5 3.Qg4"], "Qg4"),
        (["1.e4 e5 2.Nc3 Nc6 3.Ne2"], "Ne2 can be more"),
        ([f"{BOTH_WAYS} I castled"], "castled"),
        ([ASKED, "Then I played Nc3"], "Nc3"),
        (["Я сыграл Кf3"], "позиции сделан ход Кf3"),
        (["8/8/8/8/8/8/8/8 w - - 0 1 e4"], "FEN"),
        ([f"What should I play after {GAME}?"], "Which move"),
        ([ASKED, "Hello, how are you?"], "position"),
        ([f"{GAME} 3.Qg4 Nxg4. Was my second move good?"], "Which move"),
        ([f"{GAME} 3.Qg4. Was move 2 good?"], "Which move"),
        ([f"{GAME} Is my bishop on c4 in danger?"], "Which move"),
    ],
)
def test_what_is_not_certain_is_asked(texts, named):
    reading = read_brief(talk(*texts))
    assert reading.values == {}
    assert named in reading.questions[0]


def test_a_model_may_not_drop_alter_or_invent_moves():
    brief = talk(ASKED)
    assert not traced(brief, moves="e4 e5", move="Qg4")
    assert not traced(brief, moves="e4 e5 Bc4 Nc6", move="Qg4")
    assert not traced(brief, moves=GAME, move="Qh5")
    assert not traced(talk("I played Nf3. Was it good?"), move="Nf3")


def test_a_results_lines_are_established(toolbox):
    envelope = toolbox.call("analyze_move", {"moves": GAME, "move": "Qg4", "effort": "fast"})
    brief = replace(brief_of("And the best move?"), earlier=[replace(brief_of("Look."), results=[envelope])])
    assert traced(brief, fen=FEN, move=envelope.result["best_move"]["uci"])
    assert traced(brief, fen=envelope.result["fen_after"], move="Nxg4")
    assert not traced(brief, fen=FEN, move="h4")


def test_an_attached_game_is_read_without_its_comments_and_variations():
    pgn = '[Event "B2 cup"]\n\n1. e4 {not d4} e5 (1... c5 (1... e6) 2. Nf3) 2. Bc4 $1 Nf6 3. Qg4 0-1'
    brief = replace(brief_of("How was my move?"), files=[Attachment("f", "game.pgn", pgn.encode)])
    assert read_brief(brief).values == {"moves": BEFORE, "move": "d1g4"}


def test_other_numbers_are_left_unread():
    assert [word.value for word in read_brief(talk(f"{GAME} 3.Qg4. Do I lose 2 pawns?")).unread] == [2]


@pytest.mark.parametrize("filler", ["We talked for 5 hours. ", "Nf3 Nf6 Ng1 Ng8 ", "or Qh5 and e6, ", "1.e4 e5 "])
def test_a_long_conversation_is_followed_quickly(filler):
    brief = replace(brief_of(ASKED), earlier=[brief_of(filler * (20_000 // len(filler)))] * 50)
    started = time.process_time()
    assert read_brief(brief).values["move"] == "d1g4"
    assert time.process_time() - started < 3
