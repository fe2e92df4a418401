"""Works out loads and transformers from what a brief counts, and says where that is only a guess.

Besides the request's fields, the phrases of `reading_substation.toml` fill these slots:

| Slot        | Says                                                                                 |
|-------------|--------------------------------------------------------------------------------------|
| `form`      | How a load is told: `bare`, as a `line`, by a `name`, as `the_load`, or as a `total` |
| `lines`     | A heading that counts the loads after it; 0 if it only says that there are several   |
| `listed`    | The heading ends in a colon                                                          |
| `each`      | The size is that of each of the counted loads                                        |
| `inside`    | The load comes after "with"                                                          |
| `same_unit` | A size that is written with no unit                                                  |
| `one`       | The transformer is spoken of in the singular; `article`, only by an article          |
| `marked`    | The phrase holds a cable's type mark                                                 |
| `paired`    | The two feeders before it back each other up                                         |
| `on_duty`   | How many units of the load before it run; `standing_by` counts the others            |
| `tan_phi`   | In place of cos φ                                                                    |
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isclose, sqrt
from typing import Any

from calculators.substation import norms
from calculators.substation.stated_service import with_service
from specs.contract import Lang
from specs.phrases import Missing, Phrase, Phrasebook
from specs.vocabulary import Words

_COUNT, _KVA = "loads.count", "loads.power_kva"
_SIZES = ("loads.current_a", "loads.power_kw", _KVA)
_WHOLES = ("the_load", "total")
_SWITCHGEAR = frozenset({"loads.breaker_a", "incomer_a", "bus_tie_a", "ct_primary_a", "hv_fuse_a"})
_KILOAMPERES = re.compile(r"\d \s* [kк][aа] \b", re.VERBOSE | re.IGNORECASE)
_NUMBERED_OR_THOUSANDS = re.compile(r"[^\W\d]{3} \  \d \  \d{3} (?! \d )", re.VERBOSE)


def derive(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    said = _with_units([_with_cos_phi(_unless_a_fault(phrase)) for phrase in phrases])
    said = [phrase.guessed(_may_be_no_load(phrase, before)) for before, phrase in pairwise([None, *said]) if phrase]
    said = _with_ratings(said, stated)
    said = _with_counts(said)
    said = _with_headings(said, stated)
    said = _with_totals(said)
    said = with_service(said, stated)
    return [_with_one_transformer(_with_number(phrase), said, stated) for phrase in said]


def _size(phrase: Phrase) -> str | None:
    return next((size for size in _SIZES if size in phrase), None)


def _without(phrase: Phrase, *slots: str) -> dict[str, Any]:
    return {slot: value for slot, value in phrase.slots.items() if slot not in slots}


def _unless_a_fault(phrase: Phrase) -> Phrase:
    """A figure in kA that nothing calls a line or a load is a fault current of something."""
    is_fault = (
        phrase.get("form") in ("bare", "name") and "loads.current_a" in phrase and _KILOAMPERES.search(phrase.quote)
    )
    return phrase.saying({}) if is_fault else phrase


def _with_number(phrase: Phrase) -> Phrase:
    is_single = phrase.get("form") in ("line", "name") and phrase.get(_COUNT, 1) == 1
    return phrase.saying({**phrase.slots, "single": True}) if is_single else phrase


def _with_cos_phi(phrase: Phrase) -> Phrase:
    if "tan_phi" not in phrase:
        return phrase
    return phrase.saying(
        _without(phrase, "tan_phi") | {"loads.cos_phi": round(1 / sqrt(1 + phrase["tan_phi"] ** 2), 3)}
    )


def _with_units(phrases: Sequence[Phrase]) -> list[Phrase]:
    """In "the dryer takes 140 A, the mill 110" the unit is that of the load before. A fraction is cos φ."""
    said: list[Phrase] = []
    for phrase in phrases:
        if "same_unit" not in phrase:
            said.append(phrase)
        elif phrase["same_unit"] < 1:
            said.append(phrase.saying({"loads.name": phrase["loads.name"], "loads.cos_phi": phrase["same_unit"]}))
        elif said and said[-1].sentence == phrase.sentence and (size := _size(said[-1])):
            said.append(phrase.saying(_without(phrase, "same_unit") | {size: phrase["same_unit"]}))
        else:
            said.append(phrase.saying({}))
    return said


def _may_be_no_load(phrase: Phrase, before: Phrase | None) -> bool:
    """A figure may be a part of the load before it, or rate the switchgear before it.

    In "цех 1 200 А" the 1 may number the shop.
    """
    if "inside" in phrase and before and _size(before):
        return True
    if phrase.get("form") in ("name", "line"):
        return bool(_NUMBERED_OR_THOUSANDS.search(phrase.quote))
    if phrase.get("form") != "bare" or before is None:
        return False
    return not _SWITCHGEAR.isdisjoint(before.slots) or ("automatic_transfer" in before and not phrase.is_set_off)


def _with_ratings(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    """A bare figure in kVA that is a standard rating may be the transformer's."""
    loads = [phrase for phrase in phrases if _size(phrase)]
    has_rating = any("transformer_kva" in phrase for phrase in phrases)
    is_listed = (
        any("lines" in phrase for phrase in phrases)
        or sum(load.get("form") == "bare" and _KVA in load for load in loads) > 1
    )
    stated_kva = any("power_kva" in load for load in stated.get("loads", ()))
    settled = []
    for phrase in phrases:
        count = phrase.get(_COUNT, 1)
        if phrase.get("form") != "bare" or phrase.get(_KVA) not in norms.TRANSFORMERS_KVA or count > 2:
            settled.append(phrase)
        elif has_rating or (is_listed and not _opens(phrase, phrases)) or phrase.get("edit") in ("add", "remove"):
            settled.append(phrase.guessed(not is_listed or (count == 2 and len(loads) > 1)))
        elif count == 1 and (stated_kva or (len(loads) == 1 and not stated.get("loads"))):
            counted = any("transformers" in other for other in phrases)
            rating = {"transformer_kva": phrase[_KVA]}
            settled.append(phrase.saying(rating if counted else phrase.slots, is_guess="old" not in phrase))
        else:
            rating = {"transformer_kva": phrase[_KVA]} | ({"transformers": count} if _COUNT in phrase else {})
            is_amendment = "transformer_kva" in stated and (phrase.get("edit") == "replace" or "old" in phrase)
            is_sure = is_amendment or (count == 2 and phrase is loads[0])
            settled.append(phrase.saying(rating, is_guess=not is_sure))
    return settled


