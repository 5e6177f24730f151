"""A case as the numbered entries of a prompt, and the check of a quote against them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judgekit.results.verdict import Evidence, Source
from judgekit.transcripts.case import Case
from judgekit.transcripts.message import Message


@dataclass(frozen=True)
class PromptEntry:
    """A message, context passage or reference. A quote must come from one of its `texts`."""

    heading: str
    body: str
    source: Source
    index: int
    texts: tuple[str, ...]


def entries_of(case: Case, with_reference: bool) -> list[PromptEntry]:
    answers = {e.result_index: e for e in case.transcript.exchanges}
    entries = []
    for index, message in enumerate(case.transcript.messages):
        heading, body = f'role="{message.role}"', body_of(message)
        if message.timestamp:
            heading += f' time="{message.timestamp.isoformat()}"'
        if message.is_error:
            heading += ' error="true"'
        if index in answers:
            call = answers[index]
            heading += f' answers="{call.index}"'
            if len(case.transcript.messages[call.index].tool_calls) > 1:
                body = f"[result of {call.call}]\n{body}"
        entries.append(PromptEntry(heading, body, "messages", index, tuple(message.texts())))
    sources: list[Source] = ["context", "reference"] if with_reference else ["context"]
    for source in sources:
        for index, text in enumerate(getattr(case, source)):
            entries.append(PromptEntry(f'role="{source}"', text, source, index, (text,)))
    return entries


def body_of(message: Message) -> str:
    lines = [f"[thinking] {message.reasoning}"] if message.reasoning else []
    lines += [message.content] if message.content else []
    return "\n".join([*lines, *(f"[calls] {call}" for call in message.tool_calls)])


def find_quote(entries: Sequence[PromptEntry], number: object, quote: object) -> Evidence | None:
    """Return the quote as it stands in that entry, if it is there. White space may differ."""
    if type(number) is not int or not 0 <= number < len(entries):
        return None
    if not isinstance(quote, str) or not quote.strip():
        return None
    entry = entries[number]
    pattern = re.compile(r"\s+".join(map(re.escape, quote.split())))
    found = next(filter(None, map(pattern.search, entry.texts)), None)
    return Evidence(source=entry.source, index=entry.index, quote=found[0]) if found else None
