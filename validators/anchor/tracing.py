"""Lets a model's call place the quantities that the reader left over. It can only add to the spec what was written.

Whatever is not traced here stays out of the spec, and `hold` then refuses it.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from typing import Any

from pydantic import BaseModel

from specs.brief import Brief
from specs.contract import Owner
from specs.units import unit_in_name
from validators.anchor.holding import Fields, Rules, suiting
from validators.anchor.mentions import Mention, is_named, mentions_of, numeric_rules, vocabulary_of
from validators.anchor.naming import choices_in
from validators.anchor.ownership import Rule, rules_of

_LABELS = ("name", "id")


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _has_amount(mention: Mention, rule: Rule, value: object) -> bool:
    amount = mention.amount_for(rule)
    return amount is not None and isinstance(value, int | float) and isclose(amount, value)


def _adds_to(rules: Rules, old: Fields, new: Fields) -> bool:
    """Whether an item has all that a locked one has, and so only gives it more: a length for a load."""
    kept = (name for name in old if rules[name].owner is not Owner.FREE and not rules[name].is_copies)
    return all(new.get(name) == old[name] for name in kept)


class Tracer:
    """Takes mentions out of `left` as it places them."""

    def __init__(self, model: type[BaseModel], mentions: Sequence[Mention], brief: Brief) -> None:
        self.left = list(mentions)
        self._model, self._brief = model, brief
        self._numeric = list(numeric_rules(model))

    def grown(self, spec: Fields, given: Fields) -> dict[str, Any]:
        values = dict(spec)
        for name, rule in rules_of(self._model, Owner.CUSTOMER).items():
            if name in given and (value := self._field(name, rule, spec.get(name), given[name])) is not None:
                values[name] = value
        return values

    def _field(self, top: str, rule: Rule, locked: Any, value: Any) -> Any:
        """What the spec holds for the field from now on. `top` names the request's field that it is part of."""
        if rule.owner is Owner.FREE:
            return locked
        if rule.model and rule.is_list and isinstance(value, list):
            return self._items(top, rules_of(rule.model, rule.owner), locked or [], value) or locked
        if rule.model and not rule.is_list and isinstance(value, dict):
            rules = rules_of(rule.model, rule.owner)
            inner = {
                name: self._field(top, rules[name], (locked or {}).get(name), part)
                for name, part in value.items()
                if name in rules
            }
            return (locked or {}) | {name: part for name, part in inner.items() if part is not None} or None
        parts = value if rule.is_list and isinstance(value, list) else [value]
        if value == locked or not parts:
            return locked
        before = list(self.left)
        if all(self._takes(rule, part, top if locked is not None else None) for part in parts):
            return value
        self.left = before
        return locked

    def _takes(self, rule: Rule, value: object, amends: str | None) -> bool:
        if not _is_number(value):
            return self._was_said(rule, value, only_now=amends is not None)
        for mention in self.left:
            if self._fits(mention, rule, value) and (amends is None or amends in mention.may_amend):
                self.left.remove(mention)
                return True
        return False

    def _fits(self, mention: Mention, rule: Rule, value: object) -> bool:
        """A quantity goes to a field that it names; if it names none, never to a rating in place of a load."""
        if not _has_amount(mention, rule, value):
            return False
        if is_named(rule.called, mention.near):
            return True
        rivals = [other for other in self._numeric if mention.amount_for(other) is not None]
        if any(is_named(other.called, mention.near) for other in rivals if not other.is_copies):
            return False
        if not mention.unit and mention.near and not (rule.is_copies or rule.is_required) and len(rivals) > 1:
            return False  # "Three workshops" is no category, but "a crew of 50" may be the missing head count.
        return rule.owner is Owner.CUSTOMER or all(other.owner is not Owner.CUSTOMER for other in rivals)

    def _was_said(self, rule: Rule, value: object, *, only_now: bool = False) -> bool:
        briefs = [self._brief] if only_now else [*self._brief.earlier, self._brief]
        if rule.choices:
            return any(value in choices_in(brief, rule) for brief in briefs)
        return isinstance(value, str) and any(is_named([value], vocabulary_of(brief.words)) for brief in briefs)

    def _items(self, top: str, rules: Rules, locked: list[Fields], given: Sequence[Any]) -> list[Fields]:
        """Locked items stay, unless the person's message changes them."""
        counter = next((name for name, rule in rules.items() if rule.is_copies), "")
        copies: Counter[str] = Counter()
        for item in given:
            if not isinstance(item, dict) or type(count := item.get(counter, 1)) is not int or count < 1:
                return locked
            copies[json.dumps({name: part for name, part in item.items() if name != counter}, sort_keys=True)] += count
        offered = [(json.loads(text), count) for text, count in copies.items()]
        rows = [list(suiting(rules, locked, item)) for item, _ in offered]
        omitted = [item for row, item in enumerate(locked) if not any(row in found for found in rows)]
        items = list(locked)
        for (item, count), found in zip(offered, rows, strict=True):
            if (count := count - sum(locked[row].get(counter, 1) for row in found)) <= 0:
                continue
            alike = [old for old in omitted if old.get(counter, 1) == count]
            extended = next((old for old in alike if _adds_to(rules, old, item)), None)
            old = extended or next((old for old in alike if self._changes(old, item)), None)
            if old and (changed := self._item(rules, item, old, "" if extended else top)):
                omitted.remove(old)
                items[items.index(old)] = changed
            elif count > 1 and counter and (counted := self._item(rules, item | {counter: count})):
                items.append(counted)
            else:
                while count and (single := self._item(rules, item)):
                    items.append(single)
                    count -= 1
        return items

    def _changes(self, old: Fields, new: Fields) -> bool:
        """An item with a name is changed by a message that names it; one without, by "make it" or "instead"."""
        words = self._brief.words
        if name := old.get("name"):
            digits = re.findall(r"\d+", name)
            return name == new.get("name") and is_named([" ".join(digits) or name], vocabulary_of(words))
        return any(word.has("cue.replace") for word in words) and not any(word.has("cue.add") for word in words)

    def _item(self, rules: Rules, item: Fields, old: Fields | None = None, amends: str = "") -> dict[str, Any] | None:
        """An item's numbers stand side by side in the message, so that two items cannot swap theirs."""
        traced = {**(old or {}), **{name: item[name] for name in _LABELS if name in item and name in rules}}
        numbers, needed = {}, set()
        for name, value in item.items():
            rule = rules.get(name)
            if rule is None or rule.owner is Owner.FREE or traced.get(name) == value:
                continue
            is_needed = rule.owner is Owner.CUSTOMER and value != traced.get(name, rule.default)
            if _is_number(value):
                numbers[name] = value
                needed |= {name} if is_needed else set()
            elif self._was_said(rule, value):
                traced[name] = value
            elif is_needed:
                return None
        label = re.findall(r"\d+", " ".join(str(item.get(name, "")) for name in _LABELS))
        for start in range(len(self.left)):
            found, end = self._run(rules, numbers, label, start, amends)
            if found and needed <= set(found):
                del self.left[start:end]
                return traced | found
        return None

    def _run(
        self, rules: Rules, numbers: Fields, label: Sequence[str], start: int, amends: str
    ) -> tuple[dict[str, Any], int]:
        found: dict[str, Any] = {}
        for at, mention in enumerate(self.left[start:], start):
            if at == start and mention.written in label:
                continue
            name = next(
                (name for name in numbers if name not in found and self._fits(mention, rules[name], numbers[name])),
                None,
            )
            if name is None or (amends and amends not in mention.may_amend):
                return found, at
            found[name] = numbers[name]
        return found, len(self.left)


