"""Lays what a message says over what was stated before.

Besides a request's fields, a phrase may fill these slots:

| Slot       | Says                                                                              |
|------------|-----------------------------------------------------------------------------------|
| `edit`     | `add`, `replace` or `remove`. In a phrase by itself, it speaks of the next phrase |
| `old`      | The number that is to be replaced; with `back`, by the phrase before it           |
| `position` | Which item of a list is meant, from 1                                             |
| `single`   | The item is spoken of in the singular, so it may be one of several equal ones     |
| `every`    | The detail holds for all items                                                    |
| `number`   | A bare number: the answer to a question, or a correction                          |
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from math import log
from typing import Any

from pydantic import BaseModel

from specs.contract import Lang, Owner
from specs.phrases import Phrase, Phrasebook
from validators.anchor.items import ItemList
from validators.anchor.missing import missing_from
from validators.anchor.ownership import paths_of

_POINTERS = {"edit", "old", "position", "back"}


@dataclass(frozen=True)
class Laid:
    """In `phrases`, those that found no place have no slots, and those with a second reading are guesses."""

    values: dict[str, Any]
    phrases: Sequence[Phrase]


def lay(
    request: type[BaseModel], book: Phrasebook, phrases: Sequence[Phrase], stated: Mapping[str, Any], lang: Lang
) -> Laid:
    paths, values = paths_of(request), deepcopy(dict(stated))
    said = [phrase.saying({}) if phrase.is_denied else phrase for phrase in phrases]
    said = [_numbered(phrase, request, book, stated, lang) for phrase in _with_pointers(said)]
    said = list(book.derive(said, stated))

    outcome = [phrase for phrase in said if not phrase.slots or phrase.is_guess]
    given: dict[str, Any] = {}
    for phrase in said:
        fields = {path: value for path, value in phrase.slots.items() if path in paths}
        fields = {path: value for path, value in fields.items() if path == _top(path) or not paths[_top(path)].is_list}
        if fields:
            outcome.append(_set(values, given, fields, phrase))
    for name, rule in paths.items():
        own = [phrase for phrase in said if any(slot.startswith(f"{name}.") for slot in phrase.slots)]
        if own and rule.is_list:
            items = ItemList(name, request, book, values.get(name, ()), lang)
            outcome += items.edit(own)
            _put(values, name, [_nested(row) for row in items.rows] or None)
    return Laid(values, outcome)


def _nested(fields: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path, value in fields.items():
        _put(values, path, value)
    return values


def _top(path: str) -> str:
    return path.partition(".")[0]


def _with_pointers(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Hands "add", "make it" and "instead of 400 A" to the phrases that they speak of."""
    joined: list[Phrase] = []
    waiting: list[Phrase] = []
    for phrase in phrases:
        if waiting and (waiting[0].sentence != phrase.sentence or not phrase.slots):
            joined, waiting = joined + _dangling(waiting), []
        if "back" in phrase and joined and joined[-1].slots:
            joined[-1] = joined[-1].saying({**joined[-1].slots, "old": phrase["old"]})
        elif phrase.slots and _POINTERS.issuperset(phrase.slots):
            waiting.append(phrase)
        else:
            pointers = {slot: value for each in waiting for slot, value in each.slots.items()}
            joined.append(phrase.saying({**pointers, **phrase.slots}, is_guess=any(each.is_guess for each in waiting)))
            waiting = []
    return joined + _dangling(waiting)


def _dangling(pointers: Sequence[Phrase]) -> list[Phrase]:
    """A "sorry" with nothing after it is harmless. A "remove" is not."""
    return [phrase.saying({}) for phrase in pointers if phrase.slots != {"edit": "replace"}]


def _numbered(
    phrase: Phrase, request: type[BaseModel], book: Phrasebook, stated: Mapping[str, Any], lang: Lang
) -> Phrase:
    """A bare number replaces the one that it names; else it answers the question; else it corrects the nearest."""
    if "number" not in phrase:
        return phrase
    number, known = phrase["number"], list(dict.fromkeys(_numbers(request, stated)))
    missing = missing_from(request, book, stated, lang)
    # "No, 60" answers no question about a detail.
    is_correction = known and "edit" in phrase and not (missing and missing[0].field in book.main)
    if "old" in phrase:
        known = [(path, value) for path, value in known if value == phrase["old"]]
    elif missing and not is_correction:
        rule = paths_of(request)[missing[0].field]
        is_answer = rule.is_number and (not rule.is_whole or float(number).is_integer())
        return phrase.saying({missing[0].field: number} if is_answer else {}, is_guess=len(missing) > 1)
    if not known or number <= 0:
        return phrase.saying({})
    path, old = min(known, key=lambda pair: (abs(log(pair[1] / number)), pair[0] not in book.main))
    mains = [pair for pair in known if pair[0] in book.main]
    is_sure = len(known) == 1 or mains == [(path, old)]
    return phrase.saying({path: number, "old": old}, is_guess=not is_sure)


def _numbers(request: type[BaseModel], values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in values.items():
        rule = paths_of(request).get(prefix + name)
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                yield from _numbers(request, part, f"{prefix}{name}.")
            elif (
                rule and rule.is_number and rule.owner is not Owner.FREE and isinstance(part, int | float) and part > 0
            ):
                yield prefix + name, part


def _set(values: dict[str, Any], given: dict[str, Any], fields: Mapping[str, Any], phrase: Phrase) -> Phrase:
    """`given` has what the message has set so far. Of two values for one field the later is taken, as a guess."""
    edit, is_guess = phrase.get("edit"), False
    if edit == "remove":
        if not all(value is True or value is None for value in fields.values()):
            return phrase.saying({})
        fields = {path: value and False for path, value in fields.items()}
    if edit == "add" and (numeric := [path for path, value in fields.items() if type(value) in (int, float)]):
        if any(path in values for path in numeric):
            return phrase.saying({})
        is_guess = True
    for path, value in fields.items():
        is_guess |= given.get(path, value) != value
        given[path] = value
        _put(values, path, value)
    return phrase.guessed(is_guess)


def _put(values: dict[str, Any], path: str, value: object) -> None:
    """None takes the field out."""
    *parents, name = path.split(".")
    for parent in parents:
        values = values.setdefault(parent, {})
    if value is None:
        values.pop(name, None)
    else:
        values[name] = value
