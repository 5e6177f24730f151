"""Outcome rules: the table that turns the criteria's answers into the label."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from judgekit.rubric.labels import LabelName, RubricPart, label_text

PARAM_PREFIX = "params."
_MOST_COMBINATIONS = 4096

_OneOrMore = BeforeValidator(lambda raw: raw if isinstance(raw, list | tuple) else [raw])
Condition = dict[str, Annotated[tuple[LabelName, ...], Field(min_length=1), _OneOrMore]]


def param_facts(params: Mapping[str, Any]) -> dict[str, str]:
    """Parameters as conditions name them."""
    return {PARAM_PREFIX + name: str(label_text(value)) for name, value in params.items()}


def holds(condition: Condition, facts: Mapping[str, str]) -> bool:
    return all(facts.get(name) in wanted for name, wanted in condition.items())


def in_words(condition: Condition) -> str:
    return " and ".join(f"{name} is {' or '.join(labels)}" for name, labels in condition.items())


class Rule(RubricPart):
    label: LabelName
    any: Condition = Field(default_factory=dict)
    all: Condition = Field(default_factory=dict)

    @property
    def conditions(self) -> Condition:
        return {**self.all, **self.any}

    def matches(self, facts: Mapping[str, str]) -> bool:
        some = not self.any or any(holds({name: w}, facts) for name, w in self.any.items())
        return some and holds(self.all, facts)


def first_match(rules: Sequence[Rule], facts: Mapping[str, str]) -> Rule:
    return next(rule for rule in rules if rule.matches(facts))


def possible_outcomes(
    rules: Sequence[Rule], facts: Mapping[str, str], open_labels: Mapping[str, Sequence[str]]
) -> Iterator[tuple[dict[str, str], str]]:
    """Yield each combination of labels for the open criteria, with the outcome that it gives.

    Yields nothing where there are too many combinations to list.
    """
    names = [name for name in open_labels if any(name in rule.conditions for rule in rules)]
    if prod(len(open_labels[name]) for name in names) <= _MOST_COMBINATIONS:
        for labels in product(*(open_labels[name] for name in names)):
            answers = dict(zip(names, labels, strict=True))
            yield answers, first_match(rules, {**facts, **answers}).label
