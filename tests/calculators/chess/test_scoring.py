import pytest
from chess.engine import Cp, Mate

from calculators.chess.scoring import judge


@pytest.mark.parametrize(
    ("before", "after", "label"),
    [
        (Cp(0), Cp(-54), "good"),
        (Cp(0), Cp(-55), "inaccuracy"),
        (Cp(0), Cp(-111), "mistake"),
        (Cp(0), Cp(-169), "blunder"),
        (Cp(3000), Cp(780), "inaccuracy"),
        (Cp(-1000), Mate(-3), "inaccuracy"),
        (Cp(-701), Mate(-3), "mistake"),
        (Cp(-700), Mate(-3), "blunder"),
        (Mate(2), Cp(1000), "inaccuracy"),
        (Mate(2), Cp(701), "mistake"),
        (Mate(2), Cp(0), "blunder"),
        (Mate(2), Mate(-2), "blunder"),
        (Mate(1), Mate(9), "good"),
        (Mate(-9), Mate(-1), "good"),
    ],
)
def test_lichess_verdicts(before, after, label):
    assert judge(before, after) == label
