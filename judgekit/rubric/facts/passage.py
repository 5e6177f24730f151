"""Pieces of a case as a small model reads them, and search among them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from judgekit.results.verdict import Evidence
from judgekit.rubric.facts.text import sentences, spaced, terms
from judgekit.transcripts.message import ToolCall, leaves, parse_json

_LONGEST_QUOTE = 300
_LONGEST_RECORD = 240  # characters of prose


@dataclass(frozen=True)
class Passage:
    """`text` is what the model reads; `evidence` quotes the original, which may be JSON."""

    text: str
    evidence: tuple[Evidence, ...] = ()

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms(self.text)

    @cached_property
    def parts(self) -> tuple["Passage", ...]:
        return (self,)


@dataclass(frozen=True)
class Document(Passage):
    """A whole message, context passage or reference. Its parts are sentences or records."""

    original: str = ""

    @cached_property
    def parts(self) -> tuple[Passage, ...]:
        value = parse_json(self.original)
        if isinstance(value, dict | list):
            return tuple(self._part(*record) for record in _records(value, ""))
        return tuple(self._part(_unmarked(piece), piece) for piece in sentences(self.original))

    def _part(self, text: str, quote: str) -> Passage:
        if not quote.strip() or quote not in self.original:
            return Passage(text, self.evidence)
        found = self.evidence[0].model_copy(update={"quote": quote[:_LONGEST_QUOTE]})
        return Passage(text, (found,))

    def introduced(self, opening: str) -> "Document":
        return replace(self, text=f"{opening} {self.text}")


def document(original: str, index: int, source: Any = "messages") -> Document:
    value = parse_json(original)
    text = prose(value) if isinstance(value, dict | list) else _unmarked(original)
    quote = original.strip()[:_LONGEST_QUOTE]
    return Document(text, (Evidence(source=source, index=index, quote=quote),), original)


def joined(passages: Sequence[Passage]) -> list[Passage]:
    """All of `passages` as one, or none if there are none."""
    evidence = tuple(found for passage in passages for found in passage.evidence)
    return [Passage(" ".join(_closed(p.text) for p in passages), evidence)] if passages else []


def _closed(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _unmarked(text: str) -> str:
    return re.sub(r"\*\*|`", "", text).strip()


def prose(value: Any) -> str:
    """JSON as `key: value` phrases, since T5's vocabulary has no braces."""
    return "; ".join(_phrase(path, leaf) for path, leaf in leaves(value))


def _phrase(path: Sequence[str], leaf: Any) -> str:
    if isinstance(leaf, bool):
        leaf = "yes" if leaf else "no"
    shown = "none" if leaf is None or leaf == [] else str(leaf)
    return f"{' '.join(map(spaced, path[-2:]))}: {shown}" if path else shown


def call_prose(call: ToolCall) -> str:
    arguments = prose(call.arguments)
    return f"{spaced(call.name)} ({arguments})" if arguments else spaced(call.name)


def _records(value: Any, key: str) -> Iterator[tuple[str, str]]:
    """Split JSON into pieces that keep a record's fields together, each with text to quote."""
    text = prose({key: value} if key else value)
    if isinstance(value, str) and len(text) > _LONGEST_RECORD:
        yield from ((sentence, sentence) for sentence in sentences(value))
    elif len(text) <= _LONGEST_RECORD or not isinstance(value, dict | list):
        yield text, max((str(leaf) for _, leaf in leaves(value)), key=len, default="")
    elif isinstance(value, list):
        for inner in value:
            yield from _records(inner, key)
    else:
        for name, inner in value.items():
            yield from _records(inner, str(name))


class Index:
    """The parts of some passages, searchable by the words that they share with a text."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.parts = [part for passage in passages for part in passage.parts]
        counts = Counter(term for part in self.parts for term in part.terms)
        self.terms = frozenset(counts)
        self._rarity = {term: math.log(1 + len(self.parts) / n) for term, n in counts.items()}

    def search(self, wanted: frozenset[str], topic: frozenset[str], budget: int) -> list[Passage]:
        """The parts that best cover `wanted`, best first, in about `budget` characters."""
        return [self.parts[position] for position in self._choose(wanted, topic, budget)]

    def excerpt(self, wanted: frozenset[str], topic: frozenset[str], budget: int) -> list[Passage]:
        """What `search` finds, as one passage in reading order, quoting the best part."""
        chosen = self._choose(wanted, topic, budget)
        whole = joined([self.parts[position] for position in sorted(chosen)])
        return [Passage(passage.text, self.parts[chosen[0]].evidence) for passage in whole]

    def _choose(self, wanted: frozenset[str], topic: frozenset[str], budget: int) -> list[int]:
        # Figures count for little: a wrong one must not lead away from the sentence that it alters.
        weights = {term: 0.4 * self._rarity[term] for term in topic & self.terms}
        for term in wanted & self.terms:
            weights[term] = self._rarity[term] * (0.5 if term[0].isdigit() else 1.0)
        chosen: list[int] = []
        left = set(range(len(self.parts)))
        while left and budget > 0:
            own = [sum(weights[t] for t in sorted(p.terms & weights.keys())) for p in self.parts]
            near = [0.0, *own, 0.0]
            scores = {n: own[n] + 0.25 * max(near[n], near[n + 2]) for n in sorted(left)}
            best = max(scores, key=scores.__getitem__)
            chosen.append(best)
            left.remove(best)
            budget -= len(self.parts[best].text) + 1
            for term in self.parts[best].terms & weights.keys():
                weights[term] *= 0.5  # the next part should cover what this one does not
        return chosen
