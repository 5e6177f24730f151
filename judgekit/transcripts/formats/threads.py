"""Rebuild conversations from model calls, each of which repeats the history that it was given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from judgekit.transcripts.message import Message


@dataclass(frozen=True)
class ModelCall:
    """`within` is the tool span in which it ran, if a tool called the model."""

    start: float
    within: str | None
    asked: Sequence[Message]
    said: Sequence[Message]

    @property
    def opening(self) -> Sequence[Message]:
        """Its system prompt, which a handoff or a clock may change from call to call."""
        roles = [message.role in ("system", "developer") for message in self.asked]
        return self.asked[: [*roles, False].index(False)]

    @property
    def history(self) -> Sequence[Message]:
        return self.asked[len(self.opening) :]


def _gist(messages: Sequence[Message]) -> list[Any]:
    """Without call ids, which some libraries replace when they send a call back."""
    return [
        (m.role, m.content.strip(), [(call.name, call.arguments) for call in m.tool_calls])
        for m in messages
    ]


@dataclass
class Thread:
    """One agent's conversation, with the time by which each message existed."""

    last: ModelCall
    given: int  # how many messages its first call was given
    calls: int = 1
    earlier: list[tuple[float, Message]] = field(default_factory=list)

    @classmethod
    def opened_by(cls, call: ModelCall) -> "Thread":
        return cls(call, len(call.asked), earlier=[(call.start, message) for message in call.asked])

    @property
    def timed(self) -> list[tuple[float, Message]]:
        return [*self.earlier, *((self.last.start, message) for message in self.last.said)]

    def take(self, call: ModelCall) -> bool:
        """Add `call` if it goes on from the last one."""
        last, new = self.last, self._new_in(call)
        if new is None:
            return False
        if new:  # else it is the same request again, and the new reply replaces the old
            said, rest = self._reconciled(new)
            changed = call.opening if call.opening != last.opening else ()
            self.earlier += [(last.start, message) for message in said]
            self.earlier += [(call.start, message) for message in (*rest, *changed)]
            self.calls += 1
        self.last = call
        return True

    def _new_in(self, call: ModelCall) -> Sequence[Message] | None:
        last, history = self.last, call.history
        if call.within != last.within:
            return None
        if _gist(history[: len(last.history)]) == _gist(last.history):
            new = history[len(last.history) :]
            return new if new or call.opening == last.opening else None
        # The history was trimmed or summarised, but still has the last reply.
        replies = [n for n, message in enumerate(history) if message.role == "assistant"]
        if replies and _gist([history[replies[-1]]]) == _gist(last.said[-1:]):
            return [*last.said[:-1], *history[replies[-1] :]]
        # The provider keeps the history, and the request holds only results.
        ids = {made.id for message in last.said for made in message.tool_calls} - {None}
        return history if history and history[0].tool_call_id in ids else None

    def _reconciled(self, new: Sequence[Message]) -> tuple[Sequence[Message], Sequence[Message]]:
        """The last reply, and what followed it."""
        said = self.last.said
        if _gist(new[: len(said)]) == _gist(said):
            rest = new[len(said) :]
            answered = {message.tool_call_id for message in rest}
            own = [
                mine  # a call may come back under another id; keep the one that its result has
                if any(call.id in answered for call in mine.tool_calls)
                else mine.model_copy(update={"tool_calls": echo.tool_calls})
                for mine, echo in zip(said, new, strict=False)
            ]
            return own, rest
        if new[0].role == "assistant" and new[0].tool_calls:
            return new[:1], new[1:]
        rest = new[new[0].role == "assistant" :]
        made = [call for message in said for call in message.tool_calls]
        if len(made) == 1 and [message.role for message in rest] == ["user"]:
            # The agent retold its call as text, and the result as if the user had said it.
            return said, [rest[0].model_copy(update={"role": "tool", "tool_call_id": made[0].id})]
        return said, rest


def threads_of(calls: Sequence[ModelCall]) -> list[Thread]:
    threads: list[Thread] = []
    for call in calls:
        latest_first = sorted(threads, key=lambda thread: thread.last.start)[::-1]
        if not any(thread.take(call) for thread in latest_first):
            threads.append(Thread.opened_by(call))
    return threads


def main_thread(threads: Sequence[Thread]) -> Thread:
    """The outermost agent that spoke last. A lone call beside a dialogue is a guard or a title,
    and so is one that says far less than another.
    """
    sizes = [sum(len(message.content) for message in thread.last.said) for thread in threads]

    def rank(n: int) -> tuple[bool, bool, bool, float]:
        thread, talks = threads[n], threads[n].calls > 1
        return not thread.last.within, talks, talks or sizes[n] * 4 >= max(sizes), thread.last.start

    return threads[max(reversed(range(len(threads))), key=rank)]
