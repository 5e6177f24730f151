"""What every back end is asked, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.item_facts import ItemFacts
from judgekit.results.verdict import Evidence, Usage
from judgekit.rubric.criterion import Criterion


@dataclass(frozen=True)
class Question:
    name: str
    criterion: Criterion
    items: Sequence[ItemFacts]


@dataclass(frozen=True)
class Request:
    """`form` is the same for all of a rubric's cases; `questions` are those that apply here."""

    facts: CaseFacts
    form: Mapping[str, Criterion]
    questions: Sequence[Question]


@dataclass(frozen=True)
class Answer:
    label: str
    explanation: str = ""
    evidence: Sequence[Evidence] = ()
    dropped_quotes: int = 0
    probabilities: Mapping[str, float] | None = None
    cues: Mapping[str, float] = field(default_factory=dict)
    cue_evidence: Mapping[str, Sequence[Evidence]] = field(default_factory=dict)
    from_tokens: bool = False  # a hosted model wrote it, and its provider gave probabilities


@dataclass(frozen=True)
class Reply:
    """For each question, an answer for each item, or one answer that covers all its items."""

    answers: Mapping[str, Sequence[Answer]]
    usage: Usage
    warnings: Sequence[str] = ()

    @property
    def from_tokens(self) -> bool:
        return any(answer.from_tokens for own in self.answers.values() for answer in own)


@dataclass(frozen=True)
class Failure:
    """No answer to this request. `transient` means that asking again may help."""

    kind: str
    message: str
    usage: Usage = field(default_factory=lambda: Usage(requests=1))
    transient: bool = False
    retry_after: float | None = None
    overloaded: bool = False  # fewer requests at once may help


@dataclass(frozen=True)
class Call:
    """A request as its model takes it. `body` is JSON, and all that the reply depends on."""

    body: dict[str, Any]
    decode: Callable[[str], Reply | Failure]
    estimate: Usage
    fills_prompt_cache: bool = False


class Model(Protocol):
    name: str
    small: bool  # needs narrow questions and fitted numbers to be of use

    @property
    def endpoint(self) -> str:
        """With a call's body, this determines the reply."""

    def prepare(self) -> None:
        """Raise ModelError now if no request could succeed."""

    def encode(self, request: Request) -> Call | Failure: ...

    async def send(self, body: dict[str, Any]) -> str | Failure:
        """Raises only ModelError, for a fault that would strike every request."""

    def cost(self, usage: Usage) -> float | None:
        """Of one request, in dollars; None if the price is unknown."""

    def texts(self, request: Request) -> dict[str, str]:
        """Exactly what the model would read, by title."""
