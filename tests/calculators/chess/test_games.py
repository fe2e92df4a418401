"""Reviews of whole games, and progress over several."""

import io
import json
from xml.etree import ElementTree

import chess.pgn
import pytest

from calculators.chess.games.accuracy import game_accuracy
from specs import InvalidInput, NeedsInput

MATED = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
QUEEN_LOST = "1. e4 e5 2. Bc4 Nf6 3. Qg4 Nxg4 4. Nf3 d6 0-1"
EVALUATED = "1. e4 {[%eval 0.2]} e5 {[%eval 0.9]} 2. Nf3 {[%eval -0.3]} Nc6 {[%eval #9]} 3. Bb5 {[%eval 12]} *"


def game(moves, white="Anya", black="Boris", date="2026.01.01"):
    return f'[White "{white}"]\n[Black "{black}"]\n[Date "{date}"]\n\n{moves}\n\n'


def review(toolbox, pgn, **more):
    return toolbox.call("review_game", {"pgn": pgn, "effort": "fast"} | more)


def labels(toolbox, envelope):
    return [move["label"] for move in json.loads(toolbox.artifact(envelope.id, "moves.json"))]


def test_a_key_moment_is_what_analyze_move_says_of_it(toolbox):
    (moment,) = [each for each in review(toolbox, QUEEN_LOST).result["key_moments"] if each["label"] == "blunder"]
    alone = toolbox.call("analyze_move", {"moves": "e4 e5 Bc4 Nf6", "move": "Qg4", "effort": "fast"}).result
    assert (moment["ply"], moment["san"], moment["motifs"][0]["motif"]) == (5, "Qg4", "hanging_piece")
    assert (moment["best_san"], moment["win_after_pct"]) == (
        alone["best_move"]["san"],
        alone["verdict"]["win_after_pct"],
    )


def test_the_files_evals_alone_decide(toolbox):
    envelope = review(toolbox, EVALUATED, evals="pgn")
    assert labels(toolbox, envelope) == ["good", "inaccuracy", "mistake", "blunder", "inaccuracy"]
    with pytest.raises(InvalidInput, match="no \\[%eval\\]"):
        review(toolbox, MATED, evals="pgn")


def test_accuracy_weighs_the_side_that_moved():
    chances = [50, 50, 90, 90, 90]
    assert game_accuracy(chances, chess.WHITE, chess.WHITE) == pytest.approx(100)
    assert game_accuracy(chances, chess.WHITE, chess.BLACK) < 30
    assert game_accuracy(chances, chess.BLACK, chess.BLACK) == pytest.approx(100)
    assert game_accuracy([50, 40], chess.WHITE, chess.BLACK) is None


@pytest.mark.parametrize(
    "pgn",
    [
        "1. e4 *",
        '[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 60"]\n\n60. Qf7 1/2-1/2',
        '[FEN "7k/8/8/8/8/8/2r5/K6N b - - 0 9"]\n\n9... Rb2 10. Kxb2 Kg7 11. Ng3 *',
        '[Variant "Chess960"]\n[FEN "bqnb1rkr/pppppppp/5n2/8/8/5N2/PPPPPPPP/BQNB1RKR w HFhf - 0 1"]'
        "\n\n1. Re1 Re8 2. O-O O-O *",
        game(MATED, white='A \\"<b>\\" & Co'),
    ],
    ids=["one ply", "stalemate", "played on when drawn", "chess960", "odd names"],
)
def test_the_annotated_game_reads_back_and_the_graph_is_xml(toolbox, pgn):
    envelope = review(toolbox, pgn, lang="ru")
    annotated = toolbox.artifact(envelope.id, "annotated.pgn").decode()
    theirs = chess.pgn.read_game(io.StringIO(annotated))
    assert (theirs.errors, len(list(theirs.mainline()))) == ([], envelope.result["plies"])
    assert labels(toolbox, review(toolbox, annotated)) == labels(toolbox, envelope)
    assert ElementTree.fromstring(toolbox.artifact(envelope.id, "graph.svg")).find(".//{*}b") is None


def test_a_blunder_is_marked_with_its_better_line(toolbox):
    annotated = toolbox.artifact(review(toolbox, MATED).id, "annotated.pgn").decode()
    node = list(chess.pgn.read_game(io.StringIO(annotated)).mainline())[5]
    assert (node.nags, node.eval().white().mate(), len(node.parent.variations)) == ({4}, 1, 2)


def test_one_of_several_games_must_be_chosen(toolbox):
    upload = toolbox.add_file("club.pgn", (game(MATED) + game(QUEEN_LOST, "Vera")).encode("utf-16"))
    with pytest.raises(NeedsInput, match=r"2\. Vera - Boris"):
        toolbox.call("review_game", {"file": upload})
    assert toolbox.call("review_game", {"file": upload, "game": 2, "effort": "fast"}).result["white"]["name"] == "Vera"
    with pytest.raises(InvalidInput, match="no game 3"):
        toolbox.call("review_game", {"file": upload, "game": 3})


