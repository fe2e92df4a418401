"""The one checker. It measures a plan's geometry, whoever drew it."""

from calculators.building.checker import escape, living, structure
from calculators.building.checker.findings import Finding
from calculators.building.checker.survey import Survey


def findings_of(survey: Survey) -> list[Finding]:
    return [*living.findings(survey), *escape.findings(survey), *structure.findings(survey)]
