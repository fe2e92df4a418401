"""Checks a flow before anything runs, and fills a phase's references from earlier envelopes."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from specs.errors import InvalidInput, quoted
from specs.flows import Flow, Phase
from validators.gate import value_at

INPUTS = "inputs"


def ancestors(flow: Flow) -> dict[str, set[str]]:
    """For each phase, in an order that can be run, all that it needs directly or not."""
    needs = {phase.name: phase.needs for phase in flow.phases}
    names = [phase.name for phase in flow.phases]
    if taken := [name for name in names if names.count(name) > 1 or name == INPUTS]:
        raise InvalidInput(f"The name {taken[0]} is taken. Give each phase a name of its own, other than `inputs`.")
    if unknown := [f"{name} needs {quoted(need)}" for name in names for need in needs[name] if need not in needs]:
        raise InvalidInput(f"There is no such phase: {'; '.join(unknown)}. The phases are: {', '.join(names)}.")
    found: dict[str, set[str]] = {}
    try:
        for name in TopologicalSorter(needs).static_order():
            found[name] = {each for need in needs[name] for each in (need, *found[need])}
    except CycleError as error:
        raise InvalidInput(f"These phases need each other in a cycle: {' → '.join(error.args[1])}.") from None
    return found


def check_references(flow: Flow, inputs: Mapping[str, Any]) -> None:
    before = ancestors(flow)
    for phase in flow.phases:
        for path in _paths([phase.arguments, phase.prompt, phase.folder]):
            if (root := path.partition(".")[0]) == INPUTS:
                resolved({"from": path}, {INPUTS: inputs}, phase)
            elif root not in before[phase.name]:
                raise InvalidInput(f"The phase {phase.name} takes {quoted(path)}, but `needs` no phase {quoted(root)}.")


def full_inputs(flow: Flow, given: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := [name for name in given if name not in flow.inputs]:
        raise InvalidInput(f"The flow has no input {quoted(unknown[0])}. It has: {', '.join(flow.inputs) or 'none'}.")
    inputs = flow.inputs | dict(given)
    if missing := [name for name, value in inputs.items() if value is None]:
        raise InvalidInput(f"The flow needs these inputs: {', '.join(missing)}.")
    return inputs


def _path_of(value: object) -> str | None:
    return str(value["from"]) if isinstance(value, dict) and set(value) == {"from"} else None


def _paths(value: Any) -> Iterator[str]:
    if path := _path_of(value):
        yield path
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _paths(part)


def resolved(value: Any, known: Mapping[str, Any], phase: Phase) -> Any:
    """With each `{from: PATH}` replaced. What it brings in is data, and is not looked into again."""
    if path := _path_of(value):
        if (found := value_at(known, path)) is None:
            raise InvalidInput(f"The phase {phase.name} takes {quoted(path)}, and there is no such value.")
        return found
    if isinstance(value, dict):
        return {key: resolved(part, known, phase) for key, part in value.items()}
    return [resolved(part, known, phase) for part in value] if isinstance(value, list | tuple) else value
