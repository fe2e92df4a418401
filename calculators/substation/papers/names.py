"""Equipment as drawings and lists write it."""

from calculators.substation import norms
from calculators.substation.loads import connected_kw, installed_kw
from calculators.substation.narration import cable_size
from calculators.substation.releases import Release
from specs.substation import Busbar, Cable, Feeder, Load, Motor, Settings, Substation, SubstationRequest
from specs.units import Unit
from specs.vocabulary import Words


def numbered_feeders(design: Substation) -> list[tuple[int, Feeder]]:
    return sorted(
        ((number, feeder) for feeder in design.feeders for number in feeder.numbers), key=lambda pair: pair[0]
    )


def load_of(request: SubstationRequest, number: int) -> Load:
    """By its feeder's number."""
    for load in request.loads:
        if (number := number - load.count) <= 0:
            return load
    raise IndexError(number)


def line_switches(supply: int) -> tuple[str, str]:
    """Those of the incoming and of the outgoing line."""
    return f"QW{supply}.1", f"QW{supply}.2"


def busbar_name(words: Words, bar: Busbar) -> str:
    size = f"{bar.width_mm}×{bar.thickness_mm}"
    return f"{words(f'metal.{bar.material}')} {f'{bar.strips}×({size})' if bar.strips > 1 else size}"


def ct_name(words: Words, design: Substation) -> str:
    """Class 0.5S stays accurate at a light load."""
    is_light = any(check.id == "ct_light_load" for check in design.checks)
    accuracy = words("draw.accuracy", value=words.number(norms.CT_CLASS) + ("S" if is_light else ""))
    return f"{design.ct_primary_a}/{words.amount(norms.CT_SECONDARY_A, Unit.AMPERE)}, {accuracy}"


def windings(words: Words, design: Substation) -> str:
    return words("windings.delta" if design.transformer.vector_group == "D/Yn" else "windings.star")


def cable_type(words: Words, cable: Cable, *, is_fire: bool = False) -> str:
    """The stated mark, or else the usual one of its kind: armoured in soil, and fire-resistant for a fire load."""
    kind = "fire" if is_fire and cable.material == "copper" else cable.material
    return cable.mark or words(f"mark.{kind}.{cable.insulation}.{'armoured' if cable.laying == 'soil' else 'plain'}")


def cable_cell(words: Words, feeder: Feeder) -> str | None:
    if not (cable := feeder.cable):
        return None
    kind = cable_type(words, cable, is_fire=bool(feeder.is_fire))
    return f"{kind} {cable_size(words, cable)}, {words(f'symbol.{cable.laying}')}"


def release_name(words: Words, rated_a: int, settings: Settings | None, *, is_short: bool = False) -> str:
    if not settings:
        return ""
    letter = Release.of(rated_a, settings).letter
    return (
        words("release.curve", letter=letter)
        if letter
        else words(f"release.{'short.' if is_short else ''}{settings.release}")
    )


def settings_parts(words: Words, settings: Settings | None) -> list[str]:
    """The overload stage, the short-time stage if there is one, and the instantaneous one."""
    if not settings or not settings.ir_a:
        return []

    def stage(name: str, amperes: float, seconds: float | None) -> str:
        time = "" if seconds is None else f", {words.amount(seconds, Unit.SECOND)}"
        return f"{name} {words.amount(amperes, Unit.AMPERE)}{time}".replace(" ", "\xa0")

    return [
        stage("Ir", settings.ir_a, settings.tr_s),
        *([stage("Isd", settings.isd_a, settings.delay_s)] if settings.isd_a else []),
        stage("Ii", settings.ii_a, None) if settings.ii_a else words("release.off"),
    ]


def feeder_name(words: Words, feeder: Feeder, motor: Motor | None = None) -> str | None:
    """With what sets it apart."""
    marks = [
        *([words(f"role.{feeder.role}")] if feeder.role else []),
        *([words("role.paired", amperes=feeder.paired_a)] if feeder.paired_a else []),
        *([words(f"starter.{motor.start}")] if motor and motor.start != "direct" else []),
        *([words("role.shed")] if feeder.is_shed else []),
    ]
    marks = [mark for mark in marks if mark.casefold() not in (feeder.name or "").casefold()]
    if feeder.name and marks:
        return f"{feeder.name} ({', '.join(marks)})"
    return feeder.name or ", ".join(marks) or None


def feeder_cells(words: Words, request: SubstationRequest, number: int, feeder: Feeder) -> list[str | float | None]:
    """One feeder, in the order of `draw.feeder_rows`."""
    load = load_of(request, number)
    drawn_kw, whole_kw = connected_kw(load), installed_kw(load)
    release = release_name(words, feeder.breaker_a, feeder.settings, is_short=True)
    breaking = words.amount(feeder.breaking_ka, Unit.KA) if feeder.breaking_ka else ""
    trip = [f"Ii\xa0{feeder.trip_a}"] if feeder.trip_a else []
    return [
        number,
        feeder_name(words, feeder, load.motor),
        whole_kw and round(whole_kw, 1),
        drawn_kw and round(drawn_kw * load.demand_factor, 1),
        load.cos_phi and round(load.cos_phi, 2),
        feeder.connected_a or None,
        words(f"phase.{feeder.phases}"),
        ", ".join(filter(None, [str(feeder.breaker_a), release, breaking])),
        words("semicolon").join(settings_parts(words, feeder.settings) or trip),
        cable_cell(words, feeder),
        feeder.cable.ampacity_a if feeder.cable else None,
        feeder.length_m,
        feeder.voltage_drop_pct,
        feeder.ik1_min_ka and round(feeder.ik1_min_ka, 2),
    ]


def as_text(words: Words, cell: str | float | None) -> str:
    return "—" if cell is None else cell if isinstance(cell, str) else words.number(cell)
