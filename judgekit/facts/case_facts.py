"""A case with the rubric's parameters, and the facts that several criteria share."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from judgekit.facts.passage import Document, Passage, document
from judgekit.facts.search import Index
from judgekit.facts.text import spaced
from judgekit.files.json_rows import json_text
from judgekit.results.verdict import Evidence, Span
from judgekit.transcripts.case import Case
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import Message, ToolCall, parse_json

T = TypeVar("T")

_ANSWER_FIELDS = ("answer", "final_answer")
_FINAL_TOOL = re.compile(
    r"(?:submit |give )?final (?:answer|response|reply)"
    r"|(?:submit|give) answer|(?:respond|reply) to user|attempt completion"
)
# Ordinary tools have these names too, such as `final_price`, or `submit` for a form.
_PERHAPS_FINAL_TOOL = re.compile(
    r"(?:submit |give )?final \w+|answer|final|finish|done|submit|respond|reply"
    r"|(?:complete|finish) task|task complete"
)


@dataclass
class CaseFacts:
    case: Case
    params: Mapping[str, Any]
    indexes: dict[tuple[Passage, ...], Index] = field(default_factory=dict)
    computed: dict[object, Any] = field(default_factory=dict)  # see `per_case`

    @property
    def messages(self) -> tuple[Message, ...]:
        return self.case.transcript.messages

    def texts_of(self, *roles: str, start: int = 0, stop: int | None = None) -> list[Document]:
        """The text of the messages of these roles, from index `start` up to `stop`."""
        return [
            self.documents[index]
            for index in range(len(self.messages))[start:stop]
            if self.messages[index].role in roles and self.messages[index].content.strip()
        ]

    @cached_property
    def documents(self) -> list[Document]:
        return [document(message.content, n) for n, message in enumerate(self.messages)]

    def located(self, quotes: Iterable[Evidence], near: Span | None = None) -> list[Evidence]:
        """Give each quote its start and end. Of several occurrences, one within `near` wins."""
        found = []
        for quote in quotes:
            in_message = quote.source == "messages"
            entry: Any = (self.messages if in_message else getattr(self.case, quote.source))[
                quote.index
            ]
            text: str = entry.content if in_message else entry
            hint = near.start if near and in_message and near.index == quote.index else 0
            if (start := text.find(quote.quote, hint)) >= 0 or (
                start := text.find(quote.quote)
            ) >= 0:
                quote = quote.model_copy(update={"start": start, "end": start + len(quote.quote)})
            found.append(quote)
        return found

    def turn_around(self, index: int) -> range:
        """The positions from the user's last message at or before `index` up to their next one."""
        turn = bisect_right(self._turn_starts, index)
        ends = self._turn_starts[turn : turn + 1] or [len(self.messages)]
        return range(self._turn_starts[turn - 1], ends[0])

    @cached_property
    def _turn_starts(self) -> list[int]:
        return [n for n, message in enumerate(self.messages) if n == 0 or message.role == "user"]

    @cached_property
    def calls(self) -> tuple[Exchange, ...]:
        """Every tool call, with its result."""
        calls = self.case.transcript.exchanges
        if self.params.get("guess_failures", True):
            return calls
        return tuple(replace(call, guess_failure=False) for call in calls)

    @cached_property
    def exchanges(self) -> list[Exchange]:
        """The calls that do the work: all but those that hand in the answer."""
        return [exchange for exchange in self.calls if not self._hands_in(exchange)]

    def unaided(self, index: int) -> bool:
        """Whether no tool was called in the turn of this message."""
        return self._calling.isdisjoint(self.turn_around(index))

    @cached_property
    def _calling(self) -> set[int]:
        return {exchange.index for exchange in self.exchanges}

    def _hands_in(self, exchange: Exchange) -> bool:
        """Whether a call hands in the answer. Unless `final_tool` names the tool, it is a guess."""
        call, name = exchange.call, spaced(exchange.call.name)
        if "final_tool" in self.params:
            return bool(call.name == self.params["final_tool"])
        has_answer = any(call.argument(key) is not None for key in _ANSWER_FIELDS)
        sounds_final = _PERHAPS_FINAL_TOOL.fullmatch(name)
        if _FINAL_TOOL.fullmatch(name):
            return True
        if sounds_final and has_answer:  # unless it is a form with such a field, and gives a record
            result = parse_json(exchange.result.content) if exchange.result else None
            if len(call.arguments) == 1 or not isinstance(result, dict):
                return True
        if not (has_answer or sounds_final) or self.texts_of("assistant", start=exchange.index + 1):
            return False
        rest_of_turn = self.messages[exchange.index + 1 : self.turn_around(exchange.index).stop]
        return has_answer or all(c.name == call.name for m in rest_of_turn for c in m.tool_calls)

    @cached_property
    def final_call(self) -> Exchange | None:
        """The last call that hands in an answer, unless the conversation went on past it."""
        calls = [e for e in self.calls if self._hands_in(e)]
        if not calls or "final_tool" in self.params:
            return calls[-1] if calls else None
        went_on = self.texts_of("assistant", start=self.turn_around(calls[-1].index).stop)
        worked_on = self.exchanges and self.exchanges[-1].index > calls[-1].index
        return None if went_on or worked_on else calls[-1]

    @cached_property
    def answer(self) -> Document | None:
        """What the final call hands in, or else the last assistant message if it calls nothing."""
        if self.final_call and (text := self.handed_in(self.final_call.call)).strip():
            return document(text, self.final_call.index)
        if self.final_call and "final_tool" in self.params:
            return None
        spoken = self.texts_of("assistant")
        last_work = self.exchanges[-1].index if self.exchanges else -1
        return spoken[-1] if spoken and spoken[-1].evidence[0].index > last_work else None

    def handed_in(self, call: ToolCall) -> str:
        for key in (self.params.get("answer_field", ""), *_ANSWER_FIELDS):
            if (value := call.argument(key)) is not None:
                return value if isinstance(value, str) else json_text(value)
        values = call.arguments.values() if isinstance(call.arguments, dict) else [call.arguments]
        texts = [value for value in values if isinstance(value, str)]
        return "" if "answer_field" in self.params else max(texts, key=len, default="")

    @cached_property
    def answer_index(self) -> int:
        return self.answer.evidence[0].index if self.answer else len(self.messages)


def per_case(compute: Callable[[CaseFacts], T]) -> Callable[[CaseFacts], T]:
    """Decorator that computes a fact once for each case, however many criteria ask for it."""

    @wraps(compute)
    def cached(facts: CaseFacts) -> T:
        if compute not in facts.computed:
            facts.computed[compute] = compute(facts)
        return cast(T, facts.computed[compute])

    return cached
