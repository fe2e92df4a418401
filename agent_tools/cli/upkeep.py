"""The operator's commands: access keys, and clearing out old results."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from agent_tools.cli.inputs import register_specs
from agent_tools.cli.shared import ProfilesOption, SpecsOption, open_fleet

if TYPE_CHECKING:
    from agent_tools.keys import Keyring
    from agent_tools.store import Store

keys = typer.Typer(help="Make, list and revoke access keys.", no_args_is_help=True, rich_markup_mode=None)

_DAY_S = 86_400


@contextmanager
def _store() -> Iterator["Store"]:
    from agent_tools import settings
    from agent_tools.store import Store

    store = Store.at(settings.home())
    with closing(store.database):
        yield store


@contextmanager
def _keyring() -> Iterator["Keyring"]:
    from agent_tools.keys import Keyring

    with _store() as store:
        yield Keyring(store.database)


def _split(names: list[str] | None) -> list[str]:
    return ",".join(names or ()).replace(",", " ").split()


@keys.command()
def create(
    name: Annotated[str, typer.Argument(help="Who it is for.")],
    tool: Annotated[
        list[str] | None, typer.Option("--tool", help="A tool that it may use; may repeat. Default all.")
    ] = None,
    profile: Annotated[
        list[str] | None, typer.Option("--profile", help="A profile that it may use; may repeat. Default all.")
    ] = None,
    profiles: ProfilesOption = None,
    spec: SpecsOption = None,
    host: Annotated[
        bool, typer.Option("--host", help="For the program around a model: it may register specs.")
    ] = False,
) -> None:
    """Make a key and print it. Only its hash is kept, so it is shown this once."""
    from agent_tools.keys import OPERATOR

    with open_fleet(profiles) as fleet, _keyring() as keyring:
        named = [fleet.get(each) for each in _split(profile)]
        toolbox = named[0].toolbox if len(named) == 1 else fleet.host
        tools = [toolbox.tool(each).name for each in _split(tool)] or None
        specs = register_specs(toolbox, spec)
        for spec_id in specs:
            keyring.grant(OPERATOR, spec_id)
        key, secret = keyring.add(
            name, "host" if host else "agent", tools, specs, [each.name for each in named] or None
        )
    typer.echo(json.dumps(asdict(key) | {"key": secret}, indent=2, ensure_ascii=False))


@keys.command("list")
def list_keys() -> None:
    """Print the keys, without their secrets."""
    with _keyring() as keyring:
        typer.echo(json.dumps({"keys": [*map(asdict, keyring.all())]}, indent=2, ensure_ascii=False))


@keys.command()
def revoke(key_id: Annotated[str, typer.Argument(metavar="ID", help="As `keys list` shows it.")]) -> None:
    """Revoke a key. Running servers refuse it at once."""
    with _keyring() as keyring:
        keyring.revoke(key_id)
    typer.echo(json.dumps({"id": key_id, "is_revoked": True}))


def prune(
    days: Annotated[float, typer.Option(min=0, help="Keep what was asked for within so many days.")] = 30,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count.")] = False,
) -> None:
    """Remove old results that nothing cites, with their artifacts, and old uploads. Specs and journals stay."""
    with _store() as store:
        typer.echo(json.dumps(store.prune(days * _DAY_S, dry_run=dry_run)))
