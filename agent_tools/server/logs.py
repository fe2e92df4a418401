"""The server's log: one JSON object a line, on stderr. It names a key only by its id."""

import json
import logging
from datetime import UTC, datetime


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": moment, "level": record.levelname.lower(), "event": record.getMessage()}
        cause = {"cause": self.formatException(record.exc_info)} if record.exc_info else {}
        return json.dumps(line | getattr(record, "fields", {}) | cause)


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("calcgate", "uvicorn.error"):
        logging.getLogger(name).setLevel(logging.INFO)
