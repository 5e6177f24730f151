"""JSON Schemas of the stored formats, from their models, widened to the shorthands they take."""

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


def _with_lone_names(node: Any) -> Any:
    """Wherever a list of names goes, one name will do; and a label may be a number."""
    if isinstance(node, list):
        return [_with_lone_names(inner) for inner in node]
    if not isinstance(node, dict):
        return node
    if node.get("type") == "array" and node.get("items") == {"type": "string"}:
        return _or(_SCALARS, _SCALAR)
    if node.get("additionalProperties") == {"type": "string"}:
        return {**node, "additionalProperties": _SCALAR}
    return {key: _with_lone_names(inner) for key, inner in node.items()}


def rubric() -> dict[str, Any]:
    schema: dict[str, Any] = _with_lone_names(_schema(Rubric))
    parts, top = schema["$defs"], schema["properties"]
    criterion = parts["Criterion"]["properties"]
    parts["Rule"]["properties"]["label"] = parts["Cue"]["properties"]["means"] = _SCALAR
    parts["Label"] = _or(parts["Label"], {"type": "number"})
    parts["Cue"] = _or(parts["Cue"], {"type": "string"})
    for holder in (top, criterion):
        holder["labels"] = _or(holder["labels"], _SCALARS)
    lone = {name: own for name, own in criterion.items() if name not in ("when", "among")}
    forms = [{"required": [key]} for key in ("question", "check", "criteria")]
    return {**schema, "properties": {**lone, **top}, "required": ["name", "labels"], "anyOf": forms}


def case() -> dict[str, Any]:
    schema = _schema(Case)
    own = schema["properties"]
    anything: dict[str, Any] = {}
    own |= dict.fromkeys(("question", "answer", "system", "reference", "context"), anything)
    own |= dict.fromkeys(("id", "group", "set", "split", "label"), _SCALAR)
    own |= dict.fromkeys(("labels", "criterion_labels"), _labels_by_name())
    own |= dict.fromkeys(("messages", "candidates"), _or({"type": "array"}, {"type": "object"}))
    fields = {name: _or(kind, {"type": "null"}) if kind else kind for name, kind in own.items()}
    forms = [{"required": [key]} for key in ("messages", "answer", "candidates")]
    del schema["required"]
    return {**schema, "properties": fields, "additionalProperties": True, "anyOf": forms}


def _labels_by_name() -> dict[str, Any]:
    return {"type": "object", "additionalProperties": _or(_SCALAR, {"type": "null"})}


def verdict() -> dict[str, Any]:
    return _schema(Verdict)


SCHEMAS = {"rubric": rubric, "case": case, "verdict": verdict}
