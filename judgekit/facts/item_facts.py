"""An item in its case, and the tables of views and signals that are read from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.items import Item, items_of
from judgekit.facts.passage import Passage, joined
from judgekit.facts.search import Index
from judgekit.facts.support import Sources, Support

T = TypeVar("T")

OPENING = 240  # characters shown of a question, a step or a status
_BEFORE_THE_ANSWER = (
    "context",
    "system",
    "earlier_turns",
    "question",
    "tool_calls",
    "tool_results",
)


@dataclass(frozen=True, kw_only=True)
class ItemFacts(Item):
    """An item in its case. `sees` names the views that the criterion takes for its sources."""

    facts: CaseFacts
    sees: tuple[str, ...] = ()
    _measured: dict[str, float] = field(default_factory=dict, init=False, repr=False, compare=False)

    def view(self, name: str) -> list[Passage]:
        return VIEWS[name].read(self)

    def signal(self, name: str) -> float:
        if name not in self._measured:
            self._measured[name] = SIGNALS[name].read(self)
        return self._measured[name]

    def _index(self, *views: str) -> Index:
        passages = tuple(passage for name in views for passage in self.view(name))
        if passages not in self.facts.indexes:
            self.facts.indexes[passages] = Index(passages)
        return self.facts.indexes[passages]

    @property
    def sources(self) -> Index:
        """An index of all that the criterion sees, except the answer that it judges."""
        return self._index(*(name for name in self._source_views if name != "answer"))

    @cached_property
    def support(self) -> Support:
        """The item as a claim, beside the statements of the same sources."""
        views = (name for name in self._source_views if name != "answer")
        passages = tuple(passage for name in views for passage in self.view(name))
        key = passages, text_of(self.view("user"))
        if key not in self.facts.computed:
            self.facts.computed[key] = Sources(*key)
        return Support(self.subject.text, self.facts.computed[key])

    @property
    def _source_views(self) -> list[str]:
        """The views in `sees`, with `transcript` split up so that no answer supports itself."""
        each = (_BEFORE_THE_ANSWER if name == "transcript" else (name,) for name in self.sees)
        return list(dict.fromkeys(name for names in each for name in names))

    def excerpt(self, wanted: frozenset[str], budget: int) -> list[Passage]:
        """The sources nearest to `wanted`. The question comes first, as a claim may lean on it."""
        views = self._source_views
        others = self._index(*(name for name in views if name not in ("answer", "question")))
        found = others.excerpt(wanted, self.topic, budget)
        if "question" not in views:
            return found
        return joined([*self._index("question").excerpt(wanted, self.topic, OPENING), *found])

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset().union(*(question.terms for question in self.view("question")))


def item_facts(facts: CaseFacts, kind: str | None, sees: tuple[str, ...] = ()) -> list[ItemFacts]:
    return [ItemFacts(**vars(item), facts=facts, sees=sees) for item in items_of(facts, kind)]


@dataclass(frozen=True)
class Reader(Generic[T]):
    """A view or a signal. `each` names the kind of item that it needs, if any.

    `sees` may list a `source`. One that is `of_reference` needs the case to have a reference.
    `fit` does not choose an `opt_in` signal by itself.
    """

    read: Callable[[ItemFacts], T]
    each: str | None
    source: bool
    of_reference: bool
    opt_in: bool


class Table(dict[str, Reader[T]]):
    def register(
        self,
        each: str | None = None,
        *,
        source: bool = False,
        of_reference: bool = False,
        opt_in: bool = False,
    ) -> Callable[[Callable[[ItemFacts], T]], Callable[[ItemFacts], T]]:
        def add(read: Callable[[ItemFacts], T]) -> Callable[[ItemFacts], T]:
            self[read.__name__] = Reader(read, each, source, of_reference, opt_in)
            return read

        return add

    def names_for(self, each: str | None) -> list[str]:
        return [name for name, reader in self.items() if reader.each in (None, each)]


VIEWS: Table[list[Passage]] = Table()
SIGNALS: Table[float] = Table()
view, signal = VIEWS.register, SIGNALS.register


def source_views() -> list[str]:
    return [name for name, reader in VIEWS.items() if reader.source]


def text_of(passages: Iterable[Passage]) -> str:
    return " ".join(passage.text for passage in passages)