@pytest.mark.parametrize(
    ("reply", "ok"),
    [
        ("3...Nf6 was a blunder: it allows Qxf7#.", True),
        ("Black made 1 blunder, and White mated.", True),
        ("You played Nf6, and the queen on f7 checkmates your king on e8.", True),
        ("White made 1 blunder.", False),
        ("Boris made 3 blunders.", False),
        ("1.e4 was a blunder.", False),
        ("Nf6 was a good move.", False),
        ("The best move was Ke7.", False),
        ("Anya's accuracy was {black}%.", False),
        ("Black's accuracy was {black}%.", True),
        ("White won with a skewer.", False),
    ],
)
def test_the_guard_holds_a_reply_to_the_game(toolbox, reply, ok):
    envelope = review(toolbox, game(MATED))
    verdict = toolbox.guard(reply.format(black=envelope.result["black"]["accuracy_pct"]), [envelope.id])
    assert verdict.ok is ok, verdict.violations


SEASON = "".join(
    [
        *(
            game(f"1. e4 e5 2. Nf3 Nc6 3. {move} *", date=f"2026.03.0{day}")
            for day, move in enumerate(("Bb5", "Bc4", "d4"), 1)
        ),
        game("*"),
        game(MATED, "Vera", "Gleb"),
        game(QUEEN_LOST),
        game(MATED, "Boris", "ANYA", "2026.01.02"),
        game(QUEEN_LOST, black="Vera", date="2026.01.03"),
    ]
)


def test_progress_finds_the_habit_the_trend_and_drills(toolbox):
    envelope = toolbox.call("track_progress", {"file": toolbox.add_file("all.pgn", SEASON.encode()), "player": "anya"})
    result = envelope.result
    assert (result["games"], result["direction"], result["train_next"][0]) == (6, "improving", "hanging_piece")
    assert {skill["motif"]: skill["fell_for"] for skill in result["skills"]}["mate_in_1"] == 1
    assert [point["date"] for point in result["trend"]] == sorted(point["date"] for point in result["trend"])
    assert len({drill["fen"] for drill in result["drills"]}) == len(result["drills"]) >= 2
    assert all(chess.Board(drill["fen"]).parse_san(drill["best_san"]) for drill in result["drills"])
    assert ElementTree.fromstring(toolbox.artifact(envelope.id, "progress.svg")).find("{*}polyline") is not None


def test_progress_asks_who_is_meant_and_says_its_limit(toolbox):
    with pytest.raises(NeedsInput, match="Boris"):
        toolbox.call("track_progress", {"pgn": SEASON, "player": "Petya"})
    with pytest.raises(InvalidInput, match="limit is 100"):
        toolbox.call("track_progress", {"pgn": game(MATED) * 101, "player": "Anya"})
    assert (
        toolbox.call("track_progress", {"pgn": SEASON, "player": "Anya", "last": 2}).result["player"]["blunders"] == 0
    )


@pytest.mark.parametrize("lang", ["en", "ru", "fr"])
def test_their_own_text_passes_the_guard(toolbox, lang):
    envelopes = [review(toolbox, pgn, lang=lang) for pgn in (game(MATED), QUEEN_LOST, "1. e4 *")]
    envelopes.append(review(toolbox, EVALUATED, evals="pgn", lang=lang))
    envelopes.append(toolbox.call("track_progress", {"pgn": SEASON, "player": "Anya", "lang": lang}))
    for envelope in envelopes:
        assert toolbox.guard(envelope.text, [envelope.id]).violations == (), envelope.text


def test_a_review_and_a_drill_give_the_reason_that_analyze_move_gives(toolbox):
    (moment,) = [each for each in review(toolbox, game(MATED)).result["key_moments"] if each["san"] == "Nf6"]
    assert moment["reasons"][0]["kind"] == "ignored_threat"
    progress = toolbox.call("track_progress", {"pgn": game(QUEEN_LOST), "player": "Anya"}).result
    assert (progress["drills"][0]["motif"], progress["drills"][0]["reason"]) == ("hanging_piece", "hanging_piece")


def test_the_overall_accuracy_lies_between_those_of_the_phases(toolbox):
    opera = (
        "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 "
        "10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 *"
    )
    pgn = game(opera, white="Boris", black="Anya") + game(QUEEN_LOST)
    result = toolbox.call("track_progress", {"pgn": pgn, "player": "Anya"}).result
    phases = [pct for pct in result["phases"].values() if pct is not None]
    assert len(phases) > 1
    assert min(phases) <= result["player"]["accuracy_pct"] <= max(phases)
