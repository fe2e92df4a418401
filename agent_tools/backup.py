"""Copies a home while it is in use. The copy serves as a home."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from specs.errors import InvalidInput, NotFound, Unavailable

_MAIN = "calcgate.db"
_LEFT_OUT = ("*.db-wal", "*.db-shm", "*.db-journal", "*.lock", "__pycache__")
_SQLITE = b"SQLite format 3\0"


def back_up(home: Path, profiles: Path | None, target: Path) -> dict[str, int]:
    """`profiles` that lie outside the home go into the copy's own. The copy appears whole or not at all.

    A turn's results are granted before the turn is kept, so with the main store copied last no turn lacks its own.
    """
    home, target = home.resolve(), target.resolve()
    sources = {home: Path()}
    if profiles and profiles.resolve() != home / "profiles":
        sources[profiles.resolve()] = Path("profiles")
    if not (home / _MAIN).is_file():
        raise NotFound(f"{home} has no {_MAIN}. Set CALCGATE_HOME to the folder that is to be copied.")
    if any(map(target.is_relative_to, sources)):
        raise InvalidInput(f"{target} lies inside what is to be copied. Name a folder elsewhere.", "DIR")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InvalidInput(f"{target} is not empty. Name a new folder.", "DIR")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            _copy_into(copy := Path(scratch, "home"), home, sources)
            if target.exists():
                target.rmdir()
            copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"No backup was made: {error}.") from error
    sizes = [path.stat().st_size for path in target.rglob("*") if path.is_file()]
    return {"files": len(sizes), "bytes": sum(sizes)}


def _copy_into(copy: Path, home: Path, sources: dict[Path, Path]) -> None:
    def copy_but_the_main(source: str, place: str) -> None:
        if Path(source) != home / _MAIN:
            _copy_file(Path(source), Path(place))

    ignored = shutil.ignore_patterns(*_LEFT_OUT)
    for source, place in sources.items():
        shutil.copytree(source, copy / place, ignore=ignored, copy_function=copy_but_the_main, dirs_exist_ok=True)
    _copy_file(home / _MAIN, copy / _MAIN)


def _copy_file(source: Path, place: Path) -> None:
    """A database's latest changes are in its write-ahead log, so only SQLite can copy it."""
    with source.open("rb") as file:
        is_database = file.read(len(_SQLITE)) == _SQLITE
    if not is_database:
        shutil.copy2(source, place)
        return
    place.unlink(missing_ok=True)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(place)) as copied:
        live.backup(copied)
        if (report := copied.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"{source} is damaged ({report})")
