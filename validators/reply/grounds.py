"""The facts of one result, derived from its tool's declaration."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from specs.contract import Measure
from specs.envelope import Envelope
from specs.facts import Fact, Figure, Forbidden, MoveFact, Placement
from specs.tool import AnyTool


@dataclass(frozen=True)
class Grounds:
    """What a reply may rest on."""

    envelope: Envelope
    figures: tuple[Figure, ...]
    moves: tuple[MoveFact, ...]
    placements: frozenset[Placement]
    forbidden: tuple[Figure | MoveFact, ...]


def grounds_of(tool: AnyTool, envelope: Envelope, detail: BaseModel) -> Grounds:
    facts: list[Fact] = [*_figures(tool.result.model_validate(envelope.result), Measure(""))]
    facts += tool.facts(detail) if tool.facts else ()
    return Grounds(
        envelope,
        figures=tuple(fact for fact in facts if isinstance(fact, Figure)),
        moves=tuple(fact for fact in facts if isinstance(fact, MoveFact)),
        placements=frozenset(fact for fact in facts if isinstance(fact, Placement)),
        forbidden=tuple(fact.fact for fact in facts if isinstance(fact, Forbidden)),
    )


def _figures(value: object, measure: Measure) -> Iterator[Figure]:
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            own = next((mark for mark in field.metadata if isinstance(mark, Measure)), Measure(""))
            yield from _figures(getattr(value, name), Measure(own.unit, *measure.called, *own.called))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _figures(item, measure)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield Figure(value, measure.unit, measure.called)
