"""Read a hosted model's text. Whatever leaves the label in doubt is an error."""

import json
import re
from collections.abc import Sequence
from typing import Any

from judgekit.files.json_rows import without_conflicts
from judgekit.models.prompt import Prompt
from judgekit.models.protocol import Answer, Question, Request
from judgekit.rubric.labels import match_label

_OBJECT_OR_THINKING = re.compile(r'\{\s*"|</?think(?:ing)?>')


class BadReply(Exception):
    pass


_DECODER = json.JSONDecoder(object_pairs_hook=without_conflicts, strict=False)


def read_answers(text: str, request: Request, prompt: Prompt) -> dict[str, list[Answer]]:
    if not text.strip():
        raise BadReply("the reply is empty")
    objects, prose = _split(text)
    verdicts = [found for found in objects if _is_verdict(found, request)]
    if not verdicts:
        cause = "has no label" if objects else "holds no JSON object"
        raise BadReply(f"the reply {cause}: {text[:120]!r}")
    if prose.count("[") > prose.count("]") or re.search(r'"label"\s*:', prose):
        raise BadReply("the reply holds unfinished JSON")
    if prose.strip() and any(
        _squeezed(json.dumps(v, ensure_ascii=False)) in _squeezed(prompt.material) for v in verdicts
    ):
        raise BadReply("the verdict in the reply is a quote from the transcript")
    readings = [
        {question.name: _answer(verdict, question, prompt) for question in request.questions}
        for verdict in verdicts
    ]
    for question in request.questions:
        labels = {reading[question.name].label for reading in readings}
        if len(labels) > 1:
            raise BadReply(f"the reply holds verdicts that disagree: {', '.join(sorted(labels))}")
    if other := _contradiction(prose, request.questions, readings[0]):
        raise BadReply(f"the text around the verdict names another label, {other!r}")
    return {name: [answer] for name, answer in readings[0].items()}


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _split(text: str) -> tuple[list[dict[str, Any]], str]:
    """The top-level JSON objects and the text around them, after any thinking."""
    objects: list[dict[str, Any]] = []
    prose, position, thinking, broken = "", 0, False, ""
    while mark := _OBJECT_OR_THINKING.search(text, position):
        prose += text[position : mark.start()] + " "
        position = mark.end()
        if mark[0].startswith("</"):
            objects, prose, thinking, broken = [], "", False, ""
        elif mark[0].startswith("<"):
            thinking = True
        elif not thinking and not broken:
            try:
                found, position = _DECODER.raw_decode(text, mark.start())
                objects.append(found)
            except (ValueError, RecursionError) as error:
                broken = str(error)  # unless it turns out to be a draft in thinking
    if broken:
        raise BadReply(f"the reply holds unfinished or broken JSON ({broken}): {text[:120]!r}")
    if thinking:
        raise BadReply("the reply ends in unfinished thinking")
    return objects, prose + text[position:]


def _is_verdict(found: dict[str, Any], request: Request) -> bool:
    lone = len(request.form) == 1
    return (lone and "label" in found) or any(isinstance(found.get(n), dict) for n in request.form)


def _answer(verdict: dict[str, Any], question: Question, prompt: Prompt) -> Answer:
    name, labels = question.name, question.criterion.labels
    flat = "label" in prompt.schema["properties"] and not isinstance(verdict.get(name), dict)
    fields = verdict if flat else verdict.get(name)
    if not isinstance(fields, dict) or fields.get("label") is None:
        raise BadReply(f"the reply has no label for {name}")
    label = match_label(fields["label"], labels)
    if label is None:
        raise BadReply(f"{fields['label']!r} is not a label of {name} ({', '.join(labels)})")
    cited = fields.get("evidence") or []
    quotes = [
        prompt.find(quote.get("index"), quote.get("quote")) if isinstance(quote, dict) else None
        for quote in (cited if isinstance(cited, list) else [cited])
    ]
    evidence = [quote for quote in quotes if quote]
    explanation = str(fields.get("explanation") or "")
    return Answer(label, explanation, evidence, len(quotes) - len(evidence))


def _contradiction(
    prose: str, questions: Sequence[Question], answers: dict[str, Answer]
) -> str | None:
    """A label named in the prose but given nowhere: the object may be a quote, not the verdict."""
    given = {answer.label for answer in answers.values()}
    for label in dict.fromkeys(label for q in questions for label in q.criterion.labels):
        spelled = r"[\s_-]".join(map(re.escape, re.split(r"[\s_-]+", label)))
        if label not in given and re.search(rf"(?<!\w){spelled}(?!\w)", prose, re.IGNORECASE):
            return label
    return None
