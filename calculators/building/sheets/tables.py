"""The album's words and tables: general data, schedules and checks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from calculators.building import climate, norms
from calculators.building.quantities import Quantity, blocks_of, furniture_of, openings_of
from calculators.building.sheets.elevations import ridge_mm
from calculators.building.structure import Structure
from calculators.building.structure.whole import GROUND_MM
from calculators.building.utilities import utilities_of
from calculators.drafting.pages import Pages
from specs import check_words
from specs.checks import Check, Checked, Evidence, Status, overall
from specs.plan import RoomKind
from specs.vocabulary import Words, capitalized


def _fixed(value: float, digits: int, words: Words) -> str:
    return f"{value:.{digits}f}".replace(".", words("decimal_mark"))


def _in_ranges(keys: Sequence[str]) -> str:
    """
    >>> _in_ranges(["101", "102", "103", "105", "106", "107a"])
    '101–103, 105, 106, 107a'
    """
    runs = groupby(
        enumerate(keys), lambda pair: int(pair[1]) - pair[0] if pair[1].isascii() and pair[1].isdecimal() else pair
    )
    groups = ([key for _, key in run] for _, run in runs)
    return ", ".join(f"{own[0]}–{own[-1]}" if own[2:] else ", ".join(own) for own in groups)


def room_schedule(pages: Pages, structure: Structure, storey: int) -> None:
    """Rooms that are alike share a row."""
    words, spaces = Words("album", structure.words.lang), structure.survey.storeys[storey]
    alike: dict[tuple[str, float], list[str]] = defaultdict(list)
    for space in sorted(
        spaces, key=lambda space: (not space.room.key.isdecimal(), len(space.room.key), space.room.key)
    ):
        people = f", {structure.words.count('people', space.residents)}" if space.residents else ""
        alike[space.room.name + people, round(space.area_m2, 2)].append(space.room.key)
    rows = [(_in_ranges(keys), name, _fixed(area, 2, words), str(len(keys))) for (name, area), keys in alike.items()]
    rows.append(("", words("total"), _fixed(sum(space.area_m2 for space in spaces), 2, words), str(len(spaces))))
    pages.heading(words("rooms"))
    pages.table((38, 50, 23, 12), words("room_columns").split("|"), rows)


def subject_of(structure: Structure) -> str:
    survey, words = structure.survey, structure.words
    people = survey.people if survey.type == "dormitory" else survey.plan.people
    return words("draw.listed") if survey.type == "custom" or not people else words(f"subject.{survey.type}", n=people)


def _figures(structure: Structure) -> Iterator[tuple[str, str]]:
    survey, plan, words, outline = (
        structure.survey,
        structure.plan,
        Words("album", structure.words.lang),
        structure.outline,
    )
    footprint_m2 = (
        survey.shells[1].area + sum(box.width * box.height for porch in structure.porches for box in porch)
    ) / 1e6
    volume_m3 = sum(shell.area for shell in survey.shells.values()) * structure.storey_mm / 1e9
    bedrooms, needs = survey.of_kind(RoomKind.BEDROOM), utilities_of(survey, structure.panel_mm)
    winter = climate.winter_of(plan.city, plan.climate)
    values = {
        "use": subject_of(structure),
        "bedrooms": bedrooms and len(bedrooms),
        "storeys": len(structure.storeys),
        "size": " × ".join(
            words.number(each / 1000) for each in (outline.width, outline.height, ridge_mm(structure) - GROUND_MM)
        ),
        "footprint": _fixed(footprint_m2, 1, words),
        "area": _fixed(sum(space.area_m2 for space in survey.spaces), 2, words),
        "living": bedrooms and _fixed(sum(space.area_m2 for space in bedrooms), 2, words),
        "volume": _fixed(volume_m3, 0, words),
        "height": words.number(structure.clear_mm / 1000),
        "blocks": f"{len(structure.blocks)} / {len(structure.block_types)}",
        "panel": words.number(structure.panel_mm),
        "fire": f"{survey.rating.degree}, {structure.words('fire_class', number=survey.rating.fire_class[1])}",
        "city": plan.city and (structure.words(f"city.{key}") if (key := climate.city_key(plan.city)) else plan.city),
        "winter": winter and words("winter", coldest=winter.coldest_c, days=winter.heating_days, mean=winter.mean_c),
        "power": words.number(needs.power_kw),
        "heat": words.number(needs.heat_kw),
        "water": words.number(needs.water_m3_day),
    }
    return ((words(f"figure.{name}"), str(value)) for name, value in values.items() if value)


def general_data(pages: Pages, structure: Structure, result: Checked, titles: Sequence[str]) -> None:
    words = Words("album", structure.words.lang)
    pages.heading(words("figures"))
    pages.table((3, 2), words("data_columns").split("|"), _figures(structure))
    pages.heading(words("notes"))
    notes = [
        *result.assumptions,
        *utilities_of(structure.survey, structure.panel_mm).working,
        words("note.levels"),
        words("note.structure"),
    ]
    for number, note in enumerate(notes, 1):
        pages.text(f"{number}. {note}")
    pages.turn()
    pages.heading(words("sheets"))
    runs = [
        (title, [number for number, _ in run]) for title, run in groupby(enumerate(titles, 1), lambda pair: pair[1])
    ]
    rows = [(f"{own[0]}–{own[-1]}" if own[1:] else str(own[0]), title) for title, own in runs]
    pages.table((1, 7), words("sheet_columns").split("|"), rows)


def schedules(pages: Pages, structure: Structure) -> None:
    words, openings = Words("album", structure.words.lang), list(openings_of(structure))
    windows = [each for each in openings if getattr(each.key, "kind", "") == "window"]
    lists: dict[str, list[Quantity]] = {
        "blocks": list(blocks_of(structure)),
        "doors": [each for each in openings if each not in windows],
        "windows": windows,
        "furniture": list(furniture_of(structure)),
    }
    for name, quantities in lists.items():
        rows = [(str(number), each.name, str(each.amount)) for number, each in enumerate(quantities, 1)]
        if rows:
            pages.heading(words(f"schedule.{name}"))
            pages.table(
                (1, 10, 1.5),
                words("schedule_columns").split("|"),
                [*rows, ("", words("total"), str(sum(each.amount for each in quantities)))],
            )


def _found_and_asked(check: Check, names: Words, words: Words) -> tuple[str, str]:
    if check.value is None or check.limit is None:
        return "", ""
    if check.limit == 0:
        return names.amount(check.value, check.unit) if check.value else words("none"), words("not_allowed")
    is_minimum = norms.RULES[check.id].is_minimum
    return names.amount(check.value, check.unit), words(
        "at_least" if is_minimum else "at_most", limit=names.amount(check.limit, check.unit)
    )


def checks(pages: Pages, structure: Structure, result: Checked) -> None:
    names, words = structure.words, Words("album", structure.words.lang)
    pages.heading(words("checks"))
    pages.text(words(f"verdict.{overall(result.checks)}"), 2.5)
    rows = [
        (
            f"{capitalized(check_words.named(names, check))}{'. ' + check.reason if check.reason else ''}",
            *_found_and_asked(check, names, words),
            check.source,
            words(f"status.{check.status}"),
        )
        for check in result.checks
    ]
    failed = {at for at, check in enumerate(result.checks) if check.status is Status.FAIL}
    pages.table((58, 33, 33, 42, 25), words("check_columns").split("|"), rows, failed)
    note = [words("evidence.sourced")]
    for evidence in (Evidence.UNCONFIRMED, Evidence.ASSUMED):
        own = dict.fromkeys(
            names(f"check.{check.id}") for check in result.checks if check.evidence is evidence and check.limit
        )
        note += [words(f"evidence.{evidence}", items=", ".join(own))] if own else []
    pages.text(" ".join(note))
