"""Part of a substation request, in the person's language."""

from collections.abc import Iterator, Mapping
from typing import Any

from specs.vocabulary import Words, entries

_SIZES = {"current_a": "A", "power_kw": "kW", "power_kva": "kVA"}


def restated(words: Words, values: Mapping[str, Any]) -> str:
    """
    >>> restated(Words("substation_brief", "en"), {"loads": [{"count": 2, "current_a": 600}], "category": 2})
    'load 2 × 600 A; category 2'
    """
    loads = [words("load", load=load_name(words, load) + _details(words, load)) for load in values.get("loads", ())]
    rest = {key: value for key, value in values.items() if key not in ("loads", "nameplate", "lang")}
    return "; ".join([*loads, *_fields(words, {**rest, **(values.get("nameplate") or {})})])


def load_name(words: Words, load: Mapping[str, Any]) -> str:
    count = f"{load['count']} ×" if load.get("count", 1) > 1 else None
    sizes = [words.amount(load[key], unit) for key, unit in _SIZES.items() if load.get(key)]
    return " ".join(filter(None, [load.get("name") and words("name", name=load["name"]), count, *sizes]))


def _details(words: Words, load: Mapping[str, Any]) -> str:
    rest = {key: value for key, value in load.items() if key not in ("name", "count", *_SIZES)}
    return f" ({details})" if (details := ", ".join(_fields(words, rest))) else ""


def _fields(words: Words, values: Mapping[str, Any]) -> Iterator[str]:
    known = entries(words.book)
    for field, value in values.items():
        if (choice := f"choice.{field}.{str(value).lower()}") in known:
            yield words(choice)
        elif value is not None:
            yield words(f"field.{field}", value=value) if f"field.{field}" in known else f"{field} = {value}"
