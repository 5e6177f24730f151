"""Outcome rules: the table that turns the criteria's answers into the label."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field

from judgekit.rubric.labels import LabelName, RubricPart, label_text, number_in

PARAM_PREFIX = "params."
_MOST_BRANCHES = 4096  # of the decision diagram, side by side

T = TypeVar("T")

_OneOrMore = BeforeValidator(lambda raw: raw if isinstance(raw, list | tuple) else [raw])
Condition = dict[str, Annotated[tuple[LabelName, ...], Field(min_length=1), _OneOrMore]]
Facts = Mapping[str, str | float]  # the criteria's labels, and the parameters


def param_facts(params: Mapping[str, Any]) -> dict[str, str | float]:
    """Parameters as conditions name them. A number stays one, so that 1 meets 1.0."""
    return {
        PARAM_PREFIX + name: value if type(value) in (int, float) else str(label_text(value))
        for name, value in params.items()
    }


def holds(condition: Condition, facts: Facts) -> bool:
    for name, wanted in condition.items():
        fact = facts.get(name)
        if fact not in (map(number_in, wanted) if isinstance(fact, int | float) else wanted):
            return False
    return True


def in_words(condition: Condition) -> str:
    return " and ".join(f"{name} is {' or '.join(labels)}" for name, labels in condition.items())


class Rule(RubricPart):
    label: LabelName
    any: Condition = Field(default_factory=dict)
    all: Condition = Field(default_factory=dict)

    @property
    def conditions(self) -> Condition:
        return {**self.all, **self.any}

    def matches(self, facts: Facts) -> bool:
        some = not self.any or any(holds({name: w}, facts) for name, w in self.any.items())
        return some and holds(self.all, facts)


def first_match(rules: Sequence[Rule], facts: Facts) -> Rule:
    return next(rule for rule in rules if rule.matches(facts))


class _Rest(NamedTuple):
    """What a rule still asks. `any` is empty once it is met."""

    label: str
    any: tuple[tuple[str, tuple[str, ...]], ...]
    all: tuple[tuple[str, tuple[str, ...]], ...]


def _given(rules: Sequence[_Rest], facts: Facts) -> tuple[_Rest, ...]:
    """What is left of the rules that can still be the first to match."""
    left = []
    for rule in rules:
        met = not rule.any or any(n in facts and holds({n: w}, facts) for n, w in rule.any)
        some = () if met else tuple(part for part in rule.any if part[0] not in facts)
        if (met or some) and holds({n: w for n, w in rule.all if n in facts}, facts):
            left.append(_Rest(rule.label, some, tuple(p for p in rule.all if p[0] not in facts)))
            if met and not left[-1].all:
                break
    while len(left) > 1 and left[-2].label == left[-1].label:  # it gives that label either way
        del left[-2]
    return tuple(dict.fromkeys(left))


@lru_cache(maxsize=64)
def _diagram(
    rules: tuple[_Rest, ...], choices: tuple[tuple[str, tuple[str, ...]], ...]
) -> tuple[list[tuple[int, str, str, int]], dict[str, int]] | None:
    """The edges (node, criterion, label, next node) in order, and each outcome's last node.

    Answers that leave the same rules share a node, so a checklist grows with its length and not
    with its combinations.
    """
    labels = dict(choices)
    edges: list[tuple[int, str, str, int]] = []
    level = {(rules, tuple(labels)): 0}
    for _ in labels:
        level, before = {}, level
        for (left, names), node in before.items():
            asked = dict(part for rule in left for part in (*rule.all, *rule.any))
            # Criteria that no longer matter go first, so that branches meet again soon.
            name = next(iter([n for n in names if n not in asked] or asked))
            others = tuple(n for n in names if n != name)
            for label in labels[name]:
                after = level.setdefault((_given(left, {name: label}), others), len(edges) + 1)
                edges.append((node, name, label, after))
            if len(level) > _MOST_BRANCHES:
                return None
    return edges, {left[0].label: node for (left, _), node in level.items()}


def over_outcomes(
    rules: Sequence[Rule],
    facts: Facts,
    open_labels: Mapping[str, Iterable[str]],
    start: T,
    extend: Callable[[T, str, str], T],
    merge: Callable[[T, T], T],
) -> dict[str, T]:
    """For each outcome, fold all the ways to answer the open criteria that give it.

    `extend` adds a criterion's label to a value, and `merge` joins the values of two ways.
    """
    whole = [_Rest(r.label, tuple(r.any.items()), tuple(r.all.items())) for r in rules]
    named = {name for rule in rules for name in rule.conditions}
    choices = tuple((name, tuple(own)) for name, own in open_labels.items() if name in named)
    settled = {name: facts.get(name, "") for name in named - open_labels.keys()}
    if (diagram := _diagram(_given(whole, settled), choices)) is None:
        warnings.warn(
            f"the outcome rules split into more than the limit of {_MOST_BRANCHES:,} branches, so "
            "verdicts have no confidence and `fit` needs `criterion_labels`; simplify the rules",
            stacklevel=1,
        )
        return {}
    values = {0: start}
    for node, name, label, after in diagram[0]:
        value = extend(values[node], name, label)
        values[after] = merge(values[after], value) if after in values else value
    return {outcome: values[node] for outcome, node in diagram[1].items()}
