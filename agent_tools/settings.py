"""Settings from the environment."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("CALCGATE_HOME") or user_data_path("calcgate", appauthor=False)).expanduser()


def stockfish() -> str | None:
    return os.environ.get("CALCGATE_STOCKFISH") or None


def operator_key() -> str | None:
    return os.environ.get("CALCGATE_OPERATOR_KEY", "").strip() or None
