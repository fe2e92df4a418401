"""The command that tries each real part and says what to mend."""

import platform
from contextlib import closing

import typer

from agent_tools.cli.shared import ProfileOption, locate_profile, open_registry

_GREETING = [{"role": "user", "content": "This is a check of the connection. Answer with one word."}]
_A_TOOL = {"name": "ping", "description": "Does nothing.", "parameters": {"type": "object", "properties": {}}}


def doctor(profile: ProfileOption = None) -> None:
    """Check the store, the chess engine and, by one real call, the model. Exit 1 if one of them does not work."""
    from agent_tools.versions import release
    from specs.errors import CalcgateError

    typer.echo(f"ok    calcgate   {release()} on Python {platform.python_version()}")
    healthy = True
    for name, probe in (("store", _store), ("engine", _engine), ("model", lambda: _model(profile))):
        try:
            typer.echo(f"ok    {name:<10} {probe()}")
        except CalcgateError as error:
            healthy = False
            typer.echo(f"FAIL  {name:<10} {error.message}")
    if not healthy:
        raise typer.Exit(1)


def _store() -> str:
    from agent_tools import settings
    from agent_tools.store import Store
    from specs.errors import Unavailable

    with closing(Store.at(settings.home()).database) as database, database.transaction():
        if (report := database.read("PRAGMA quick_check")[0][0]) != "ok":
            raise Unavailable(f"{database.path} is damaged ({report}). Restore it from a backup.")
        [(count, newest)] = database.read("SELECT count(*), datetime(max(stored_at), 'unixepoch') FROM results")
        return f"{database.path}, format {database.version}, {count} results" + (
            f" up to {newest} UTC" if count else ""
        )


def _engine() -> str:
    from agent_tools import settings
    from calculators.chess.engine import EnginePool, find_stockfish

    with closing(EnginePool(settings.stockfish())) as pool:
        return f"{pool.name()} at {find_stockfish(settings.stockfish())}"


def _model(profile: str | None) -> str:
    """The call offers a tool, since some models refuse only then."""
    from agent_tools.agent.models import ModelSettings, connect
    from agent_tools.agent.models.endpoint import endpoint_of
    from specs.errors import Unavailable

    settings = ModelSettings()
    if profile:
        folder, name = locate_profile(profile)
        with open_registry(folder) as registry:
            settings = registry.get(name).config.model
    endpoint, model = endpoint_of(settings), connect(settings.model_copy(update={"retries": 0}))
    if not endpoint or not model:
        return "none is set, so code alone answers"
    if failure := model.complete(_GREETING, [{"type": "function", "function": _A_TOOL}]).failure:
        raise Unavailable(failure.message)
    return f"{endpoint.name} answers over the {endpoint.api} API"
