"""Pair each tool call with its result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from judgekit.transcripts.failures import reports_failure
from judgekit.transcripts.message import Message, ToolCall


@dataclass(frozen=True)
class Exchange:
    """A tool call, its result if it got one, and the indices of their messages."""

    index: int
    call: ToolCall
    result_index: int | None = None
    result: Message | None = None
    guess_failure: bool = True  # from the result's text, where the log has no flag

    @cached_property
    def failed(self) -> bool:
        if self.result is None:
            return False
        return self.result.is_error or (
            self.guess_failure and reports_failure(self.result, self.call)
        )

    @property
    def succeeded(self) -> bool:
        return self.result is not None and not self.failed


def pair_calls(messages: Sequence[Message]) -> tuple[Exchange, ...]:
    """Every tool call in order. Ids may repeat: a result goes to the latest open call."""
    exchanges: list[Exchange] = []
    waiting: list[int] = []
    for index, message in enumerate(messages):
        if message.tool_calls:
            first = len(exchanges)
            exchanges += [Exchange(index, call) for call in message.tool_calls]
            waiting[:0] = range(first, len(exchanges))
        elif message.role == "tool":
            wanted = message.tool_call_id
            for position in waiting:
                exchange = exchanges[position]
                if wanted is None or exchange.call.id in (wanted, None):
                    exchanges[position] = replace(exchange, result_index=index, result=message)
                    waiting.remove(position)
                    break
    return tuple(exchanges)
