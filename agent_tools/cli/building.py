"""The building commands for people."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_tools.cli.inputs import file_options, request_or_file, with_options
from agent_tools.cli.shared import (
    AnswersOption,
    FileOption,
    JsonOption,
    LangOption,
    OutOption,
    RequestArgument,
    SpecOption,
    print_envelope,
    run_tool,
)
from agent_tools.cli.tables import print_checks, print_table

if TYPE_CHECKING:
    from specs.envelope import Envelope

_TIMES = re.compile(r"\s*[x×х*]\s*", re.IGNORECASE)


def _sides(text: str | None, option: str, *names: str) -> dict[str, str] | None:
    """
    >>> _sides("34x20", "--plot", "length_m", "width_m")
    {'length_m': '34', 'width_m': '20'}
    """
    from specs.errors import InvalidInput
    from specs.places import field_label, field_place
    from specs.wording import joined, say

    if text is not None and len(_TIMES.split(text)) != len(names):
        raise InvalidInput(
            f"Write {option} as {'x'.join(names)}.",
            option,
            text=say(
                "cli.sides",
                place=field_place(option.removeprefix("--")),
                sides=joined(map(field_label, names), "times"),
            ),
        )
    return None if text is None else dict(zip(names, _TIMES.split(text), strict=True))


def building(
    request: Annotated[
        Path | None, typer.Argument(metavar="[JSON_FILE]", help="A request, which options add to.")
    ] = None,
    people: Annotated[int | None, typer.Option(help="Residents, staff, seats or roll.")] = None,
    kind: Annotated[str | None, typer.Option("--type", help="dormitory, office, welfare, canteen or medical.")] = None,
    per_room: Annotated[int | None, typer.Option(help="Residents of a bedroom; default 3.")] = None,
    storeys: Annotated[int | None, typer.Option(help="1 to 3; default whichever takes fewer blocks.")] = None,
    plot: Annotated[str | None, typer.Option(help="The buildable area in metres, such as 34x20.")] = None,
    module: Annotated[str | None, typer.Option(help="The block in millimetres; default 6000x2400x2800.")] = None,
    shape: Annotated[str | None, typer.Option(help="straight, l or u.")] = None,
    city: Annotated[str | None, typer.Option(help="Sets the insulation.")] = None,
    catalogue: Annotated[Path | None, typer.Option(metavar="FILE", help="A maker's blocks and prices.")] = None,
    delivery_km: Annotated[float | None, typer.Option(help="From the factory to the site.")] = None,
    sheet: Annotated[str | None, typer.Option(help="A3, A2 or A1.")] = None,
    ensuite: Annotated[bool, typer.Option("--ensuite", help="A bathroom for each bedroom.")] = False,
    separate_sanitary: Annotated[bool, typer.Option("--separate-sanitary", help="For men and women.")] = False,
    lang: LangOption = None,
    spec: SpecOption = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Save the files in this folder.")] = Path("building-out"),
    as_json: JsonOption = False,
) -> None:
    """Lay out a modular building and write its files."""
    arguments = with_options(
        request,
        people=people,
        type=kind,
        shape=shape,
        city=city,
        delivery_km=delivery_km,
        sheet=sheet,
        per_room=per_room,
        storeys=storeys,
        plot=_sides(plot, "--plot", "length_m", "width_m"),
        module=_sides(module, "--module", "length_mm", "width_mm", "height_mm"),
        ensuite=ensuite or None,
        separate_sanitary=separate_sanitary or None,
        lang=lang,
    )
    run_tool("design_building", arguments, print_envelope if as_json else _show, out, spec, catalogue)


def audit(
    request: RequestArgument = None,
    per_room: Annotated[int | None, typer.Option(help="Residents of bedrooms with no head count.")] = None,
    file: FileOption = None,
    answer: AnswersOption = None,
    lang: LangOption = None,
    spec: SpecOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a building's plan: JSON, DXF, IFC or a room schedule."""
    request, file = request_or_file(request, file)
    arguments = with_options(request, per_room=per_room, file_options=file_options(answer), lang=lang)
    run_tool("audit_plan", arguments, print_envelope if as_json else _show, out, spec, file, customers=("per_room",))


def _show(envelope: "Envelope") -> None:
    from specs.vocabulary import Words

    words = Words("building", envelope.request["lang"])
    _, name, _, area, _ = words("list.rooms_columns").split("|")
    rows = (
        (room["name"], room.get("count", 1), f"{room['area_m2']:.2f}", room["occupants"] or None)
        for room in envelope.result["rooms"]
    )
    print_table((name, "×", area, words("list.people")), rows)
    print_checks(envelope, words)
