import pytest

from tests.samples import QUEEN, fixture

TACTICS = {case["id"]: case for case in fixture("tactics.json")}
FORKABLE = "4k2r/pp3ppp/8/8/1n6/1P3B2/P4PPP/R3K3 b - - 1 1"


def analyze(toolbox, case, **more):
    return toolbox.call("analyze_move", {"fen": TACTICS[case]["fen"], "move": TACTICS[case]["move"]} | more)


def motifs(envelope, field="tactics_against_student"):
    return {tactic["motif"] for tactic in envelope.result[field]}


@pytest.mark.parametrize("case", TACTICS)
def test_tactic(toolbox, case):
    found = motifs(analyze(toolbox, case))
    assert set(TACTICS[case]["expect_motifs"]) <= found
    assert not set(TACTICS[case]["forbid_motifs"]) & found


@pytest.mark.parametrize(
    ("lang", "fact"),
    [
        ("en", "the queen on g4 is attacked by the knight on f6 and unprotected"),
        ("ru", "ферзь на g4 стоит под ударом коня на f6 и без защиты"),
        ("fr", "le cavalier en f6 attaque la dame en g4, qui est sans protection"),
    ],
)
def test_a_hung_queen(toolbox, lang, fact):
    envelope = toolbox.call("analyze_move", QUEEN | {"lang": lang})
    [tactic] = envelope.result["tactics_against_student"]
    assert (envelope.status, envelope.result["verdict"]["label"]) == ("INFO", "blunder")
    assert (tactic["fact"], tactic["squares"], tactic["move_san"], tactic["gain_pawns"]) == (
        fact,
        ["g4", "f6"],
        "Nxg4",
        9,
    )
    assert fact in envelope.text


@pytest.mark.parametrize(
    ("case", "says"),
    [
        ("hang_defended_cheaper_attacker", "a cheaper piece, the pawn on e6"),
        ("hang_defender_pinned", "the pawn on e3 may not take back"),
        ("hang_xray_attacker", "not protected well enough"),
        ("hang_en_passant_pawn", "the pawn on a4 en passant"),
        ("fork_knight_king_rook", "the knight on c2 forks the king on e1 and the rook on a1"),
        ("pin_queen_by_reply", "the bishop on b4 pins the queen on d2 to the king on e1"),
        ("mate_not_in_one_but_two", "mate in 2 moves"),
        ("none_student_stalemates", "stalemate"),
    ],
)
def test_the_text_gives_the_true_reason(toolbox, case, says):
    assert says in analyze(toolbox, case).text


def test_a_fork_counts_the_exchange(toolbox):
    [fork] = [
        t for t in analyze(toolbox, "fork_two_rooks_no_check").result["tactics_against_student"] if t["motif"] == "fork"
    ]
    assert fork["gain_pawns"] == 2


def test_a_fork_is_praised_when_found_and_shown_when_missed(toolbox):
    found, missed = (toolbox.call("analyze_move", {"fen": FORKABLE, "move": move}) for move in ("Nc2+", "b6"))
    assert (motifs(found, "tactics_by_student"), motifs(found, "missed_tactics")) == ({"fork"}, set())
    assert (motifs(missed, "tactics_by_student"), motifs(missed, "missed_tactics")) == (set(), {"fork"})


def test_taking_back_in_a_trade_is_no_tactic(toolbox):
    envelope = toolbox.call("analyze_move", {"moves": "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6", "move": "dxc6"})
    assert envelope.result["tactics_by_student"] == []


def test_mate_is_best_and_stalemate_throws_a_win_away(toolbox):
    mate, stalemate = (analyze(toolbox, case).result for case in ("none_student_mates", "none_student_stalemates"))
    assert (mate["verdict"]["label"], mate["outcome"], mate["punishment_line_san"]) == ("best", "checkmate", [])
    assert (stalemate["verdict"]["label"], stalemate["verdict"]["win_after_pct"]) == ("blunder", 50)


@pytest.mark.parametrize("rights", ["KQkq", "GBgb"])
def test_chess960_castling(toolbox, rights):
    fen = f"1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w {rights} - 0 1"
    result = toolbox.call("analyze_move", {"fen": fen, "move": "0-0", "effort": "fast"}).result
    assert (result["played_move"], result["chess960"]) == ({"san": "O-O", "uci": "f1g1"}, True)
    assert result["fen_after"].startswith("1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 b")


def test_spellings_of_one_call_share_an_id(toolbox):
    french = {"moves": "1. e4 e5 2. Fc4 Cf6", "move": "Dg4??"}
    assert toolbox.call("analyze_move", french).id == toolbox.call("analyze_move", QUEEN).id


def test_the_board_has_three_arrows_and_a_png(toolbox):
    result_id = toolbox.call("analyze_move", QUEEN).id
    assert toolbox.artifact(result_id, "board.svg").count(b"<polygon") == 3
    assert toolbox.artifact(result_id, "board.png").startswith(b"\x89PNG")


def test_a_move_that_hangs_a_piece_in_a_lost_game_is_not_praised(toolbox):
    fen = "r4rk1/1p1n3p/p2p4/3P1Np1/4p3/3q4/PP3RP1/4R1K1 w - - 0 30"
    text = toolbox.call("analyze_move", {"fen": fen, "move": "Rd2"}).text
    assert "good move" not in text
    assert "the rook on d2" in text
