"""The reader for a tool with no `read_brief`: it goes by units, and by what the request's fields are called."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

from pydantic import BaseModel

from specs.brief import Brief, Reading
from specs.contract import Owner
from specs.units import unit_in_name
from specs.vocabulary import Words
from validators.anchor.mentions import Mention, is_named, mentions_of, numeric_rules, vocabulary_of
from validators.anchor.ownership import Rule, rules_of

Path: TypeAlias = tuple[str, ...]

_LONGEST_SHOWN = 400


def read_by_names(model: type[BaseModel], brief: Brief) -> Reading:
    """A quantity is placed only if one field suits it, and no other quantity suits that field as well."""
    fields, values = dict(_plain_fields(model, Owner.CUSTOMER, ())), deepcopy(dict(brief.stated))
    every = list(numeric_rules(model))
    claims: dict[Path, list[tuple[int, float]]] = {}
    for at, mention in enumerate(mentions_of(brief, brief.quantities)):
        rule = _only_field(mention, every)
        path = next((path for path, own in fields.items() if own is rule), None)
        if (
            path
            and len(path) > 1
            and not is_named(fields[path].called, mention.near)
            and not is_named(path[:-1], mention.near)
        ):
            continue
        if path and (amount := mention.amount_for(fields[path])) is not None:
            claims.setdefault(path, []).append((at, amount))
    placed = set()
    for path, ((at, amount), *rivals) in claims.items():
        if not rivals:
            _put(values, path, int(amount) if amount.is_integer() else amount)
            placed.add(at)
    for path, rule in fields.items():
        if len(chosen := choices_in(brief, rule)) == 1:
            _put(values, path, chosen[0])
    words = Words("agent", brief.lang)
    missing = [
        _label(name, rule)
        for name, rule in rules_of(model, Owner.CUSTOMER).items()
        if rule.is_required and name not in values
    ]
    return Reading(
        values,
        unread=[word for at, word in enumerate(brief.quantities) if at not in placed]
        + [word for word in brief.words if word.has("cue.times") and values],
        questions=[words("missing", fields=words.join(missing))] if missing else [],
        understood=restated(values),
    )


def choices_in(brief: Brief, rule: Rule) -> list[Any]:
    """The values of a flag or an enumeration that the message names. "Not" turns a flag, and rules a word out."""
    found = []
    for sentence in brief.sentences if rule.choices else ():
        for at, word in enumerate(sentence):
            is_denied = any(before.has("cue.not") for before in sentence[max(0, at - 2) : at])
            said = vocabulary_of([word])
            if True in rule.choices:
                found += [not is_denied] * is_named([name for name in rule.called if len(name) > 3], said)
            elif not is_denied:
                found += [choice for choice in rule.choices if is_named([choice], said)]
    return list(dict.fromkeys(found))


def _only_field(mention: Mention, rules: Sequence[Rule]) -> Rule | None:
    suiting = [rule for rule in rules if mention.amount_for(rule) is not None]
    named = [rule for rule in suiting if is_named(rule.called, mention.near)]
    if not named and mention.unit:
        # A customer's figure must never be taken for a rating, so a designer's field has to be named.
        named = [rule for rule in suiting if rule.owner is Owner.CUSTOMER and rule.unit]
    # "Four people per room" names `per_room` more fully than it names a room's people.
    said = [{name for name in rule.called if is_named([name], mention.near)} for rule in named]
    named = [rule for rule, own in zip(named, said, strict=True) if not any(own < other for other in said)]
    return named[0] if len(named) == 1 else None


def _plain_fields(model: type[BaseModel], owner: Owner, path: Path) -> Iterator[tuple[Path, Rule]]:
    for name, rule in rules_of(model, owner).items():
        if rule.is_list or rule.owner is Owner.FREE:
            continue
        if rule.model:
            yield from _plain_fields(rule.model, rule.owner, (*path, name))
        else:
            yield (*path, name), rule


def _put(values: dict[str, Any], path: Path, value: object) -> None:
    for name in path[:-1]:
        values = values.setdefault(name, {})
    values[path[-1]] = value


def _label(name: str, rule: Rule) -> str:
    return f"{name} ({rule.unit})" if rule.unit and not unit_in_name(name) else name


def restated(values: Mapping[str, Any]) -> str:
    """
    >>> restated({"load_kg": 1200, "crate": {"fragile": True}})
    'load_kg = 1200; crate = (fragile = true)'
    """
    text = "; ".join(f"{name} = {_shown(value)}" for name, value in values.items())
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return f"({restated(value)})"
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    return value if isinstance(value, str) else json.dumps(value)
