"""Learn from some cases, and judge those that were held out."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from judgekit.facts.item_facts import SIGNALS
from judgekit.fitting.logistic import learn_weights
from judgekit.fitting.training import TrainingCase
from judgekit.judging.decide import confidence, decide
from judgekit.results.reports import Contrast
from judgekit.rubric.fitted import Fitted, Weights, weighed
from judgekit.rubric.rubric import Rubric
from judgekit.validation.join import coded, ranking

FOLDS = 5
FEWEST_EXAMPLES = 3  # of each label


class Prediction(NamedTuple):
    """A case's given label, and the label that the judge gave it."""

    given: str
    judged: str
    confidence: float
    group: Hashable


def label_counts(rubric: Rubric, training: Sequence[TrainingCase]) -> dict[str, dict[str, int]]:
    seen = Counter((name, e.label) for each in training for name, e in each.examples.items())
    return {
        name: {label: seen[name, label] for label in criterion.labels}
        for name, criterion in rubric.questions.items()
    }


def learn(
    rubric: Rubric, training: Sequence[TrainingCase], fewest: int = FEWEST_EXAMPLES
) -> Fitted:
    """Weights for each question that has `fewest` cases of every label."""
    weights: dict[str, Weights] = {}
    for name, counts in label_counts(rubric, training).items():
        criterion = rubric.criteria[name]
        examples = [each.examples[name] for each in training if name in each.examples]
        measured = any(n in item for e in examples for item in e.items for n in criterion.features)
        if measured and min(counts.values()) >= fewest:
            weights[name] = learn_weights(criterion, examples)
    needs_reference = all(each.case.reference for each in training) and any(
        SIGNALS[feature].of_reference
        for name, own in weights.items()
        for feature in weighed(own)
        if feature in rubric.criteria[name].open_signals
        and not rubric.criteria[name].needs_reference
    )
    return Fitted(criteria=weights, requires=("reference",) if needs_reference else ())


def _folds(training: Iterable[TrainingCase]) -> dict[Hashable, int]:
    """Each group's fold. Groups are dealt out label by label, so that a rare one is spread."""
    labels: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for each in training:
        labels[each.group][each.label or ""] += 1
    groups = list(labels)
    random.Random(0).shuffle(groups)
    groups.sort(key=lambda group: labels[group].most_common(1)[0][0])
    return {group: number % FOLDS for number, group in enumerate(groups)}


def predictions(
    rubric: Rubric, model: str, training: Mapping[int, TrainingCase]
) -> dict[int, Prediction]:
    """Return the rubric's verdicts on the cases that have a label."""
    found = {position: _prediction(rubric, model, each) for position, each in training.items()}
    return {position: prediction for position, prediction in found.items() if prediction}


def held_out_predictions(
    rubric: Rubric, model: str, training: Mapping[int, TrainingCase], fitted: Sequence[str]
) -> dict[int, Prediction]:
    """Like `predictions`, with the questions in `fitted` learnt anew for each fold."""
    folds, found = _folds(training.values()), dict[int, Prediction]()
    kept = rubric.fitted.get(model, Fitted()).criteria
    for fold in set(folds.values()):
        held = {n: each for n, each in training.items() if folds[each.group] == fold}
        learnt = learn(rubric, [each for n, each in training.items() if n not in held], fewest=1)
        weights = kept | {name: own for name, own in learnt.criteria.items() if name in fitted}
        found |= predictions(rubric.with_fitted(model, Fitted(criteria=weights)), model, held)
    return found


def _prediction(rubric: Rubric, model: str, each: TrainingCase) -> Prediction | None:
    decision = decide(rubric, model, *each.answered)
    if each.label is None or decision.label is None:
        return None
    sure = confidence(rubric, each.answered[0], decision.criteria, decision.label)
    return Prediction(each.label, decision.label, sure or 0.0, each.group)


def contrast_of(
    rubric: Rubric, before: Sequence[Prediction], after: Sequence[Prediction]
) -> dict[str, Contrast]:
    """Kappa and accuracy of two sets of predictions on the same cases, with their differences."""
    from judgekit.agreement.groups import numbered
    from judgekit.agreement.judge import contrast
    from judgekit.agreement.ratings import Ratings

    labels, order = ranking(list(rubric.labels), rubric.labels)
    groups = numbered(prediction.group for prediction in before)
    given = coded([prediction.given for prediction in before], labels)
    first, second = (
        coded([prediction.judged for prediction in side], labels) for side in (before, after)
    )
    found = contrast(
        Ratings.of(first, given[:, None], len(labels), groups), second, order == "scale"
    )
    return {
        name: Contrast(first=found[name][0], second=found[name][1], difference=found[name][2])
        for name in ("kappa", "accuracy")
    }
