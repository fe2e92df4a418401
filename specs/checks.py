"""Checks: a value against a limit. PASS and FAIL come only from these comparisons."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import Field

from specs.contract import Contract

_FLOAT_NOISE = 1e-12
"""Relative error that binary arithmetic alone may add, as in 0.1 + 0.2 against 0.3."""


class Status(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INFO = "INFO"


class Evidence(StrEnum):
    """How well a limit is founded."""

    SOURCED = "sourced"
    UNCONFIRMED = "unconfirmed"
    ASSUMED = "assumed"


@dataclass(frozen=True)
class Source:
    """Where a limit comes from."""

    name: str
    evidence: Evidence


class Check(Contract):
    id: str
    subject: str
    status: Status
    value: float | None
    limit: float | None
    unit: str
    formula: str
    source: str
    evidence: Evidence
    reason: str | None = Field(default=None, exclude_if=lambda reason: reason is None)
    essential: bool = Field(default=False, exclude_if=lambda essential: not essential)


class Checked(Contract):
    """The fields that the results of the engineering tools share."""

    checks: tuple[Check, ...]
    assumptions: tuple[str, ...] = Field(description="Defaults that the verdict rests on")
    fix: dict[str, Any] | None = Field(default=None, description="For a FAIL: request fields that pass")
    fix_amends: tuple[str, ...] = Field(default=(), description="Fields of `fix` that the spec locks")


def within(value: float, limit: float) -> bool:
    """Whether `value <= limit`, as it would be in exact arithmetic.

    >>> within(0.1 + 0.2, 0.3), within(0.300001, 0.3)
    (True, False)
    """
    return value <= limit or math.isclose(value, limit, rel_tol=_FLOAT_NOISE)


def rounded_apart(smaller: float, larger: float, digits: int) -> tuple[float, float]:
    """Round two unequal numbers so that they still differ, moving the one that is not round already.

    >>> rounded_apart(5.998, 6, 2), rounded_apart(100, 100.01, 1)
    ((5.99, 6), (100, 100.1))
    """
    low, high, step = round(smaller, digits), round(larger, digits), 10**-digits
    if low < high:
        return low, high
    return (round(low - step, digits), high) if smaller < low else (low, round(high + step, digits))


def at_least(
    check_id: str,
    value: float,
    limit: float,
    unit: str,
    *,
    source: Source,
    subject: str = "",
    formula: str = "",
    digits: int = 2,
) -> Check:
    """PASS if `value >= limit`, compared unrounded. Rounding never makes a FAIL look like a PASS."""
    holds = within(limit, value)
    value, limit = (round(value, digits), round(limit, digits)) if holds else rounded_apart(value, limit, digits)
    return _decided(check_id, subject, holds, value, "≥" if holds else "<", limit, unit, formula, source)


def at_most(
    check_id: str,
    value: float,
    limit: float,
    unit: str,
    *,
    source: Source,
    subject: str = "",
    formula: str = "",
    digits: int = 2,
) -> Check:
    """PASS if `value <= limit`, compared unrounded. `formula` is the working that leads to the value.

    >>> at_most("load", 100.04, 100, "%", source=Source("rule", Evidence.ASSUMED), formula="I / In", digits=1).formula
    'I / In = 100.1 > 100 %'
    """
    holds = within(value, limit)
    limit, value = (round(limit, digits), round(value, digits)) if holds else rounded_apart(limit, value, digits)
    return _decided(check_id, subject, holds, value, "≤" if holds else ">", limit, unit, formula, source)


def _decided(
    check_id: str,
    subject: str,
    holds: bool,
    value: float,
    sign: str,
    limit: float,
    unit: str,
    working: str,
    source: Source,
) -> Check:
    comparison = f"{value:.12g} {sign} {limit:.12g} {unit}".strip()
    return Check(
        id=check_id,
        subject=subject,
        status=Status.PASS if holds else Status.FAIL,
        value=value,
        limit=limit,
        unit=unit,
        formula=f"{working} = {comparison}" if working else comparison,
        source=source.name,
        evidence=source.evidence,
    )


def undecided(
    check_id: str,
    reason: str,
    *,
    source: Source,
    subject: str = "",
    limit: float | None = None,
    unit: str = "",
    essential: bool = False,
) -> Check:
    """INFO: what must be measured on site, or lacks data. An essential one keeps the result from PASS."""
    return Check(
        id=check_id,
        subject=subject,
        status=Status.INFO,
        value=None,
        limit=limit,
        unit=unit,
        formula="",
        source=source.name,
        evidence=source.evidence,
        reason=reason,
        essential=essential,
    )


def overall(checks: Sequence[Check]) -> Status:
    """FAIL if a check failed; INFO if none passed or an essential one is undecided; else PASS."""
    statuses = {check.status for check in checks}
    if Status.FAIL in statuses:
        return Status.FAIL
    if Status.PASS not in statuses or any(check.essential for check in checks):
        return Status.INFO
    return Status.PASS
