"""The one checker. It measures a plan's geometry, whoever drew it."""

from calculators.building.checker import envelope, escape, exits, living, stairs, structure, working
from calculators.building.checker.findings import Finding
from calculators.building.checker.routes import Routes
from calculators.building.checker.survey import Survey


def findings_of(survey: Survey) -> list[Finding]:
    routes = Routes(survey)
    of_rooms = [finding for part in (living, working, structure, envelope) for finding in part.findings(survey)]
    return of_rooms + [finding for part in (escape, exits, stairs) for finding in part.findings(survey, routes)]
