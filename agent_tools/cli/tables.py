"""Tables for the terminal. Users' text is printed as text, never read as markup."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from specs.envelope import Envelope
    from specs.vocabulary import Words

_STATUS_STYLES = {"PASS": "green", "FAIL": "bold red", "INFO": "yellow"}
_PIPED_WIDTH = 120


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("—" if cell is None else str(cell), _STATUS_STYLES.get(str(cell), "")) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(table)


def print_checks(envelope: "Envelope", words: "Words") -> None:
    """The checks, then the result in words."""
    from specs.check_words import named
    from specs.checks import Check

    checks = [Check.model_validate(check) for check in envelope.result["checks"]]
    rows = ((named(words, check), check.formula or check.reason, check.source, check.status) for check in checks)
    print_table(words("sheet.check_columns").split("|"), rows)
    print(f"{envelope.text}\n\n{envelope.id}")
