"""YAML as rubrics need it: `yes` and `no` are words, and a repeated key is an error."""

import re
from itertools import chain
from typing import Any

import yaml

from judgekit.files import limits

TAG = "tag:yaml.org,2002:"
# YAML 1.1 would also read `no` as false, `010` as 8 and `1:30` as 90.
_SCALARS = {
    "bool": r"(?i:true|false)$",
    "int": r"[-+]?(?:0|[1-9]\d*)$",
    "float": r"[-+]?(?:\d+\.\d*|\.\d+)(?:[eE][-+]\d+)?$",
    "null": r"(?:~|null|)$",
    "merge": r"<<$",
}


def _check_size(root: yaml.Node) -> None:
    """With aliases, a few lines can stand for billions of values, or for no end of them."""
    level, count = [root], 0
    for _ in range(limits.NESTING + 1):
        inner: list[Any] = []
        for node in level:
            if not isinstance(node, yaml.ScalarNode):
                inner += chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
            if count + len(inner) > limits.YAML_NODES:
                raise ValueError(
                    f"more than the limit of {limits.YAML_NODES:,} values, with aliases expanded"
                )
        if not inner:
            return
        level, count = inner, count + len(inner)
    raise ValueError(limits.TOO_DEEP)


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: dict[Any, str] = {}
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                name = key.value if key.tag == f"{TAG}merge" else self.construct_object(key)
                if name in seen:
                    cause = f"the key {key.value!r} appears twice"
                    if seen[name] != key.value:
                        cause = f"{seen[name]} and {key.value} are read as one key; quote them"
                    raise yaml.MarkedYAMLError(problem=cause, problem_mark=key.start_mark)
                seen[name] = key.value
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


for _kind in (_Loader, _Dumper):
    _kind.yaml_implicit_resolvers = {}
    for _name, _pattern in _SCALARS.items():
        _kind.add_implicit_resolver(TAG + _name, re.compile(_pattern), None)


def load(text: str | bytes) -> Any:
    return parse(text)[0]


def parse(text: str | bytes) -> tuple[Any, Any]:
    """The value and its root node. Raises ValueError, with the line, for text that is not YAML."""
    try:
        loader = _Loader(text)
        if (root := loader.get_single_node()) is None:
            return None, None
        _check_size(root)
        return loader.construct_document(root), root
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise ValueError(f"{line}not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise ValueError("it has control codes, which YAML does not allow") from None
    except (LookupError, AttributeError, TypeError) as error:
        raise ValueError(f"not valid YAML: a value does not fit its tag ({error})") from None
    except RecursionError:
        raise ValueError(limits.TOO_DEEP) from None


def dump(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
