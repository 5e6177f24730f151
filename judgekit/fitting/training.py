"""Turn a labelled case and the model's answers into a training example for each question."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from judgekit.fitting.logistic import Example
from judgekit.judging.model_judge import Answered
from judgekit.judging.plan import Plan
from judgekit.judging.weigh import WeighedAnswer, weigh
from judgekit.models.protocol import Reply
from judgekit.rubric.criterion import LEANING
from judgekit.rubric.outcome import holds, over_outcomes
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case

_SLIP = 1e-3  # the chance given to a label that a model without probabilities did not choose
_Way = tuple[float, dict[str, str]]  # a probability, and the questions' labels that have it


@dataclass(frozen=True)
class TrainingCase:
    """`known` has the questions' labels that are beyond doubt; `examples` may hold guesses."""

    answered: Answered
    group: Hashable
    label: str | None
    known: dict[str, str]
    examples: dict[str, Example]

    @property
    def case(self) -> Case:
        return self.answered[0].facts.case


def training_case(rubric: Rubric, answered: Answered, group: Hashable) -> TrainingCase:
    plan, replies = answered
    answers = {n: a for r in replies if isinstance(r, Reply) for n, a in r.value.items()}
    judged = {name: weigh(asked, answers[name], None) for name, asked in plan.questions.items()}
    case = plan.facts.case
    given = {name: str(label) for name, label in case.criterion_labels.items()}
    unlabelled = {n: q.criterion.labels for n, q in plan.questions.items() if n not in given}

    def likeliest(chance: Callable[[str, str], float]) -> dict[str, _Way]:
        def extend(way: _Way, name: str, label: str) -> _Way:
            return way[0] * chance(name, label), {**way[1], name: label}

        facts, start = {**given, **plan.known_labels}, (1.0, dict[str, str]())
        return over_outcomes(rubric.outcome, facts, unlabelled, start, extend, _likelier)

    outcomes = likeliest(lambda *_: 1.0)  # all ways tie, which leaves what is beyond doubt
    labels = known = given | outcomes.get(case.label or "", (0.0, {}))[1]
    if not given and case.label in outcomes:
        # A failing label does not say which question failed: blame what the model doubts most.
        worst = {name: min(items, key=lambda item: item.sort_key) for name, items in judged.items()}
        chances = {name: item.probabilities or {item.label: 1.0} for name, item in worst.items()}
        odds, guessed = likeliest(lambda name, label: chances[name].get(label, _SLIP))[case.label]
        labels = guessed if odds else known
    return TrainingCase(
        answered,
        group,
        case.label or (next(iter(outcomes)) if len(outcomes) == 1 else None),
        _applicable(plan, known),
        {
            name: Example([_features(item) for item in judged[name]], label)
            for name, label in _applicable(plan, labels).items()
        },
    )


def _features(item: WeighedAnswer) -> dict[str, float]:
    return item.features | item.measure([LEANING, *item.criterion.open_signals])


def _applicable(plan: Plan, labels: Mapping[str, str]) -> dict[str, str]:
    return {
        name: labels[name]
        for name, question in plan.questions.items()
        if labels.get(name) in question.criterion.labels and holds(question.criterion.among, labels)
    }


def _likelier(one: _Way, other: _Way) -> _Way:
    """Of two ways that are as likely, keep only the answers that they share."""
    if math.isclose(one[0], other[0]):
        return one[0], dict(one[1].items() & other[1].items())
    return one if one[0] > other[0] else other
