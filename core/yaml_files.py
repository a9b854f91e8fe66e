"""Reads the YAML files that a bank writes."""

from pathlib import Path
from typing import Any

import yaml

from core.errors import BankerError


def _loader(*kinds: str) -> type[yaml.SafeLoader]:
    """One that takes a bare value for text, unless it is of one of these kinds."""
    kept = tuple(f":{kind}" for kind in ("null", "merge", *kinds))
    resolvers = {
        first: [(tag, pattern) for tag, pattern in each if tag.endswith(kept)]
        for first, each in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    return type("Loader", (yaml.SafeLoader,), {"yaml_implicit_resolvers": resolvers})


def read_yaml(path: Path, *, numbers: bool = False) -> Any:
    """A bare yes or no stays a word. Pydantic reads it, or "true", as a flag where one is due."""
    try:
        return yaml.load(path.read_bytes(), _loader("int", "float") if numbers else _loader())
    except OSError as error:
        raise BankerError(f"Can't read {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BankerError(f"{path}{line} is not YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise BankerError(f"{path} isn't UTF-8 or UTF-16 text. Save it as UTF-8.") from None
