"""Put a row's transcript together from its `messages`, `system`, `question` and `answer`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from judgekit.files.json_rows import json_text
from judgekit.transcripts.formats.content import is_part, parts_of, plain
from judgekit.transcripts.formats.documents import Run, is_message, unpack
from judgekit.transcripts.formats.messages import read_messages, replies_in
from judgekit.transcripts.message import Message
from judgekit.transcripts.transcript import Transcript

_LIKELY = {
    "question": ("input", "prompt", "query", "instruction"),
    "answer": ("response", "output", "completion", "reply"),
}


@dataclass(frozen=True)
class Named:
    """An answer that the user pointed at. A field that is merely called so may be the right one."""

    value: Any


def with_answer(row: Mapping[str, Any], answer: Any) -> dict[str, Any]:
    return {**row, **({} if answer is None else {"answer": Named(answer)})}


def as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        if value != value:  # NaN, a DataFrame's empty cell
            return None
        return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
    return value


def as_document(value: Any) -> Any:
    return json_text(value) if isinstance(value, Mapping | list | bool) else as_text(value)


def _said(role: Any, value: Any) -> list[Message]:
    """A text, data, content parts, or messages and responses as an SDK gives them."""
    if value is None or isinstance(value, str):
        return [] if value is None else [Message(role=role, content=value)]
    value = plain(value)
    items = parts_of(value) or [value]
    if all(is_message(item) or replies_in(item) for item in items):
        return read_messages(items)[0]
    content = value if any(map(is_part, items)) else as_document(value)
    return [] if content is None else read_messages([{"role": role, "content": content}])[0]


def transcript_in(row: dict[str, Any]) -> Transcript:
    """Takes the fields that it uses out of the row."""
    named = isinstance(row.get("answer"), Named)
    if named:
        row["answer"] = row["answer"].value
    if "messages" not in row:
        row["messages"], named = _flat(row), False
    found = row["messages"]
    if not isinstance(found, Transcript):
        found = found.transcript(row.pop("system", None))
    messages, notes = list(found.messages), list(found.notes)
    if "question" in row and not any(message.role == "user" for message in messages):
        start = next((n for n, m in enumerate(messages) if m.role != "system"), len(messages))
        messages[start:start] = _said("user", row.pop("question"))
    reply = _said("assistant", row.get("answer"))
    last = messages[-1]
    if reply and last.role == "assistant" and last.content.strip() == reply[-1].content.strip():
        del row["answer"]
    elif reply and (named or last.role != "assistant"):
        messages += reply
        del row["answer"]
    elif reply:
        notes.append(
            "answer is not used, as the messages end with a reply; "
            "give --field reference=answer or --field answer=answer"
        )
    lacking = ["answer"] * (messages[-1].role != "assistant")
    lacking += ["question"] * all(message.role != "user" for message in messages)
    notes += [
        f"{key} is not used; if it is the {name}, give --field {name}={key}"
        for name in lacking
        for key in _LIKELY[name]
        if row.get(key)
    ]
    return Transcript._of(messages, found.format, notes)


def candidates_in(row: dict[str, Any]) -> list[Transcript]:
    """Each is an answer to the row's question, messages that go on from there, or a whole run."""
    given = row.get("candidates")
    if not given or "answer" in row or not isinstance(given, Mapping | list | tuple):
        return []
    pair = list(given.values() if isinstance(given, Mapping) else given)
    if len(pair) != 2:
        raise ValueError(f"candidates: a pair has two, not {len(pair)}")
    if all(isinstance(candidate, Transcript) for candidate in pair):
        return pair
    shared: dict[str, Any] = {
        key: row.pop(key) for key in ("system", "question", "messages") if key in row
    }
    runs = []
    for candidate in map(plain, pair):
        held = unpack(candidate) if isinstance(candidate, Mapping) else [{}]
        if not is_message(candidate) and not held[0].keys().isdisjoint(("messages", "answer")):
            runs.append(transcript_in({**shared, **held[0]}))
            continue
        own = _said("assistant", candidate)
        whole = bool(own) and own[0].role != "assistant"
        before = {key: value for key, value in shared.items() if not whole or key == "system"}
        runs.append(transcript_in({**before, "answer": Named(candidate)}))
    return runs


def _flat(row: dict[str, Any]) -> Run:
    if not (answer := _said("assistant", row.get("answer"))):
        keys = ", ".join(key for key in row if key != "answer") or "no field with a value"
        raise ValueError(
            f"a case needs `messages`, or `question` and `answer`; it has: {keys}. "
            "Other names are given with --field, as in --field answer=output"
        )
    del row["answer"]
    return Run([*_said("user", row.pop("question", None)), *answer], "question-answer")
