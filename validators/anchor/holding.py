"""Fills a call from the spec, and finds every place where it departs from it.

| The field is               | The call leaves it out | The call gives it      |
|----------------------------|------------------------|------------------------|
| stated in the spec         | filled from the spec   | must be equal          |
| not stated, the customer's | the default            | must equal the default |
| not stated, the designer's | the calculator chooses | free                   |
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any, TypeAlias

from pydantic import BaseModel

from specs.contract import Owner
from specs.errors import Deviation
from validators.anchor.ownership import Rule, counter_of, rules_of
from validators.anchor.pairing import pair_up

Fields: TypeAlias = Mapping[str, Any]
Rules: TypeAlias = Mapping[str, Rule]


@dataclass(frozen=True)
class Held:
    """`arguments` may be used only if there are no deviations."""

    arguments: dict[str, Any]
    deviations: tuple[Deviation, ...]


def hold(model: type[BaseModel], spec: Fields, given: Fields) -> Held:
    """`spec` is a valid part of a request. `given` may be any JSON object: it is validated afterwards."""
    deviations: list[Deviation] = []
    arguments = _fields(rules_of(model, Owner.CUSTOMER), spec, given, "", deviations)
    return Held(arguments, tuple(deviations))


def _fields(rules: Rules, spec: Fields, given: Fields, path: str, found: list[Deviation]) -> dict[str, Any]:
    merged = {**spec, **given}
    for name, value in given.items():
        rule = rules.get(name)
        if rule is None:
            continue
        implied = rule.implied if rule.implied and rule.implied.by in spec else None
        if not (implied or _binds(rule, name, spec)):
            continue
        wanted, field = spec.get(name, implied.value if implied else rule.default), path + name
        inner = rules_of(rule.model, rule.owner) if rule.model else {}
        if rule.model and not rule.is_list and isinstance(value, dict):
            merged[name] = _fields(inner, wanted or {}, value, field + ".", found)
        elif rule.model and wanted and isinstance(value, list) and all(isinstance(item, dict) for item in value):
            merged[name] = _items(inner, wanted, value, field, found)
        elif not is_same(value, wanted):
            found.append(Deviation(field=field, spec=wanted, given=value))
        elif isinstance(wanted, str):
            merged[name] = wanted
    return merged


def is_same(value: object, wanted: object) -> bool:
    if isinstance(value, str) and isinstance(wanted, str):
        return value.casefold() == wanted.casefold()
    return value == wanted


def _binds(rule: Rule, name: str, spec: Fields) -> bool:
    return rule.owner is Owner.CUSTOMER or (rule.owner is Owner.DESIGNER and name in spec)


@dataclass(frozen=True)
class _Rows:
    """A list's items without their counts, and the item that each single copy stands for."""

    items: list[dict[str, Any]]
    counts: list[int]

    def copies(self, most: int) -> list[int]:
        return [row for row, count in enumerate(self.counts) for _ in range(min(count, most))]


def _items(
    rules: Rules, spec: Sequence[Fields], given: Sequence[Fields], path: str, found: list[Deviation]
) -> list[Fields]:
    """Order and the spelling of counts do not matter; lowering, splitting, merging, dropping and adding do."""
    counter = counter_of(rules)
    if any(type(count := item.get(counter, 1)) is not int or count < 1 for item in given):
        found.append(Deviation(field=path, spec=spec, given=given))
        return []
    wanted, offered = (
        _Rows(
            [{k: v for k, v in item.items() if k != counter} for item in side], [item.get(counter, 1) for item in side]
        )
        for side in (spec, given)
    )
    slots = wanted.copies(max(wanted.counts))
    slots_of: list[list[int]] = [[] for _ in spec]
    for slot, row in enumerate(slots):
        slots_of[row].append(slot)
    suits = [[slot for row in _suiting(rules, wanted.items, item) for slot in slots_of[row]] for item in offered.items]
    copies = offered.copies(len(slots))[: 2 * len(slots)]  # Any beyond are surplus, whatever they are.
    pairs = [(copies[copy], slots[slot]) for copy, slot in sorted(pair_up([suits[row] for row in copies]).items())]

    surplus = Counter(dict(enumerate(offered.counts))) - Counter(row for row, _ in pairs)
    missing = Counter(dict(enumerate(wanted.counts))) - Counter(row for _, row in pairs)
    for extra, lost in zip_longest(surplus, missing):
        before = len(found)
        if extra is not None and lost is not None and surplus[extra] == missing[lost]:
            _fields(rules, wanted.items[lost], offered.items[extra], f"{path}[{extra}].", found)
        if len(found) == before:
            field = path if extra is None else f"{path}[{extra}]"
            found.append(
                Deviation(
                    field=field, spec=_row(wanted, missing, lost, counter), given=_row(offered, surplus, extra, counter)
                )
            )
    return [
        _fields(rules, wanted.items[lost], offered.items[extra], "", []) | ({counter: len([*run])} if counter else {})
        for (extra, lost), run in groupby(pairs)
    ]


def _row(rows: _Rows, left_over: Mapping[int, int], row: int | None, counter: str) -> Fields | None:
    return None if row is None else rows.items[row] | ({counter: left_over[row]} if left_over[row] > 1 else {})


def _suiting(rules: Rules, wanted: Sequence[Fields], item: Fields) -> Iterator[int]:
    """The spec's items that this one may stand for, those with the same names first."""
    plain = [(name, value, rule) for name, value in item.items() if (rule := rules.get(name)) and not rule.model]
    rows: Sequence[int] = range(len(wanted))
    for name, value, rule in plain:  # A name is free, but one that the spec uses means the spec's item of that name.
        if rule.owner is Owner.FREE and isinstance(value, str):
            rows = [row for row in rows if wanted[row].get(name) == value] or rows
    for name, value, rule in plain:  # Narrows the search quickly; the comparison below decides.
        if rule.owner is Owner.CUSTOMER:
            rows = [row for row in rows if is_same(value, wanted[row].get(name, rule.default))]
    for row in sorted(rows, key=lambda row: sum(wanted[row].get(name) != value for name, value, _ in plain)):
        deviations: list[Deviation] = []
        _fields(rules, wanted[row], item, "", deviations)
        if not deviations:
            yield row