def untraced(model: type[BaseModel], given: Fields, brief: Brief) -> list[str]:
    """For a tool with no spec: the customer's numbers that neither a message nor an earlier result has."""
    briefs = [*brief.earlier, brief]
    known = [mention for each in briefs for mention in mentions_of(each, each.quantities)]
    reported = [pair for each in briefs for envelope in each.results for pair in _numbers("", envelope.result)]

    def walk(rules: Rules, fields: Fields) -> Iterator[str]:
        for name, value in fields.items():
            rule = rules.get(name)
            for part in value if isinstance(value, list) else [value]:
                if rule and rule.model and isinstance(part, dict):
                    yield from walk(rules_of(rule.model, rule.owner), part)
                elif rule and rule.owner is Owner.CUSTOMER and _is_number(part) and part != rule.default:
                    is_reported = any(number == part and unit in (None, rule.unit) for unit, number in reported)
                    if not is_reported and not any(_has_amount(mention, rule, part) for mention in known):
                        yield name

    return list(dict.fromkeys(walk(rules_of(model, Owner.CUSTOMER), given)))


def _numbers(name: str, value: Any) -> Iterator[tuple[str | None, float]]:
    if isinstance(value, Mapping):
        yield from (pair for key, part in value.items() for pair in _numbers(key, part))
    elif isinstance(value, list):
        yield from (pair for part in value for pair in _numbers(name, part))
    elif _is_number(value):
        yield unit_in_name(name), value
