"""YAML as plain values."""

from typing import Any

import yaml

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


def parse_yaml(text: str) -> Any:
    """Raises `yaml.YAMLError`, or `RecursionError` for one nested too deep."""
    if sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)) > _MOST_ALIASES:
        raise TooLarge(f"It has more than {_MOST_ALIASES} aliases.")
    return yaml.load(text, _Loader)