def _opens(phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """Whether it stands before a heading of the loads, and so outside their list."""
    return any("lines" in other for other in phrases) and not any(
        "lines" in other and other.start <= phrase.start for other in phrases
    )


def _with_counts(phrases: Sequence[Phrase]) -> list[Phrase]:
    """ "Two lines of 400 A and 125 A" are two lines. Any other bare figure after a count or a name is a guess."""
    said = list(phrases)
    places = [at for at, phrase in enumerate(said) if _size(phrase)]
    for order, at in enumerate(places):
        load, bare = said[at], []
        for place in places[order + 1 :] if load.get("form") != "bare" or _COUNT in load else ():
            if said[place].get("form") != "bare" or _COUNT in said[place] or "edit" in said[place]:
                break
            bare.append(place)
        count = load.get(_COUNT, 1)
        if bare and count == len(bare) + 1 and "each" not in load and load.get("form") != "bare":
            said[at] = load.saying(_without(load, _COUNT))
            is_sure = (
                said[bare[-1]].sentence == load.sentence
                and not said[bare[-1]].is_set_off
                and "loads.name" not in said[bare[-1]]
            )
        else:
            is_sure = load.get("form") == "bare" or (count == 1 and load.get("form") == "line")
        for place in bare:
            said[place] = said[place].guessed(not is_sure)
    for before, at in pairwise(places):
        if said[at].get("form") == "bare" and _size(said[at]) != _size(said[before]):
            said[at] = said[at].guessed()  # "200 kW (340 A)" may be one load.
    # A count of one is kept only where it amends a count.
    return [phrase.saying(_without(phrase, _COUNT)) if _is_plain_one(phrase) else phrase for phrase in said]


def _is_plain_one(phrase: Phrase) -> bool:
    return phrase.get(_COUNT) == 1 and phrase.get("edit") in (None, "add")


def _with_headings(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    """A heading must agree with the loads under it. Alone, it changes the count of the one load that there is."""
    said = list(phrases)
    headings = [at for at, phrase in enumerate(said) if "lines" in phrase]
    for at, end in zip(headings, [*headings[1:], len(said)], strict=False):
        heading, places = said[at], [place for place in range(at + 1, end) if _size(said[place])]
        lines, found = heading["lines"], sum(said[place].get(_COUNT, 1) for place in places)
        if lines > 1 and found == 1:
            load = said[places[0]]
            is_each = "each" in load and load.sentence == heading.sentence
            said[places[0]] = load.saying(
                {**load.slots, _COUNT: lines}, is_guess=not is_each or "total" in load.slots.values()
            )
            if load.get("form") in _WHOLES:
                said[at], said[places[0]] = heading.saying({}), load.guessed()
        elif lines and not places:
            is_amendment = len(stated.get("loads", ())) == 1 and heading.get("edit") == "replace"
            said[at] = heading.saying({_COUNT: lines} if is_amendment else {})
        elif lines:
            beside_it = sum(said[place].sentence == heading.sentence for place in places)
            said[at] = heading.guessed(found != lines or "listed" not in heading or beside_it not in (0, len(places)))
        elif found == 1:
            said[at] = heading.guessed()
        if places and "edit" in heading:
            said[places[0]] = said[places[0]].saying({"edit": heading["edit"], **said[places[0]].slots})
    return [phrase.guessed("each" in phrase and _COUNT not in phrase and "edit" not in phrase) for phrase in said]


def _with_totals(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A total beside other loads must be their sum, and is then no load itself."""
    loads = [phrase for phrase in phrases if _size(phrase) and not {"old", "position"} & phrase.slots.keys()]
    loads = [load for load in loads if load.get("edit") != "remove"]
    settled = []
    for phrase in phrases:
        size = _size(phrase)
        if not size or phrase.get("form") not in _WHOLES:
            settled.append(phrase)
            continue
        others = [load for load in loads if load is not phrase and load.get("edit") != "replace"]
        if not others or phrase.get("edit") == "replace":
            settled.append(phrase.saying({**phrase.slots, "every": True}))
        elif len(others) + others[0].get(_COUNT, 1) > 2 and _is_sum(phrase[size], size, others):
            settled.append(phrase.saying({"form": "total"}))
        else:
            settled.append(phrase.saying({}) if phrase["form"] == "total" else phrase.guessed())
    return settled


def _is_sum(total: float, size: str, loads: Sequence[Phrase]) -> bool:
    return all(size in load for load in loads) and isclose(
        total, sum(each[size] * each.get(_COUNT, 1) for each in loads)
    )


def _with_one_transformer(phrase: Phrase, phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> Phrase:
    if "one" not in phrase or any("transformers" in other for other in phrases):
        return phrase
    is_repeated = sum("one" in other and "transformer_kva" in other for other in phrases) > 1
    if stated.get("transformers") == 2:
        return phrase.guessed(phrase.get("edit") != "replace" or "article" in phrase)
    return phrase.saying({**phrase.slots, "transformers": 1}, is_guess=is_repeated)


def missing(values: Mapping[str, Any], lang: Lang) -> list[Missing]:
    words = Words("fields", lang)
    lacking = [
        " ".join([*([words("said.name", value=load["name"])] if load.get("name") else []), words.amount(kw, "kW")])
        for load in values["loads"]
        if (kw := load.get("power_kw")) and "cos_phi" not in load
    ]
    return [Missing("loads.cos_phi", words("ask.cos_phi", loads=words.join(lacking)))] if lacking else []


PHRASES = Phrasebook(
    book="reading_substation",
    main=_SIZES,
    shared=("loads.cos_phi", "loads.demand_factor", "loads.utilisation"),
    derive=derive,
    missing=missing,
)
