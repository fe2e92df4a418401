"""An operator's text and YAML files, however they were saved."""

import codecs
from pathlib import Path
from typing import Any

import yaml

from agent_tools.arguments import ModelT, repaired, validated
from specs.errors import InvalidInput, NotFound, TooLarge, quoted
from specs.limits import MAX_JSON_BYTES

_MOST_ALIASES = 50


class _Loader(yaml.SafeLoader):
    """Refuses a key that is given twice, and leaves dates as text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [str(key.value) for key, _ in node.value]
        if len(set(keys)) < len(keys):
            twice = next(key for key in keys if keys.count(key) > 1)
            raise InvalidInput(
                f"The key {quoted(twice)} is given twice, after line {node.start_mark.line}. Give it once."
            )
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def read_bytes(path: Path, limit: int = MAX_JSON_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise NotFound(f"Cannot read {path.name}: {error.strerror}.") from None
    if len(raw) > limit:
        raise TooLarge(f"{path.name} is larger than the limit of {limit} bytes.")
    return raw


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with any line ends."""
    raw = read_bytes(path)
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return raw.decode("utf-16" if is_wide else "utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise InvalidInput(f"{path.name} is not Unicode text. Save it as UTF-8.") from None


def read_yaml(path: Path, model: type[ModelT]) -> ModelT:
    text = read_text(path)
    try:
        if sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)) > _MOST_ALIASES:
            raise TooLarge(f"It has more than {_MOST_ALIASES} aliases.")
        document = yaml.load(text, _Loader)
        if not isinstance(document, dict | None):
            raise InvalidInput("It must be a mapping, of lines like `key: value`.")
        return validated(model, repaired(model, document or {}))
    except (yaml.YAMLError, RecursionError) as error:
        raise InvalidInput(f"{path.name} is not YAML: {' '.join(str(error).split())}") from None
    except InvalidInput as error:
        raise type(error)(f"{path.name}: {error.message}", error.field) from None
