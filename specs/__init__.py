"""Contracts: what a tool takes, returns and may be quoted for. A plugin needs only these names."""

from specs.checks import Check, Evidence, Source, Status, at_least, at_most, undecided
from specs.contract import DESIGNER, FREE, Contract, Lang, Measure, Request
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput, NeedsInput
from specs.facts import Figure, Forbidden
from specs.guard import GuardVerdict
from specs.tool import Artifact, Outcome, Tool, Upload
from specs.units import Unit

__all__ = [
    "DESIGNER",
    "FREE",
    "Artifact",
    "CalcgateError",
    "Check",
    "Contract",
    "Envelope",
    "Evidence",
    "Figure",
    "Forbidden",
    "GuardVerdict",
    "InvalidInput",
    "Lang",
    "Measure",
    "NeedsInput",
    "Outcome",
    "Request",
    "Source",
    "Status",
    "Tool",
    "Unit",
    "Upload",
    "at_least",
    "at_most",
    "undecided",
]
