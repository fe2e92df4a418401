"""A model's call as a proposal for what code could not read. The person has yet to confirm it.

| The model's value                                     | Is taken                                          |
|-------------------------------------------------------|---------------------------------------------------|
| changes what is locked, or read in a clean sentence   | never                                             |
| is a choice or a name                                 | yes                                               |
| raises a main field or a count, or adds an item       | yes                                               |
| lowers a count, or drops an item                      | if a word in doubt may take something away        |
| lowers a main field                                   | if so, and if a measured value is written too     |
| is any other number                                   | if it is written in a sentence that is in doubt   |

Whatever is not taken stays as it was, and `hold` then refuses the call.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Any

from pydantic import BaseModel

from specs.contract import Owner
from specs.phrases import Amount
from specs.units import converted
from specs.vocabulary import entries
from validators.anchor.holding import Fields, is_same
from validators.anchor.ownership import Rule, counter_of, paths_of, rules_of

_MOST_COPIES = 1000


def is_written(value: object, rule: Rule, amounts: Sequence[Amount]) -> bool:
    """Whether one of the amounts is this value, in a unit that suits the field."""
    has_known_unit = rule.unit == "" or f"unit.{rule.unit}" in entries("reading_numbers")
    for amount in amounts:
        own = converted(amount.value, amount.unit or "", rule.unit or "") if has_known_unit else amount.value
        if own is not None and isinstance(value, int | float) and isclose(own, value):
            return True
    return False


@dataclass(frozen=True)
class Leeway:
    """What the words in doubt leave a model room for."""

    request: type[BaseModel]
    main: Sequence[str]
    amounts: Sequence[Amount]
    may_lessen: bool

    def proposal(self, values: Fields, firm: Fields, given: Fields, prefix: str = "") -> dict[str, Any]:
        """`values`, with those of the call that may stand in their place."""
        proposed = dict(values)
        for name, value in given.items():
            path, old = prefix + name, values.get(name)
            rule = paths_of(self.request).get(path)
            if rule is None or rule.owner is Owner.FREE or is_same(value, values.get(name, rule.default)):
                continue
            if rule.model and rule.is_list:
                value = self._items(path, old or [], firm.get(name) or [], value)
            elif rule.model and isinstance(value, dict):
                value = self.proposal(old or {}, firm.get(name) or {}, value, f"{path}.")
            elif rule.model or (old is not None and firm.get(name) == old) or not self._takes(path, old, value):
                continue
            if value or not rule.model:
                proposed[name] = value
        return proposed

    def _takes(self, path: str, old: Any, value: Any) -> bool:
        rule = paths_of(self.request)[path]
        if isinstance(value, list):
            return all(self._takes(path, None, part) for part in value)
        if type(value) not in (int, float):
            # A designer's choice is the model's to make anyway, so it enters no spec.
            return isinstance(value, str | bool) and (rule.owner is Owner.CUSTOMER or old is not None)
        if path not in self.main and not rule.is_copies:
            return is_written(value, rule, self.amounts)
        if old is None or value > old:
            return True
        return self.may_lessen and (not rule.unit or is_written(value, rule, self.amounts))

    def _items(self, path: str, rows: Sequence[Fields], firm: Sequence[Fields], given: Any) -> list[Fields]:
        model = paths_of(self.request)[path].model
        assert model
        rules = rules_of(model, Owner.CUSTOMER)
        counter = counter_of(rules)
        if not isinstance(given, list) or not all(_is_item(item, counter) for item in given):
            return list(rows)
        offered, firm_copies = _copies(given, counter), _copies(firm, counter)
        kept: list[Fields] = []
        unmatched: list[tuple[int, bool]] = []
        for copy in _copies(rows, counter):
            is_firm = copy in firm_copies
            if is_firm:
                firm_copies.remove(copy)
            match = next((item for item in offered if _keeps(rules, copy, item)), None)
            if match is None:
                unmatched.append((len(kept), is_firm))
                kept.append(copy)
            else:
                offered.remove(match)
                kept.append(self.proposal(copy, copy if is_firm else {}, match, f"{path}."))
        for at, is_firm in unmatched:
            if offered:
                kept[at] = self.proposal(kept[at], kept[at] if is_firm else {}, offered.pop(0), f"{path}.")
            elif self.may_lessen and not is_firm:
                kept[at] = {}
        for item in offered:
            labels = {name: item[name] for name in ("name", "id") if name in item}
            kept.append(labels | self.proposal({}, {}, item, f"{path}."))
        return _grouped([item for item in kept if item], counter)


def _is_item(item: object, counter: str) -> bool:
    return isinstance(item, dict) and type(item.get(counter, 1)) is int and 1 <= item.get(counter, 1) <= _MOST_COPIES


def _copies(rows: Sequence[Fields], counter: str) -> list[dict[str, Any]]:
    singles = ({name: value for name, value in row.items() if name != counter} for row in rows)
    return [single for row, single in zip(rows, singles, strict=True) for _ in range(row.get(counter, 1))]


def _keeps(rules: Mapping[str, Rule], old: Fields, new: Fields) -> bool:
    """Whether an item has the numbers of a stated one. It may leave some out, but not all."""
    shared = [name for name in old.keys() & new.keys() if name in rules and rules[name].is_number]
    return bool(shared) and all(old[name] == new[name] for name in shared)


def _grouped(copies: Sequence[Fields], counter: str) -> list[Fields]:
    if not counter:
        return list(copies)
    rows: dict[str, dict[str, Any]] = {}
    for copy in copies:
        if (key := json.dumps(copy, sort_keys=True)) in rows:
            rows[key][counter] = rows[key].get(counter, 1) + 1
        else:
            rows[key] = dict(copy)
    return list(rows.values())
