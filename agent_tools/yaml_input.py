"""An operator's YAML file as a contract."""

from pathlib import Path

import yaml

from agent_tools.arguments import ModelT, repaired, validated
from agent_tools.local_files import read_text
from calculators.tables.yaml_text import parse_yaml
from specs.errors import InvalidInput


def read_yaml(path: Path, model: type[ModelT]) -> ModelT:
    text = read_text(path)
    try:
        document = parse_yaml(text)
        if not isinstance(document, dict | None):
            raise InvalidInput("It must be a mapping, of lines like `key: value`.")
        return validated(model, repaired(model, document or {}))
    except (yaml.YAMLError, RecursionError) as error:
        raise InvalidInput(f"{path.name} is not YAML: {' '.join(str(error).split())}") from None
    except InvalidInput as error:
        raise type(error)(f"{path.name}: {error.message}", error.field) from None
