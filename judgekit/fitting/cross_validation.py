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
    """A verdict by numbers that never saw the case's group."""

    given: str
    judged: str
    confidence: float
    group: Hashable


def label_counts(rubric: Rubric, lessons: Sequence[TrainingCase]) -> dict[str, dict[str, int]]:
    seen = Counter((name, e.label) for lesson in lessons for name, e in lesson.examples.items())
    return {
        name: {label: seen[name, label] for label in criterion.labels}
        for name, criterion in rubric.questions.items()
    }


def learn(rubric: Rubric, lessons: Sequence[TrainingCase], fewest: int = FEWEST_EXAMPLES) -> Fitted:
    """Weights for each question that has `fewest` cases of every label."""
    weights: dict[str, Weights] = {}
    for name, counts in label_counts(rubric, lessons).items():
        criterion = rubric.criteria[name]
        examples = [lesson.examples[name] for lesson in lessons if name in lesson.examples]
        measured = any(n in item for e in examples for item in e.items for n in criterion.features)
        if measured and min(counts.values()) >= fewest:
            weights[name] = learn_weights(criterion, examples)
    needs_reference = all(lesson.case.reference for lesson in lessons) and any(
        SIGNALS[feature].of_reference
        for name, own in weights.items()
        for feature in weighed(own)
        if feature in rubric.criteria[name].open_signals
        and not rubric.criteria[name].needs_reference
    )
    return Fitted(criteria=weights, requires=("reference",) if needs_reference else ())


def _folds(lessons: Iterable[TrainingCase]) -> dict[Hashable, int]:
    """Each group's fold. Groups are dealt out label by label, so that a rare one is spread."""
    labels: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for lesson in lessons:
        labels[lesson.group][lesson.label or ""] += 1
    groups = list(labels)
    random.Random(0).shuffle(groups)
    groups.sort(key=lambda group: labels[group].most_common(1)[0][0])
    return {group: number % FOLDS for number, group in enumerate(groups)}


def trials(
    rubric: Rubric, model: str, lessons: Mapping[int, TrainingCase]
) -> dict[int, Prediction]:
    """The rubric's verdicts as it stands, for the cases that have a label."""
    found = {position: _trial(rubric, model, lesson) for position, lesson in lessons.items()}
    return {position: trial for position, trial in found.items() if trial}


def held_out_trials(
    rubric: Rubric, model: str, lessons: Mapping[int, TrainingCase], fitted: Sequence[str]
) -> dict[int, Prediction]:
    """The same, with the questions in `fitted` learnt anew for each fold, choices and all."""
    folds, found = _folds(lessons.values()), dict[int, Prediction]()
    kept = rubric.fitted.get(model, Fitted()).criteria
    for fold in set(folds.values()):
        held = {n: lesson for n, lesson in lessons.items() if folds[lesson.group] == fold}
        learnt = learn(rubric, [lesson for n, lesson in lessons.items() if n not in held], fewest=1)
        weights = kept | {name: own for name, own in learnt.criteria.items() if name in fitted}
        found |= trials(rubric.with_fitted(model, Fitted(criteria=weights)), model, held)
    return found


def _trial(rubric: Rubric, model: str, lesson: TrainingCase) -> Prediction | None:
    decision = decide(rubric, model, *lesson.answered)
    if lesson.label is None or decision.label is None:
        return None
    sure = confidence(rubric, lesson.answered[0], decision.criteria, decision.label)
    return Prediction(lesson.label, decision.label, sure or 0.0, lesson.group)


def contrast_of(
    rubric: Rubric, before: Sequence[Prediction], after: Sequence[Prediction]
) -> dict[str, Contrast]:
    """Kappa and accuracy of two rounds of trials on the same cases, with their differences."""
    from judgekit.agreement.groups import numbered
    from judgekit.agreement.judge import contrast
    from judgekit.agreement.ratings import Ratings

    labels, order = ranking(list(rubric.labels), rubric.labels)
    groups = numbered(trial.group for trial in before)
    given = coded([trial.given for trial in before], labels)
    first, second = (coded([trial.judged for trial in side], labels) for side in (before, after))
    found = contrast(
        Ratings.of(first, given[:, None], len(labels), groups), second, order == "scale"
    )
    return {
        name: Contrast(first=found[name][0], second=found[name][1], difference=found[name][2])
        for name in ("kappa", "accuracy")
    }
