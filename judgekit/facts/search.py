"""Find the few sentences of long sources that bear on a claim."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from judgekit.facts.passage import Passage, joined
from judgekit.facts.text import words

_TOPIC, _HEADING, _NEIGHBOUR = 0.5, 0.5, 0.25  # weights beside a claim's own words


class Index:
    """The parts of some passages, searchable by the words that they share with a text."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.parts = [part for passage in passages for part in passage.parts]
        self._places: dict[str, dict[int, float]] = defaultdict(dict)
        for position, part in enumerate(self.parts):
            for term in part.terms | part.heading:
                self._places[term][position] = 1.0 if term in part.terms else _HEADING
        self._counts = Counter(term for part in self.parts for term in part.terms)
        self.terms = frozenset(self._counts)

    @cached_property
    def words(self) -> frozenset[str]:
        """`terms`, and the function words too."""
        return frozenset(word for part in self.parts for word in words(part.text))

    def excerpt(self, wanted: frozenset[str], topic: frozenset[str], budget: int) -> list[Passage]:
        """About `budget` characters that cover `wanted`, in reading order, quoting the best."""
        chosen = self._choose(wanted, topic, budget)
        whole = joined([self.parts[position] for position in sorted(chosen)])
        return [Passage(passage.text, self.parts[chosen[0]].evidence) for passage in whole]

    def relevance(self, wanted: frozenset[str], topic: frozenset[str]) -> list[float]:
        """How well each part matches."""
        return self._scores(self._weights(wanted, topic))

    def _weights(self, wanted: frozenset[str], topic: frozenset[str]) -> dict[str, float]:
        weights = {}
        for term in sorted((wanted | topic) & self.terms):
            rarity = math.log(1 + len(self.parts) / self._counts[term])
            # A wrong figure must not lead away from the sentence that it alters.
            own = (0.5 if term[0].isdigit() else 1.0) if term in wanted else 0.0
            weights[term] = rarity * (own + _TOPIC * (term in topic))
        return weights

    def _scores(self, weights: dict[str, float]) -> list[float]:
        own = [0.0] * (len(self.parts) + 1)  # the last stands beside both ends
        for term, weight in weights.items():
            for position, strength in self._places[term].items():
                own[position] += weight * strength
        return [own[n] + _NEIGHBOUR * max(own[n - 1], own[n + 1]) for n in range(len(self.parts))]

    def _choose(self, wanted: frozenset[str], topic: frozenset[str], budget: int) -> list[int]:
        weights = self._weights(wanted, topic)
        chosen: list[int] = []
        while len(chosen) < len(self.parts) and budget > 0:
            scores = self._scores(weights)
            best = max((n for n in range(len(scores)) if n not in chosen), key=scores.__getitem__)
            chosen.append(best)
            budget -= len(self.parts[best].text) + 1
            for term in self.parts[best].terms & weights.keys():
                weights[term] *= 0.6  # the next part should cover what this one does not
        return chosen
