"""Turn a labelled case and the model's answers into a training example for each question."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from judgekit.fitting.logistic import Example
from judgekit.judging.model_judge import Answered
from judgekit.judging.plan import Plan
from judgekit.judging.weigh import WeighedAnswer, weigh
from judgekit.models.protocol import Reply
from judgekit.rubric.criterion import LEANING
from judgekit.rubric.outcome import holds, possible_outcomes
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case

_SLIP = 1e-3  # the chance given to a label that a model without probabilities did not choose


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
    unlabelled = {n: list(q.criterion.labels) for n, q in plan.questions.items() if n not in given}
    combinations = list(
        possible_outcomes(rubric.outcome, {**given, **plan.known_labels}, unlabelled)
    )
    fitting = [combination for combination, label in combinations if label == case.label]
    known = given | _shared(fitting)
    labels = known if given else _shared(_likeliest(fitting, judged))
    outcomes = {label for _, label in combinations}
    return TrainingCase(
        answered,
        group,
        case.label or (outcomes.pop() if len(outcomes) == 1 else None),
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


def _shared(combinations: list[dict[str, str]]) -> dict[str, str]:
    """The answers that all the combinations share."""
    first = combinations[0] if combinations else {}
    return {
        name: label for name, label in first.items() if all(w[name] == label for w in combinations)
    }


def _likeliest(
    combinations: list[dict[str, str]], judged: Mapping[str, list[WeighedAnswer]]
) -> list[dict[str, str]]:
    """A failing label does not say which question failed: blame what the model doubts most."""
    worst = {name: min(items, key=lambda item: item.sort_key) for name, items in judged.items()}
    chances = {name: item.probabilities or {item.label: 1.0} for name, item in worst.items()}
    odds = [
        math.prod(chances[n].get(label, _SLIP) for n, label in combination.items())
        for combination in combinations
    ]
    best = max(odds, default=0.0)
    return [
        combination
        for combination, own in zip(combinations, odds, strict=True)
        if math.isclose(own, best)
    ]
