"""For a tool with no spec and no `trace` of its own: its numbers must come from the conversation."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from specs.brief import Brief
from specs.contract import Owner
from specs.phrases import Amount
from specs.units import unit_in_name
from validators.anchor.holding import Fields
from validators.anchor.ownership import paths_of
from validators.anchor.proposal import is_written


def untraced(request: type[BaseModel], given: Fields, brief: Brief) -> list[str]:
    """The fields whose customer's numbers neither a message nor an earlier result has."""
    briefs, paths, fields = [*brief.earlier, brief], paths_of(request), []
    written = [
        Amount(value=word.value or 0, unit=word.unit)
        for each in briefs
        for word in each.quantities
        if not word.is_doubtful
    ]
    reported = {
        (unit_in_name(path), number)
        for each in briefs
        for envelope in each.results
        for path, number in _numbers("", envelope.result)
    }
    for path, number in _numbers("", given):
        rule = paths.get(path)
        if not rule or rule.owner is not Owner.CUSTOMER or number == rule.default:
            continue
        if reported.isdisjoint([(None, number), (rule.unit, number)]) and not is_written(number, rule, written):
            fields.append(path.rpartition(".")[2])
    return list(dict.fromkeys(fields))


def _numbers(path: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, Mapping):
        for name, part in value.items():
            yield from _numbers(f"{path}.{name}".removeprefix("."), part)
    elif isinstance(value, list):
        for part in value:
            yield from _numbers(path, part)
    elif type(value) in (int, float):
        yield path, value
