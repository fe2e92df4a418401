"""The substation command for people."""

import re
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

LOAD = re.compile(
    r"""
    (?: (?P<count> \d+ ) \s* [x×х*] \s* )?
    (?P<size> \d+ (?: [.,]\d+ )? ) \s*
    (?: (?P<current_a> [aа] ) | (?P<power_kva> kva | ква ) | (?P<power_kw> kw | квт ) )
    (?: \s* @ \s* (?P<cos_phi> \d (?: [.,]\d+ )? ) )?
    (?: \s* / \s* (?P<length_m> \d+ (?: [.,]\d+ )? ) \s* [mм] )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SHOWN_COLUMNS = (0, 1, 5, 7, 8, 9, 11, 12, 13)
"""Of the diagram's table, those that fit a terminal."""


def parse_load(text: str) -> dict[str, str | None]:
    """
    >>> parse_load("2x90kW@0.85/120m")
    {'power_kw': '90', 'count': '2', 'cos_phi': '0.85', 'length_m': '120'}
    """
    from specs.errors import InvalidInput, NeedsInput
    from specs.language.numbers import readings
    from specs.wording import cited, figure, say

    if not (parts := LOAD.fullmatch(text.strip())):
        raise InvalidInput(say("cli.load", text=cited(text)), "--load")
    for number in (parts["size"], parts["length_m"] or ""):
        if len(found := readings(number)) > 1:
            fraction, thousands = (each.value for each in found)
            # A fraction of three digits would have two readings again.
            decimal = f"{fraction:g}" if number.endswith("0") else f"{fraction:.4f}"
            raise NeedsInput(
                say(
                    "cli.two_readings",
                    number=number,
                    text=cited(text),
                    thousands=figure(thousands, "g"),
                    fraction=decimal,
                ),
                "--load",
            )
    size = {name: parts["size"] for name in ("current_a", "power_kva", "power_kw") if parts[name]}
    return size | {name: parts[name] for name in ("count", "cos_phi", "length_m")}


def substation(
    request: RequestArgument = None,
    load: Annotated[
        list[str] | None, typer.Option(help="Such as 2x600A, 250kVA or 90kW@0.85/120m; may repeat.")
    ] = None,
    category: Annotated[int | None, typer.Option(help="Of supply reliability: 1, 2 or 3.")] = None,
    hv_kv: Annotated[int | None, typer.Option(help="6 or 10 (default).")] = None,
    transformers: Annotated[int | None, typer.Option(help="1 or 2.")] = None,
    transformer_kva: Annotated[int | None, typer.Option(help="The rating to verify.")] = None,
    transformer_type: Annotated[str | None, typer.Option(help="oil (default) or dry.")] = None,
    incomer_a: Annotated[int | None, typer.Option(help="The rating to verify.")] = None,
    file: FileOption = None,
    answer: AnswersOption = None,
    lang: LangOption = None,
    spec: SpecOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Size or verify a package substation."""
    request, file = request_or_file(request, file)
    arguments = with_options(
        request,
        category=category,
        hv_kv=hv_kv,
        transformers=transformers,
        transformer_kva=transformer_kva,
        transformer_type=transformer_type,
        incomer_a=incomer_a,
        file_options=file_options(answer),
        lang=lang,
    )
    if load and isinstance(listed := arguments.get("loads", []), list):
        arguments["loads"] = [*listed, *map(parse_load, load)]
    run_tool(
        "design_substation",
        arguments,
        print_envelope if as_json else _show,
        out,
        spec,
        file,
        customers=("category", "hv_kv"),
    )


def _show(envelope: "Envelope") -> None:
    from calculators.substation.papers.names import feeder_cells, numbered_feeders
    from specs.substation import Substation, SubstationRequest
    from specs.vocabulary import Words

    words, design = Words("substation", envelope.request["lang"]), Substation.model_validate(envelope.result)
    request = SubstationRequest.model_validate(envelope.request)
    rows = (feeder_cells(words, request, *pair) for pair in numbered_feeders(design))
    titles = words("draw.feeder_rows").split("|")
    print_table([titles[at] for at in _SHOWN_COLUMNS], ([row[at] for at in _SHOWN_COLUMNS] for row in rows))
    print_checks(envelope, words)
