"""JSON Schemas of the stored formats: pydantic's, widened to accept the shorthand forms."""

from typing import Any

from pydantic import BaseModel

from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case

_SCALAR = {"type": ["string", "number", "boolean"]}
_SCALARS = {"type": "array", "items": _SCALAR}


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}


def _or(schema: dict[str, Any], *others: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [schema, *others]}


def _with_shorthands(node: Any) -> Any:
    """Return a schema that accepts one name for a list of names, and a number for a label."""
    if isinstance(node, list):
        return [_with_shorthands(inner) for inner in node]
    if not isinstance(node, dict):
        return node
    if node.get("type") == "array" and node.get("items") == {"type": "string"}:
        return _or(_SCALARS, _SCALAR)
    if node.get("additionalProperties") == {"type": "string"}:
        return {**node, "additionalProperties": _SCALAR}
    return {key: _with_shorthands(inner) for key, inner in node.items()}


def rubric() -> dict[str, Any]:
    schema: dict[str, Any] = _with_shorthands(_schema(Rubric))
    parts, top = schema["$defs"], schema["properties"]
    criterion = parts["Criterion"]["properties"]
    parts["Rule"]["properties"]["label"] = parts["Cue"]["properties"]["means"] = _SCALAR
    parts["Grade"]["properties"]["means"] = _SCALAR
    parts["Label"] = _or(parts["Label"], {"type": "number"})
    parts["Cue"] = _or(parts["Cue"], {"type": "string"})
    for holder in (top, criterion):
        holder["labels"] = _or(holder["labels"], _SCALARS)
    lone = {name: kind for name, kind in criterion.items() if name not in ("when", "among")}
    forms = [{"required": [key]} for key in ("question", "check", "criteria")]
    return {**schema, "properties": {**lone, **top}, "required": ["name", "labels"], "anyOf": forms}


def case() -> dict[str, Any]:
    schema = _schema(Case)
    properties = schema["properties"]
    anything: dict[str, Any] = {}
    properties |= dict.fromkeys(("question", "answer", "system", "reference", "context"), anything)
    properties |= dict.fromkeys(("id", "group", "set", "split", "label"), _SCALAR)
    properties |= dict.fromkeys(("labels", "criterion_labels"), _labels_by_name())
    properties |= dict.fromkeys(
        ("messages", "candidates"), _or({"type": "array"}, {"type": "object"})
    )
    fields = {
        name: _or(kind, {"type": "null"}) if kind else kind for name, kind in properties.items()
    }
    forms = [{"required": [key]} for key in ("messages", "answer", "candidates")]
    del schema["required"]
    return {**schema, "properties": fields, "additionalProperties": True, "anyOf": forms}


def _labels_by_name() -> dict[str, Any]:
    return {"type": "object", "additionalProperties": _or(_SCALAR, {"type": "null"})}


def verdict() -> dict[str, Any]:
    return _schema(Verdict)


SCHEMAS = {"rubric": rubric, "case": case, "verdict": verdict}
