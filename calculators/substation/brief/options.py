"""Reads the choices that are made in words: dry or oil, copper or aluminium, in soil or in air."""

from collections.abc import Iterator

from calculators.substation.brief.marks import QUANTITIES, Claim, Mark, Sheet, conductor_of

_TAGGED = {"mode.single_phase": "phases 1", "mode.three_phase": "phases 3"}
_VALUES = {"true": True, "false": False}


def options(sheet: Sheet) -> Iterator[Claim]:
    for mark in sheet.marks:
        word, tags, after = mark.word, mark.clause.tags, sheet.near(mark, 1)
        option = word.tagged("sub_option") or next((_TAGGED[tag] for tag in word.tags if tag in _TAGGED), "")
        field, _, value = option.partition(" ")
        is_equipment = bool(tags & {"thing.transformer", "sub.station", "aspect.fault"})
        if metal := conductor_of(word):
            yield Claim("cable_material", metal, (mark, *_grade(sheet, mark)))
        elif field == "phases" and is_equipment and after.letter not in "LFJ":
            mark.is_read = mark.is_free and value == "3"
        elif field in ("transformer_type", "laying") and after.letter in "J_" and not is_equipment:
            # An "oil pump" and an "air compressor" are loads.
            mark.is_read = mark.is_read or after.letter == "J"
        elif field and not _is_of_another_thing(sheet, mark, field) and not _is_commented(sheet, mark):
            yield Claim(field, int(value) if value.isdecimal() else _VALUES.get(value, value), (mark,))


def _is_of_another_thing(sheet: Sheet, mark: Mark, field: str) -> bool:
    """ "Copper busbars", "dry soil", "an air-cooled transformer"; and "IEC" may mean any of its standards."""
    tags, after = mark.clause.tags, sheet.near(mark, 1)
    match field:
        case "cable_material":
            return after.letter != "C" and bool(tags & {"thing.busbar", "thing.transformer", "sub.foreign"})
        case "transformer_type":
            return after.word.has("sub_option.laying soil", "sub_option.laying air") and not after.lead
        case "laying":
            is_carried = tags & {"thing.cable", "sub.cable", "thing.feeder"}
            return bool(tags & {"thing.transformer", "sub.station"}) and not is_carried
    return mark.word.has("sub.standards") and not tags & {"aspect.fault", "sub_lead.method"}


def _is_commented(sheet: Sheet, mark: Mark) -> bool:
    """Unknown words that are said of a choice may turn it down: "copper is too dear", "алюминий ненадёжен"."""
    rest = sheet.marks[mark.at + 1 : mark.at + 4]
    for other in (other for other in rest if other.clause is mark.clause):
        if other.letter in QUANTITIES or other.lead & {"sub_lead.for", "sub_lead.onto"}:
            break
        if other.letter == "_":
            return "sub_lead.is" in other.lead or not any(one.letter in QUANTITIES for one in mark.clause.marks)
    return False


def _grade(sheet: Sheet, mark: Mark) -> list[Mark]:
    """The digit in "СИП-2" and the letter in "NYY-J" belong to the mark."""
    after = sheet.near(mark, 1)
    is_joined = sheet.brief.text[mark.word.end : after.word.start] == "-" and len(after.word.text) == 1
    return [after] if is_joined and after.letter in "n_" and sheet.near(after, 1).letter != "x" else []
