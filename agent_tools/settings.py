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


def public_url() -> str | None:
    return os.environ.get("CALCGATE_PUBLIC_URL", "").strip() or None


def telegram_token() -> str | None:
    return os.environ.get("CALCGATE_TELEGRAM_TOKEN", "").strip() or None


def model_name() -> str | None:
    return os.environ.get("CALCGATE_MODEL", "").strip() or None


def model_url() -> str | None:
    return os.environ.get("CALCGATE_MODEL_URL", "").strip() or None


def model_api() -> str | None:
    return os.environ.get("CALCGATE_MODEL_API", "").strip().lower() or None


def model_extra() -> str | None:
    return os.environ.get("CALCGATE_MODEL_EXTRA", "").strip() or None


def model_key(variable: str = "CALCGATE_MODEL_KEY") -> str | None:
    return os.environ.get(variable, "").strip() or None


def profiles() -> Path | None:
    return Path(folder).expanduser() if (folder := os.environ.get("CALCGATE_PROFILES")) else None
