"""The fields of a request and their values as a person is told them: by their labels, with rows counted from 1."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from specs.labels import label
from specs.units import Unit, unit_in_name
from specs.vocabulary import Words, capitalized, entries
from specs.wording import BOOK, Wording, cited, in_each_language, joined, say, shortened

FieldPath: TypeAlias = str | Sequence[str | int]
"""Either `"loads[0].count"` or `("loads", 0, "count")`."""

_STEP = re.compile(r"\[ (?P<row> [0-9]{1,9} ) \] | (?P<name> [^.\[\]]+ )", re.VERBOSE)
_FURTHER_UNITS = {"_temp_c": Unit.CELSIUS, "_mohm": Unit.MOHM, "_per_km": Unit.COUNT, "_kvar": Unit.KVAR}
_MOST_PARTS = 4
_LONGEST_VALUE = 160
_LARGEST_NUMBER = 1e15


def _steps(path: FieldPath) -> list[str | int]:
    """
    >>> _steps("loads[0].count")
    ['loads', 0, 'count']
    """
    if isinstance(path, str):
        return [found["name"] or int(found["row"]) for found in _STEP.finditer(path)]
    return list(path)


def _entry(*keys: tuple[str, str]) -> Wording | None:
    """The first that exists of these books' keys."""
    return next((Wording(entries(book)[key]) for book, key in keys if key in entries(book)), None)


def field_label(path: FieldPath) -> Wording:
    """
    >>> field_label("loads[0].power_kw")("en"), field_label(("plot", "width_m"))("fr")
    ('load 1, active power', 'terrain, largeur')
    """
    parts: list[Wording] = []
    previous: str | int | None = None
    for step in _steps(path):
        if isinstance(step, str):
            parts.append(_label(step))
        elif item := _entry((BOOK, f"item.{previous}"), ("fields", f"item.{previous}")):
            parts[-1] = joined([item, str(step + 1)], "space")
        else:
            parts.append(joined([say("item.any"), str(step + 1)], "space"))
        previous = step
    return joined(parts) if parts else say("item.input")


def _label(name: str) -> Wording:
    return in_each_language(lambda lang: label(name, lang))


def field_place(path: FieldPath) -> Wording:
    """The label, as it opens a sentence."""
    labelled = field_label(path)
    return in_each_language(lambda lang: capitalized(labelled(lang)))


def field_name(path: FieldPath) -> Wording:
    """The label, in quotation marks."""
    return cited(field_label(path), _LONGEST_VALUE)


def label_with_unit(name: str) -> Wording:
    """
    >>> label_with_unit("length_m")("ru"), label_with_unit("people")("en")
    ('длина, м', 'people')
    """
    unit = _unit_of(name)
    symbol = _entry(("common", f"unit.{unit}")) or unit
    return joined([_label(name), symbol]) if unit else _label(name)


def field_value(path: FieldPath, value: object) -> Wording:
    """A number gets its unit, a choice its words, and a record its labels.

    >>> field_value("loads[0].power_kw", 7.5)("ru"), field_value("laying", "soil")("ru")
    ('7,5 кВт', '«в земле»')
    """
    name = next((step for step in reversed(_steps(path)) if isinstance(step, str)), "")
    if value is None:
        return say("value.none")
    if isinstance(value, bool):
        return say("value.true" if value else "value.false")
    if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
        return in_each_language(lambda lang: Words(BOOK, lang).amount(value, _unit_of(name)))
    if isinstance(value, Mapping):
        stated = [(str(key), item) for key, item in value.items() if item is not None][: _MOST_PARTS + 1]
        return _bracketed([joined([_label(key), field_value([key], item)], "space") for key, item in stated])
    if isinstance(value, list | tuple):
        items = [field_value([name], item) for item in value[: _MOST_PARTS + 1]]
        return _listed(items)
    return cited(_entry((BOOK, f"value.{name}.{value}"), ("fields", f"choice.{name}.{value}")) or value)


def _unit_of(name: str) -> str:
    further = (unit for ending, unit in _FURTHER_UNITS.items() if name.endswith(ending))
    return next(further, unit_in_name(name) or "")


def _listed(parts: Sequence[Wording]) -> Wording:
    if not parts:
        return say("value.none")
    shown = joined([*parts[:_MOST_PARTS], "…"] if len(parts) > _MOST_PARTS else parts)
    return in_each_language(lambda lang: shortened(shown(lang), _LONGEST_VALUE))


def _bracketed(parts: Sequence[Wording]) -> Wording:
    shown = _listed(parts)
    return in_each_language(lambda lang: f"({shown(lang)})")


def tool_name(name: str) -> Wording:
    """A plugin's tool is called by its own words."""
    return _entry((BOOK, f"tool.{name}")) or in_each_language(lambda _: name.replace("_", " "))
