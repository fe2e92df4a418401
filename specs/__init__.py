"""Contracts: what a tool takes, returns and may be quoted for. A plugin needs only these names."""

from specs.brief import Brief, Reading
from specs.checks import Check, Evidence, Source, Status, at_least, at_most, undecided
from specs.contract import COPIES, DESIGNER, FREE, Contract, Lang, Measure, Request
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput, NeedsInput
from specs.facts import Figure, Forbidden
from specs.flows import Flow, Gate, Phase
from specs.guard import GuardVerdict
from specs.spec import Spec
from specs.tool import Artifact, Outcome, Tool, Upload
from specs.units import Unit

__all__ = [
    "COPIES",
    "DESIGNER",
    "FREE",
    "Artifact",
    "Brief",
    "CalcgateError",
    "Check",
    "Contract",
    "Envelope",
    "Evidence",
    "Figure",
    "Flow",
    "Forbidden",
    "Gate",
    "GuardVerdict",
    "InvalidInput",
    "Lang",
    "Measure",
    "NeedsInput",
    "Outcome",
    "Phase",
    "Reading",
    "Request",
    "Source",
    "Spec",
    "Status",
    "Tool",
    "Unit",
    "Upload",
    "at_least",
    "at_most",
    "undecided",
]
