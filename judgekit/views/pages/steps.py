"""A case as the steps that both pages show. No label and no metadata is among them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from judgekit.rubric.facts.scene import Scene
from judgekit.transcripts.case import Case
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import json_text

_KINDS = {"user": "input", "assistant": "turn", "tool": "result"}


def spelled_out(value: Any) -> str:
    return value if isinstance(value, str) else json_text(value)


def pairs(fields: Mapping[Any, Any]) -> list[list[str]]:
    """As text and in a list, since JavaScript would round long numbers and reorder keys."""
    return [[str(name), spelled_out(value)] for name, value in fields.items()]


def steps_of(case: Case) -> list[dict[str, Any]]:
    """A step for each message, context passage and reference. Empty fields are left out."""
    scene = Scene(case, {})
    first_of: dict[int, Exchange] = {}
    for repeat in scene.repeats:
        first_of[id(repeat.again)] = first_of.get(id(repeat.first), repeat.first)
    calls, answered = defaultdict(list), {}
    for exchange in case.transcript.exchanges:
        calls[exchange.index].append(_call(exchange, first_of.get(id(exchange))))
        answered[exchange.result_index] = exchange
    steps = []
    for index, message in enumerate(scene.messages):
        asked = answered.get(index)
        step = {
            "kind": "answer" if index == scene.answer_index else _KINDS.get(message.role, "system"),
            "text": message.content,
            "reasoning": message.reasoning,
            "time": message.timestamp and message.timestamp.isoformat(" ", "seconds"),
            "calls": calls[index],
            "call": asked and {"name": asked.call.name, "index": asked.index},
            "failed": asked.failed if asked else message.is_error,
        }
        filled = {name: value for name, value in step.items() if value}
        steps.append({"source": "messages", "index": index, **filled})
    for source in ("context", "reference"):
        steps += [
            {"source": source, "index": index, "kind": source, "text": text}
            for index, text in enumerate(getattr(case, source))
        ]
    return steps


def _call(exchange: Exchange, first: Exchange | None) -> dict[str, Any]:
    arguments = exchange.call.arguments
    return {
        "name": exchange.call.name,
        "arguments": pairs(arguments if isinstance(arguments, dict) else {"": arguments}),
        "result": exchange.result_index,
        "repeats": first and first.index,
    }
