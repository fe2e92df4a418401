"""What a request model says about each field: who owns it, its default, and what it is made of."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from specs.contract import COPIES, Implied, Measure, Owner
from specs.units import unit_in_name


@dataclass(frozen=True)
class Rule:
    owner: Owner
    default: Any
    """As JSON; None for a required field."""
    model: type[BaseModel] | None
    """The model of the field, or of its items."""
    is_list: bool
    is_copies: bool
    implied: Implied | None
    is_required: bool
    is_number: bool
    is_whole: bool
    unit: str | None
    """None where the field declares none."""
    called: tuple[str, ...]
    choices: tuple[Any, ...]
    """The values of a flag or an enumeration of words."""


@cache
def rules_of(model: type[BaseModel], inherited: Owner) -> Mapping[str, Rule]:
    """A field with no mark belongs to the owner of the field around it."""
    rules = {}
    for name, field in model.model_fields.items():
        parts = _parts(field.annotation)
        marks = [*field.metadata, *parts]
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        measure = next((mark for mark in marks if isinstance(mark, Measure)), None)
        suffix = unit_in_name(name)
        literals = [value for part in parts if get_origin(part) is Literal for value in get_args(part)]
        literals += [each.value for part in parts if isinstance(part, type) and issubclass(part, Enum) for each in part]
        rules[name] = Rule(
            owner=next((mark for mark in marks if isinstance(mark, Owner)), inherited),
            default=to_jsonable_python(default, exclude_none=True),
            model=next((part for part in parts if isinstance(part, type) and issubclass(part, BaseModel)), None),
            is_list=any(get_origin(part) in (list, tuple) for part in parts),
            is_copies=any(mark is COPIES for mark in marks),
            implied=next((mark for mark in marks if isinstance(mark, Implied)), None),
            is_required=field.is_required(),
            is_number=int in parts or float in parts or any(type(value) in (int, float) for value in literals),
            is_whole=float not in parts,
            unit=measure.unit if measure else suffix,
            called=measure.called if measure else (),
            choices=(True, False) if bool in parts else tuple(value for value in literals if isinstance(value, str)),
        )
    return rules


@cache
def paths_of(model: type[BaseModel], inherited: Owner = Owner.CUSTOMER) -> Mapping[str, Rule]:
    """Every field at any depth, by its dotted path: `plot`, `plot.length_m`, `loads.count`."""
    paths = {}
    for name, rule in rules_of(model, inherited).items():
        paths[name] = rule
        if rule.model and rule.model is not model:
            paths |= {f"{name}.{path}": inner for path, inner in paths_of(rule.model, rule.owner).items()}
    return paths


def counter_of(rules: Mapping[str, Rule]) -> str:
    """The field that says how many times an item stands, if there is one."""
    return next((name for name, rule in rules.items() if rule.is_copies), "")


def customers_part(model: type[BaseModel], values: Mapping[str, Any]) -> object:
    """A request's customer values, in a form that is equal whatever the order and the spelling of counts."""

    def part(own: type[BaseModel], inherited: Owner, fields: Mapping[str, Any]) -> frozenset[tuple[str, object]]:
        found: dict[str, object] = {}
        for name, rule in rules_of(own, inherited).items():
            value = fields.get(name, rule.default)
            if rule.owner is not Owner.CUSTOMER or rule.is_copies or value is None:
                continue
            if rule.model and rule.is_list:
                counter = counter_of(rules_of(rule.model, rule.owner))
                copies = [part(rule.model, rule.owner, item) for item in value for _ in range(item.get(counter, 1))]
                found[name] = frozenset(Counter(copies).items())
            else:
                found[name] = part(rule.model, rule.owner, value) if rule.model else repr(value)
        return frozenset(found.items())

    return part(model, Owner.CUSTOMER, values)


def _parts(annotation: Any) -> list[Any]:
    return [annotation, *(part for argument in get_args(annotation) for part in _parts(argument))]
