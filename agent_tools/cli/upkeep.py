"""The operator's commands: access keys, backups, and clearing out old results."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_tools.cli.inputs import register_specs
from agent_tools.cli.shared import ProfilesOption, SpecsOption, open_registry

if TYPE_CHECKING:
    from agent_tools.keys import Keyring
    from agent_tools.store import Store

keys = typer.Typer(help="Make, list and revoke access keys.", no_args_is_help=True, rich_markup_mode=None)

_DAY_S = 86_400

InFlightOption = Annotated[int | None, typer.Option(min=1, help="The most calls at once. Default 64.")]
PerMinuteOption = Annotated[int | None, typer.Option(min=1, help="The most calls a minute. Default 6000.")]
StoredOption = Annotated[float | None, typer.Option(min=0, max=1e12, help="The most megabytes stored. Default 5000.")]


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
    in_flight: InFlightOption = None,
    per_minute: PerMinuteOption = None,
    stored_mb: StoredOption = None,
) -> None:
    """Make a key and print it. Only its hash is kept, so it is shown this once."""
    from agent_tools.keys import OPERATOR

    with open_registry(profiles) as registry, _keyring() as keyring:
        named = [registry.get(each) for each in _split(profile)]
        toolbox = named[0].toolbox if len(named) == 1 else registry.host
        tools = [toolbox.tool(each).name for each in _split(tool)] or None
        specs = register_specs(toolbox, spec)
        for spec_id in specs:
            keyring.grant(OPERATOR, spec_id)
        key, secret = keyring.add(
            name, "host" if host else "agent", tools, specs, [each.name for each in named] or None
        )
        key = keyring.limit(key.id, {"in_flight": in_flight, "per_minute": per_minute, "stored_mb": stored_mb})
    typer.echo(json.dumps(asdict(key) | {"key": secret}, indent=2, ensure_ascii=False))


@keys.command()
def limit(
    key_id: Annotated[str, typer.Argument(metavar="ID", help="As `keys list` shows it.")],
    in_flight: InFlightOption = None,
    per_minute: PerMinuteOption = None,
    stored_mb: StoredOption = None,
) -> None:
    """Change a key's limits. Running servers hold it to them at once."""
    with _keyring() as keyring:
        key = keyring.limit(key_id, {"in_flight": in_flight, "per_minute": per_minute, "stored_mb": stored_mb})
    typer.echo(json.dumps(asdict(key), indent=2, ensure_ascii=False))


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
    shrink: Annotated[bool, typer.Option("--shrink", help="Give the free space back. Calls wait meanwhile.")] = False,
    profiles: ProfilesOption = None,
) -> None:
    """Remove old results that nothing cites, with their artifacts, and old uploads. Specs and journals stay."""
    with _store() as store:
        typer.echo(json.dumps(store.prune(days * _DAY_S, dry_run=dry_run)))
        if shrink and not dry_run:
            store.database.shrink()
            _shrink_profiles(profiles)


def _shrink_profiles(folder: Path | None) -> None:
    from agent_tools.agent.profile import Profile

    with open_registry(folder) as registry:
        for profile in registry.survey().values():
            if isinstance(profile, Profile) and profile.state.exists():
                profile.toolbox.store.database.shrink()


def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    profiles: ProfilesOption = None,
) -> None:
    """Copy the whole home, with the profiles and their state, while it serves. The copy serves as a home."""
    from agent_tools import settings
    from agent_tools.backup import back_up

    counts = back_up(settings.home(), profiles or settings.profiles(), folder)
    typer.echo(json.dumps({"home": str(folder), **counts}, ensure_ascii=False))
