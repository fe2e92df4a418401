"""An operator's YAML file as a contract."""

from pathlib import Path
from typing import Any

import yaml

from agent_tools.arguments import ModelT, repaired, validated
from agent_tools.local_files import read_text
from specs.errors import InvalidInput, TooLarge, quoted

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
