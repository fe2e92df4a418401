import chess
import pytest

from calculators.chess import motifs
from calculators.chess.motifs.finding import Moment
from calculators.chess.narration import worded
from specs.chess import Motif
from specs.contract import LANGS
from specs.vocabulary import Words

SMOTHER = "r6k/1p4pp/7N/3Q4/8/8/6PP/6K1"
BEFORE_SMOTHER = {"fen": "r6k/pp4pp/7N/3Q4/8/8/6PP/6K1 b - - 0 1", "move": "a6", "effort": "fast"}
LATER_FORK = {"fen": "3q2k1/pp3pp1/8/4N3/8/7R/PP3PP1/6K1 b - - 0 1", "move": "a6", "effort": "fast"}


def findings(placement, line):
    board = chess.Board(f"{placement} w - - 0 1")
    end = board.copy()
    moves = tuple(end.push_san(san) for san in line.split())
    return {finding.motif: finding for finding in motifs.detect(Moment(board, moves, end.is_checkmate()))}


@pytest.mark.parametrize(
    ("motif", "placement", "line", "says"),
    [
        ("mate_in_2", SMOTHER, "Qg8+ Rxg8 Nf7#", "the queen on g8 forces mate in 2"),
        ("smothered_mate", SMOTHER, "Qg8+ Rxg8 Nf7#", "after Qg8+ Rxg8 Nf7#, the knight on f7 gives a smothered"),
        ("back_rank_mate", "6k1/5ppp/8/8/8/8/8/3R2K1", "Rd8#", "the rook on d8 gives a back-rank mate"),
        ("double_check", "4k3/8/8/8/4N3/8/8/4R1K1", "Nf6+", "the rook on e1 and the knight on f6 give a double"),
        ("discovered_attack", "4k3/8/8/8/4N3/8/8/4R1K1", "Nc5+", "the rook on e1 gives a discovered check"),
        ("discovered_attack", "3q2k1/7p/8/8/8/3B4/8/3R2K1", "Bxh7+ Kxh7 Rxd8", "the rook on d1 hits the queen on d8"),
        ("skewer", "8/8/8/3k3q/8/8/8/R5K1", "Ra5+ Kd6 Rxh5", "the rook on a5 skewers the king on d5"),
        ("trapped_piece", "6k1/8/8/8/8/1P6/b1P5/2K5", "Kb2 Kf7 Kxa2", "the bishop on a2 is under attack and trapped"),
        ("capturing_defender", "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1", "Bxf6 gxf6 Rxd5", "a defender of the bishop on d5"),
        ("deflection", "3qk3/5p2/8/8/2B5/8/8/3Q2K1", "Bxf7+ Kxf7 Qxd8", "the king on e8 from guarding the queen on d8"),
        ("deflection", "3qk3/5p2/8/8/2B5/8/8/3Q2K1", "Bxf7+ Kf8 Qxd8+", "from guarding the queen on d8"),
        ("deflection", "r7/1P5k/8/8/8/8/8/R5K1", "Ra7 Rxa7 b8=Q", "the pawn on b7 can promote"),
        ("fork", "3q2k1/5pp1/8/4N3/8/7R/8/6K1", "Rh8+ Kxh8 Nxf7+ Kg8 Nxd8", "after Rh8+ Kxh8 Nxf7+, the knight on f7"),
    ],
)
def test_a_motif_is_found_and_worded(motif, placement, line, says):
    finding = findings(placement, line)[motif]
    assert says in worded(finding, line.split()[0], "en").fact
    assert all(worded(finding, line.split()[0], lang).fact for lang in LANGS)


@pytest.mark.parametrize(
    ("motif", "placement", "line"),
    [
        ("back_rank_mate", "6k1/8/6K1/8/8/8/8/3R4", "Rd8#"),
        ("discovered_attack", "4k3/8/8/8/4N3/8/8/4R1K1", "Nf6+"),
        ("discovered_attack", "3q2k1/8/8/8/8/8/8/3R2K1", "Rd2 Kg7 Rxd8"),
        ("skewer", "8/8/6p1/3k3b/8/8/8/R5K1", "Ra5+ Kd6 Rxh5"),
        ("trapped_piece", "6k1/8/8/8/8/8/b1P5/2K5", "Kb2 Kf7 Kxa2"),
        ("capturing_defender", "6k1/6p1/4pn2/3b2B1/8/8/8/3R2K1", "Bxf6 gxf6 Rxd5"),
        ("deflection", "3qk3/5r2/8/8/2B5/8/8/3Q2K1", "Bxf7+ Kxf7 Qxd8"),
        ("hanging_piece", "3q2k1/7p/8/8/8/3B4/8/3R2K1", "Bxh7+ Kxh7 Rxd8"),
        ("mate_in_1", SMOTHER, "Qg8+ Rxg8 Nf7#"),
    ],
)
def test_a_look_alike_is_not_the_motif(motif, placement, line):
    assert motif not in findings(placement, line)


def test_a_later_finding_names_the_moves_that_lead_to_it():
    first, later = findings(SMOTHER, "Qg8+ Rxg8 Nf7#").values()
    tactic = worded(later, "Qg8+", "fr")
    assert (first.ply, later.ply, tactic.after_san, tactic.move_san) == (0, 2, ("Qg8+", "Rxg8"), "Nf7#")
    assert tactic.fact.startswith("après Dg8+ Txg8 Cf7#, ")


@pytest.mark.parametrize("lang", LANGS)
def test_every_motif_has_a_tip(lang):
    assert len({Words("chess", lang)(f"tip.{motif}") for motif in Motif}) == len(Motif)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("arguments", [BEFORE_SMOTHER, LATER_FORK])
def test_the_guard_accepts_facts_about_later_positions(toolbox, arguments, lang):
    envelope = toolbox.call("analyze_move", arguments | {"lang": lang})
    tactics = envelope.result["tactics_against_student"]
    assert any(tactic["after_san"] for tactic in tactics)
    for text in (envelope.text, *(tactic["fact"] for tactic in tactics)):
        assert toolbox.guard(text, [envelope.id], lang=lang).violations == ()
    assert envelope.text.count(";") <= 1


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("After Qg8+ Rxg8 Nf7#, the bishop on f7 gives a smothered mate.", "wrong_piece"),
        ("After Qg8+ Rxg8 Nf7#, the knight on f7 gives a back-rank mate.", "wrong_motif"),
        ("The knight on f6 is strong.", "wrong_piece"),
    ],
)
def test_the_guard_refuses_a_wrong_piece_or_motif_in_a_line(toolbox, text, kind):
    verdict = toolbox.guard(text, [toolbox.call("analyze_move", BEFORE_SMOTHER).id])
    assert [violation.kind for violation in verdict.violations] == [kind]
