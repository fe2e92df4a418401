"""Says part of a building request back to the person, briefly."""

from collections.abc import Iterator, Mapping
from typing import Any

from specs.building import BuildingRequest
from specs.contract import Lang
from specs.vocabulary import Words


def restated(values: Mapping[str, Any], lang: Lang) -> str:
    """
    >>> restated({"per_room": 3, "people": 42}, "ru")
    '42 человека; по 3 в комнате'
    """
    say = Words("building_brief", lang)
    fields = [field for field in BuildingRequest.model_fields if field != "lang" and values.get(field) is not None]
    return say("semicolon").join(part for field in fields for part in _parts(field, values[field], say))


def _parts(field: str, value: Any, say: Words) -> Iterator[str]:
    match field:
        case "people" | "storeys":
            yield Words("building", say.lang).count(field, value)
        case "room_mix":
            for group in value:
                yield say("said.room_mix", rooms=say.count("rooms", group.get("count", 1)), n=group["per_room"])
        case "extra_rooms":
            for room in value:
                text = f"{room['name']} {say.amount(room['area_m2'], 'm²')}"
                yield text if room.get("count", 1) == 1 else f"{room['count']} × {text}"
        case "module" | "plot":
            for name, size in value.items():
                side, _, unit = name.partition("_")
                yield say(f"said.{field}_{side}", size=say.amount(size, unit))
        case "ensuite" | "separate_sanitary" | "corridor":
            yield say(f"said.{field}.{str(value).lower()}")
        case "title":
            yield from (say(f"said.title.{name}", text=text) for name, text in value.items() if text)
        case _:
            yield say(f"said.{field}", n=value)
