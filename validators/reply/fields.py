"""Claims that name a field of a result: `{result.bedrooms}`, `{request.ensuite=true}`, `{check.beds.status=PASS}`."""

from decimal import Decimal
from typing import Any

from specs.checks import Status
from specs.guard import Kind
from validators.reply.claim import ClaimChecker, Objection, Ruling, Said
from validators.reply.result_facts import ResultFacts
from validators.reply.verdicts import failures_of

_ROUGHLY = 0.05


class Fields(ClaimChecker):
    """A wrong number is left to the stage that checks all numbers. This one only tells which words are verified."""

    book = "reading_results"

    def hear(self, said: Said) -> Ruling:
        latest = {result_facts.envelope.tool: result_facts for result_facts in self.case.cited}.values()
        failed = [result_facts for result_facts in latest if result_facts.envelope.status is Status.FAIL]
        if said.get("is") == "played_down":
            if (
                not failed
                or len(failed) < sum(bool(result_facts.checks) for result_facts in latest)
                or not said.is_asserted
            ):
                return Ruling()
            message = f"This is FAIL, and may not be played down: {failures_of(failed[0].checks)}."
            return Ruling(objections=[(said.span, Objection(Kind.WRONG_VERDICT, message))])
        wanted = [(path, value) for path, value in said.slots if path not in ("about", "is", "item")]
        fitting = [each for each in latest if all(_has(each, *pair, said) for pair in wanted)]
        # Where a tool has several results, a sentence does not say which of them it is about.
        rivals = [each for each in self.case.results if any(each.envelope.tool == one.envelope.tool for one in fitting)]
        is_spoilt = bool(failed) and said.get("status") == Status.PASS
        return Ruling(holds=bool(fitting) and set(rivals) <= set(fitting) and not is_spoilt)


def _has(result_facts: ResultFacts, path: str, value: Any, said: Said) -> bool:
    """In a list, every item must have the value, or the one named as `item`. A list itself stands for its length."""
    envelope, (root, *steps) = result_facts.envelope, path.split(".")
    found: list[Any] = [{"result": envelope.result, "request": envelope.request, "status": envelope.status}.get(root)]
    if root == "check":
        found = [dict(known.check) for known in result_facts.checks if known.check.id == steps[0]]
        steps = [steps[1].partition("_")[0]]  # `limit_m2` only tells the unit.
    for step in steps:
        items = [item for each in found for item in (each if isinstance(each, list) else [each])]
        name = said.get("item")
        found = [item.get(step) for item in items if isinstance(item, dict) and name in (None, item.get("name", name))]
    return bool(found) and all(
        _is(len(each) if isinstance(each, list) else each, value, bool(said.get("about"))) for each in found
    )


def _is(true: Any, said: Any, is_rough: bool) -> bool:
    if isinstance(true, bool | str | None) or isinstance(said, bool | str):
        return bool(true == said)
    decimals = max(0, -int(Decimal(str(said)).as_tuple().exponent))
    is_near = abs(true - said) <= _ROUGHLY * abs(true)
    return bool(is_near and (is_rough or round(true, decimals) == said))
