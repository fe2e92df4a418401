"""What is said of a whole game and of a player's progress."""

import pytest

from specs.contract import LANGS
from tests.calculators.chess.test_games import MATED, QUEEN_LOST, game, review

TRAP = game("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1")
DECLINE = "".join(
    game(moves, black="Max_2010 Jr.", date=f"2026.03.1{day}")
    for day, moves in enumerate(["1. e4 e5 2. Nf3 Nc6 *"] * 3 + [QUEEN_LOST] * 3)
)

FALSE_OF_TRAP = """
White won the game. | The game was a draw. | White checkmated Black. | Black was checkmated. | Anya beat Boris.
Boris lost. | The winner was White. | Black did not win. | It ended 1-0. | White blundered but won.
Белые выиграли. | Победили белые. | Аня поставила мат. | Партия закончилась вничью. | Победа белых.
Les Blancs ont gagné. | La partie est nulle. | Les Noirs ont perdu la partie. | Victoire des Blancs.
White made no blunders. | White made one blunder. | Anya played perfectly, with no mistakes. | Black blundered.
Anya made no mistakes. | White never blundered. | Boris blundered with Nxf7. | Nxf7 was Boris's blunder.
Boris played Nxf7. | White was more accurate than Black. | White made fewer blunders than Black.
У белых не было зевков. | Аня сыграла без ошибок. | Белые играли точнее чёрных. | Борис зевнул ходом Кxf7.
Les Blancs n'ont fait aucune gaffe. | Anya a fait une seule gaffe. | Les Blancs ont été plus précis que les Noirs.
9.Nxf7 was a blunder. | 5...Nxf7 was a blunder. | Nxf7 on move 4 was a blunder. | 9.Кxf7 — зевок.
"""
TRUE_OF_TRAP = """
Black won the game. | Boris checkmated Anya. | White was checkmated. | White lost. | White won a pawn. | It ended 0-1.
White did not win. | White could have won. | Did White win? | White blundered and lost. | Black won by checkmate.
Чёрные выиграли. | Белые выиграли пешку. | Белым поставили мат. | Борис обыграл Аню. | Аня проиграла Борису.
Les Noirs ont gagné. | Les Blancs ont gagné un pion. | Les Blancs ont été matés. | Les Blancs n'ont pas gagné.
Black made no blunders. | Boris made one inaccuracy. | White made three blunders. | Anya blundered with Nxf7.
Black punished White's blunder. | White made no mistakes in the first moves. | Black was more accurate than White.
White made no mistakes but three blunders. | Black made no blunders and won. | Black won with no blunders.
Чёрные использовали ошибку белых. | У чёрных не было зевков. | Les Noirs ont profité de la gaffe des Blancs.
5.Nxf7 was a blunder, and 5.Bxf7+ was better. | 7.Be2 allows 7...Nf3#. | Nxf7 on move 5 was a blunder.
"""


def replies(table):
    return [reply for line in table.strip().splitlines() for reply in line.split(" | ")]


def progress(toolbox, **more):
    return toolbox.call("track_progress", {"pgn": DECLINE, "player": "Anya"} | more)


def test_a_false_summary_of_a_game_is_refused(toolbox):
    cited = [review(toolbox, TRAP).id]
    assert [reply for reply in replies(FALSE_OF_TRAP) if toolbox.guard(reply, cited).ok] == []


def test_a_true_summary_of_a_game_passes(toolbox):
    cited = [review(toolbox, TRAP).id]
    assert {reply: found for reply in replies(TRUE_OF_TRAP) if (found := toolbox.guard(reply, cited).violations)} == {}


def test_a_claim_may_hold_in_either_game(toolbox):
    cited = [review(toolbox, pgn).id for pgn in (TRAP, game(MATED))]
    assert [toolbox.guard(reply, cited).ok for reply in ("White won.", "It was a draw.")] == [True, False]


@pytest.mark.parametrize(
    ("reply", "if_declining", "if_unknown"),
    [
        ("Anya is improving.", False, False),
        ("Аня прогрессирует, точность растёт.", False, False),
        ("Anya fait des progrès.", False, False),
        ("Her accuracy is stable.", False, False),
        ("Her accuracy is falling.", True, False),
        ("Sa précision baisse.", True, False),
        ("Anya ne progresse pas.", True, True),
        ("Keep improving!", True, True),
        ("Practise skewers next.", False, False),
        ("Потренируй связки.", False, False),
        ("Entraîne-toi sur les enfilades.", False, False),
        ("Practise spotting hanging pieces.", True, True),
        ("Anya made no blunders.", False, False),
    ],
)
def test_a_reply_is_held_to_the_trend_and_the_motifs(toolbox, reply, if_declining, if_unknown):
    cited = (progress(toolbox), progress(toolbox, last=2))
    assert [toolbox.guard(reply, [envelope.id]).ok for envelope in cited] == [if_declining, if_unknown]


@pytest.mark.parametrize("lang", LANGS)
def test_a_drill_names_the_opponent_and_the_date(toolbox, lang):
    envelope = progress(toolbox, lang=lang)
    assert "Max_2010 Jr., 2026-03-13)" in envelope.text
    assert toolbox.guard(envelope.text, [envelope.id]).violations == ()


def test_key_moments_keep_the_mate_and_miss_nothing_that_was_taken(toolbox):
    moments = {one["san"]: one for one in review(toolbox, TRAP).result["key_moments"] if one["color"] == "white"}
    assert list(moments) == ["Nxe5", "Nxf7", "Be2"]
    assert "hanging_piece" not in [pattern["motif"] for pattern in moments["Nxf7"]["missed"]]
