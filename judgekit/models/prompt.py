"""The prompt and the reply schema that the hosted back ends share."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from jinja2 import PackageLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from judgekit.models.protocol import Request
from judgekit.results.verdict import Evidence
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.examples import ExampleItem
from judgekit.transcripts.case import Case
from judgekit.transcripts.message import Message

_TEMPLATES = SandboxedEnvironment(
    loader=PackageLoader("judgekit.models"),
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_MOST_RUBRICS = 256
_SHARED_PARTS: dict[object, tuple[object, str, dict[str, Any]]] = {}


@dataclass(frozen=True)
class PromptEntry:
    """One numbered item of the material."""

    heading: str
    body: str
    source: Any
    index: int
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Prompt:
    instructions: str
    material: str
    schema: dict[str, Any]
    items: list[PromptEntry]

    def find(self, number: object, quote: object) -> Evidence | None:
        """The quote as it stands in that item, if it is there. White space may differ."""
        if type(number) is not int or not 0 <= number < len(self.items):
            return None
        if not isinstance(quote, str) or not quote.strip():
            return None
        item = self.items[number]
        pattern = re.compile(r"\s+".join(map(re.escape, quote.split())))
        found = next(filter(None, map(pattern.search, item.texts)), None)
        return Evidence(source=item.source, index=item.index, quote=found[0]) if found else None


def build(request: Request) -> Prompt:
    items = _items(request)
    asked = [question.name for question in request.questions]
    notes = [item.note for question in request.questions for item in question.items]
    material = _TEMPLATES.get_template("material.jinja").render(
        fence=_fence("item", (item.body for item in items)),
        items=[(number, item.heading, item.body) for number, item in enumerate(items)],
        notes=list(dict.fromkeys(filter(None, notes))),
        asked=asked,
        skipped=[name for name in request.form if name not in asked],
    )
    _, instructions, schema = _shared_part(request.form)
    return Prompt(instructions, _sendable(material), schema, items)


def _shared_part(form: Mapping[str, Criterion]) -> tuple[object, str, dict[str, Any]]:
    """Made once for a rubric. An entry holds its criteria, so that no other gets their ids."""
    key = tuple((name, id(criterion)) for name, criterion in form.items())
    if (found := _SHARED_PARTS.get(key)) is None:
        if len(_SHARED_PARTS) >= _MOST_RUBRICS:
            _SHARED_PARTS.clear()
        found = _SHARED_PARTS[key] = dict(form), _instructions(form), _schema(form)
    return found


def _fence(kind: str, texts: Iterable[str]) -> str:
    """No text can hold its own hash, so nothing inside a fence can close it."""
    content = "".join(texts).encode(errors="replace")
    return f"{kind}-{hashlib.sha256(content).hexdigest()[:10]}"


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()  # half a surrogate pair cannot be sent


def _instructions(form: Mapping[str, Criterion]) -> str:
    """Nothing in them depends on the case, so that a provider's prompt cache can serve them."""
    examples = list({id(e): e for criterion in form.values() for e in criterion.examples}.values())
    instructions = _TEMPLATES.get_template("instructions.jinja").render(
        form=form,
        examples=examples,
        fence=_fence("example", (item.text for example in examples for item in example.items)),
        with_reference=any(criterion.needs_reference for criterion in form.values()),
    )
    return _sendable(instructions)


def example_items(case: Case, with_reference: bool) -> tuple[ExampleItem, ...]:
    """A case as a worked example shows it."""
    said = [
        ExampleItem(role=m.role, text=_sendable(_body(m)), error=m.is_error, time=m.timestamp)
        for m in case.transcript.messages
    ]
    context = [ExampleItem(role="context", text=_sendable(text)) for text in case.context]
    references = [ExampleItem(role="reference", text=_sendable(text)) for text in case.reference]
    return (*said, *context, *(references if with_reference else ()))


def _items(request: Request) -> list[PromptEntry]:
    case = request.facts.case
    answers = {e.result_index: e for e in case.transcript.exchanges}
    items = []
    for index, message in enumerate(case.transcript.messages):
        heading, body = f'role="{message.role}"', _body(message)
        if message.timestamp:
            heading += f' time="{message.timestamp.isoformat()}"'
        if message.is_error:
            heading += ' error="true"'
        if index in answers:
            call = answers[index]
            heading += f' answers="{call.index}"'
            if len(case.transcript.messages[call.index].tool_calls) > 1:
                body = f"[result of {call.call}]\n{body}"
        items.append(PromptEntry(heading, body, "messages", index, tuple(message.texts())))
    with_reference = any(criterion.needs_reference for criterion in request.form.values())
    for source in ("context", "reference") if with_reference else ("context",):
        for index, text in enumerate(getattr(case, source)):
            items.append(PromptEntry(f'role="{source}"', text, source, index, (text,)))
    return items


def _body(message: Message) -> str:
    lines = [f"[thinking] {message.reasoning}"] if message.reasoning else []
    lines += [message.content] if message.content else []
    return "\n".join([*lines, *(f"[calls] {call}" for call in message.tool_calls)])


def _record(**fields: Any) -> dict[str, Any]:
    """Both providers want every field required and no others allowed."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def _schema(form: Mapping[str, Criterion]) -> dict[str, Any]:
    quote = _record(index={"type": "integer"}, quote={"type": "string"})
    answers = {
        name: _record(
            explanation={"type": "string"},
            evidence={"type": "array", "items": quote},
            label={"type": "string", "enum": list(criterion.labels)},
        )
        for name, criterion in form.items()
    }
    return _record(**answers) if len(answers) > 1 else next(iter(answers.values()))
