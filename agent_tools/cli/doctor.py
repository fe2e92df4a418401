"""The command that tries each real part and says what to mend."""

import platform
from contextlib import closing

import typer


def doctor() -> None:
    """Check the store and the chess engine. Exit 1 if one of them does not work."""
    from agent_tools.versions import release
    from specs.errors import CalcgateError

    typer.echo(f"ok    calcgate   {release()} on Python {platform.python_version()}")
    healthy = True
    for name, probe in (("store", _store), ("engine", _engine)):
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
        count = database.read("SELECT count(*) FROM results")[0][0]
        return f"{database.path}, format {database.version}, {count} results"


def _engine() -> str:
    from agent_tools import settings
    from calculators.chess.engine import EnginePool, find_stockfish

    with closing(EnginePool(settings.stockfish())) as pool:
        return f"{pool.name()} at {find_stockfish(settings.stockfish())}"
