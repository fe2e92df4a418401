import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs import Evidence, Source, Status, at_least, at_most, undecided
from specs.checks import overall

RULE = Source("a rule", Evidence.ASSUMED)
PASS, FAIL = at_most("a", 1, 2, "", source=RULE), at_most("a", 3, 2, "", source=RULE)


@given(st.floats(5.98, 6.02), st.floats(5.99, 6.01))
def test_the_shown_numbers_always_agree_with_the_status(value, limit):
    low, high = at_least("a", value, limit, "m²", source=RULE), at_most("a", value, limit, "m²", source=RULE)
    assert (low.status is Status.PASS) == (low.value >= low.limit)
    assert (high.status is Status.PASS) == (high.value <= high.limit)


def test_values_are_compared_unrounded():
    check = at_least("area", 17.995 / 3, 6, "m²", source=RULE)
    assert (check.status, check.value, check.limit) == (Status.FAIL, 5.99, 6)


@pytest.mark.parametrize(
    ("checks", "status"),
    [
        ([], Status.INFO),
        ([undecided("b", "on site", source=RULE)], Status.INFO),
        ([PASS, undecided("b", "on site", source=RULE)], Status.PASS),
        ([PASS, undecided("b", "no head count", source=RULE, essential=True)], Status.INFO),
        ([PASS, FAIL, undecided("b", "no head count", source=RULE, essential=True)], Status.FAIL),
    ],
)
def test_overall_status(checks, status):
    assert overall(checks) is status
