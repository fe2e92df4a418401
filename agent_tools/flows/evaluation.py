"""Judges a folder by rules, on the agent loop. Verified evidence ends a rule, not the model's word."""

import json
import time
from collections.abc import Sequence
from itertools import islice
from typing import Any

from pydantic import Field

from agent_tools.agent.loop import Loop, repeats_thrice
from agent_tools.agent.models import connect
from agent_tools.agent.ports import Call
from agent_tools.agent.profile import Profile
from agent_tools.arguments import repaired, validated
from agent_tools.dialects import lean
from agent_tools.flows.folder import Folder
from agent_tools.json_input import parse_object
from agent_tools.schemas import Schema, plain_schema
from specs.agent import Tokens
from specs.checks import Status
from specs.contract import Contract
from specs.errors import CalcgateError, InvalidInput, NotFound, Unavailable, quoted
from specs.evaluation import Finding, Rule, Rules, RuleVerdict
from specs.flows import Output

_MOST_LINES = 200
_LONGEST_LINE = 300
_LONGEST_CONTEXT = 8000


class _List(Contract):
    under: str = ""


class _Read(Contract):
    file: str
    line: int = Field(default=1, ge=1, description="The first to show")


class _Search(_List):
    text: str = Field(min_length=1)


_TOOLS: dict[str, tuple[type[Contract], str]] = {
    "list_files": (_List, "List the files of the folder."),
    "read_file": (_Read, f"Read {_MOST_LINES} numbered lines."),
    "search_files": (_Search, "Find plain text in the files."),
    "report_finding": (Finding, "Give evidence on one checkpoint. Code verifies the quote."),
}


class _Inquiry:
    """The tools of one rule, and the evidence that they have gathered."""

    def __init__(self, rule: Rule, folder: Folder) -> None:
        self._rule, self._folder = rule, folder
        self.findings: list[Finding] = []
        self._refused = 0
        self._doubted: set[str] = set()

    def schemas(self) -> Sequence[Schema]:
        return [
            {
                "type": "function",
                "function": {"name": name, "description": text, "parameters": lean(plain_schema(model))},
            }
            for name, (model, text) in _TOOLS.items()
        ]

    def run(self, call: Call) -> str:
        try:
            if call.name not in _TOOLS:
                raise NotFound(f"There is no tool {quoted(call.name)}. Yours are: {', '.join(_TOOLS)}.")
            model = _TOOLS[call.name][0]
            lines = self._answer(validated(model, repaired(model, parse_object(call.arguments))))
        except CalcgateError as error:
            self._refused += call.name == "report_finding"
            return error.to_json()
        return (
            "\n".join(
                [line[:_LONGEST_LINE] for line in lines[:_MOST_LINES]] + ["… and more"] * (len(lines) > _MOST_LINES)
            )
            or "Nothing."
        )

    def _answer(self, request: Any) -> list[str]:
        match request:
            case _Search():
                return [
                    f"{path}:{at}: {line}"
                    for path, at, line in islice(self._folder.search(request.text, request.under), _MOST_LINES + 1)
                ]
            case _List():
                return self._folder.files(request.under)
            case _Read():
                return [
                    f"{at}: {line}"
                    for at, line in enumerate(self._folder.lines(request.file)[request.line - 1 :], request.line)
                ]
        if request.checkpoint not in self._rule.checkpoints:
            raise InvalidInput(f"The checkpoints are: {', '.join(self._rule.checkpoints)}.", "checkpoint")
        if not request.holds:  # A fault with a wrong citation keeps the rule from passing.
            self._doubted.add(request.checkpoint)
        self._folder.verify(request.file, request.line, request.quote)
        if not request.holds:
            self._doubted.discard(request.checkpoint)
        self.findings += [request] * (request not in self.findings)
        return [f"Verified. {self.still_open()}"]

    @property
    def uncovered(self) -> list[str]:
        return [name for name in self._rule.checkpoints if all(finding.checkpoint != name for finding in self.findings)]

    @property
    def coverage(self) -> float:
        return 1 - len(self.uncovered) / len(self._rule.checkpoints)

    @property
    def is_covered(self) -> bool:
        is_settled = not self._doubted or not all(finding.holds for finding in self.findings)
        return is_settled and self.coverage >= self._rule.threshold - 1e-9

    def still_open(self) -> str:
        return f"Checkpoints that need evidence: {', '.join(sorted({*self.uncovered, *self._doubted})) or 'none'}."

    def verdict(self, turns: int) -> RuleVerdict:
        is_kept = all(finding.holds for finding in self.findings)
        return RuleVerdict(
            rule=self._rule.id,
            verdict="undecided" if not self.is_covered else "pass" if is_kept else "fail",
            coverage=round(self.coverage, 3),
            findings=tuple(self.findings),
            uncovered=tuple(self.uncovered),
            refused_findings=self._refused,
            turns=turns,
        )


def evaluate(
    name: str, profile: Profile, rules: Rules, folder: Folder, context: str, deadline: float
) -> tuple[Output, Tokens]:
    """One pass. Its status is FAIL if a rule fails, INFO if one is undecided, and else PASS."""
    if not (model := connect(profile.config.model)):
        raise Unavailable("A review needs a model. Set CALCGATE_MODEL and CALCGATE_MODEL_URL.")
    verdicts, tokens = list[RuleVerdict](), Tokens()

    def judge(rule: Rule, inquiry: _Inquiry) -> Loop:
        return Loop(
            model=model,
            tools=inquiry,
            prompt=lambda: profile.soul,
            is_looping=repeats_thrice,
            is_done=lambda: inquiry.is_covered,
            should_stop=lambda turn: turn.steps >= rule.turns or time.monotonic() > deadline,
            objection=lambda text: f"Only report_finding counts. {inquiry.still_open()}",
        )

    for rule in rules.rules:
        if time.monotonic() > deadline:
            raise TimeoutError
        task = json.dumps(rule.model_dump(include={"text", "checkpoints"}), ensure_ascii=False)
        turn = judge(rule, inquiry := _Inquiry(rule, folder)).run(
            [{"role": "user", "content": f"{context[:_LONGEST_CONTEXT]}\nThe rule: {task}".strip()}]
        )
        verdicts.append(inquiry.verdict(turn.steps))
        tokens += turn.tokens
    said = {verdict.verdict for verdict in verdicts}
    status = Status.FAIL if "fail" in said else Status.INFO if "undecided" in said else Status.PASS
    result = {"verdicts": [verdict.model_dump(mode="json") for verdict in verdicts]}
    return Output(phase=name, status=status, result=result, text="\n".join(map(_told, verdicts))), tokens


def _told(verdict: RuleVerdict) -> str:
    broken = [f"{each.checkpoint} at {each.file}:{each.line}" for each in verdict.findings if not each.holds]
    open_ones = [f"no evidence on {', '.join(verdict.uncovered)}"] * bool(verdict.uncovered)
    return f"{verdict.rule}: {'; '.join([verdict.verdict, *broken, *open_ones])}"
