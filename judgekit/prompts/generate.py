"""Prompts for a generating model: the whole transcript in, and one JSON reply out."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from jinja2 import PackageLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from judgekit.models.protocol import Generate
from judgekit.prompts.entries import body_of, entries_of
from judgekit.prompts.questions import Prompt, Questionnaire
from judgekit.prompts.reply import read_answers
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.examples import ExampleItem
from judgekit.transcripts.case import Case

_TEMPLATES = SandboxedEnvironment(
    loader=PackageLoader("judgekit.prompts"),
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.clear()  # none is used, and each render would copy them
_TOKENS_AN_ANSWER = 80


class GeneratePrompts:
    """Writes one rubric's prompts. Their instructions and schema are the same for every case."""

    def __init__(self) -> None:
        self._shared: dict[tuple[str, ...], tuple[str, dict[str, Any]]] = {}  # by criteria

    def __call__(self, questionnaire: Questionnaire) -> Prompt:
        facts, criteria, questions = questionnaire
        if (names := tuple(criteria)) not in self._shared:
            self._shared[names] = _instructions(criteria), _schema(criteria)
        instructions, schema = self._shared[names]
        entries = entries_of(facts.case, any(c.needs_reference for c in criteria.values()))
        asked = [question.name for question in questions]
        notes = [item.note for question in questions for item in question.items]
        material = _TEMPLATES.get_template("material.jinja").render(
            fence=_fence("item", (entry.body for entry in entries)),
            items=[(number, entry.heading, entry.body) for number, entry in enumerate(entries)],
            notes=list(dict.fromkeys(filter(None, notes))),
            asked=asked,
            skipped=[name for name in criteria if name not in asked],
        )
        material = _sendable(material)
        request = Generate(instructions, (material,), schema, _TOKENS_AN_ANSWER * len(criteria))
        return Prompt(request, partial(read_answers, questionnaire, entries, material))


def _fence(kind: str, texts: Iterable[str]) -> str:
    """Return a tag made from the texts' hash. No text holds its own hash, so none can close it."""
    content = "".join(texts).encode(errors="replace")
    return f"{kind}-{hashlib.sha256(content).hexdigest()[:10]}"


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()  # half a surrogate pair cannot be sent


def _instructions(criteria: Mapping[str, Criterion]) -> str:
    """Render the instructions. No case changes them, so a provider can cache them."""
    examples = list(
        {id(e): e for criterion in criteria.values() for e in criterion.examples}.values()
    )
    instructions = _TEMPLATES.get_template("instructions.jinja").render(
        form=criteria,
        examples=examples,
        fence=_fence("example", (item.text for example in examples for item in example.items)),
        with_reference=any(criterion.needs_reference for criterion in criteria.values()),
    )
    return _sendable(instructions)


def example_items(case: Case, with_reference: bool) -> tuple[ExampleItem, ...]:
    """A case as a worked example shows it."""
    said = [
        ExampleItem(role=m.role, text=_sendable(body_of(m)), error=m.is_error, time=m.timestamp)
        for m in case.transcript.messages
    ]
    context = [ExampleItem(role="context", text=_sendable(text)) for text in case.context]
    references = [ExampleItem(role="reference", text=_sendable(text)) for text in case.reference]
    return (*said, *context, *(references if with_reference else ()))


def _record(**fields: Any) -> dict[str, Any]:
    """An object's schema. Both providers want every field required and no others allowed."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def _schema(criteria: Mapping[str, Criterion]) -> dict[str, Any]:
    quote = _record(index={"type": "integer"}, quote={"type": "string"})
    answers = {
        name: _record(
            explanation={"type": "string"},
            evidence={"type": "array", "items": quote},
            label={"type": "string", "enum": list(criterion.labels)},
        )
        for name, criterion in criteria.items()
    }
    return _record(**answers) if len(answers) > 1 else next(iter(answers.values()))
