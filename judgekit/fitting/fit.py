"""Fit a rubric to labelled cases, and measure on held-out ones what that gains."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from judgekit._errors import InputError
from judgekit._loop import run_blocking
from judgekit.fitting import worked_examples
from judgekit.fitting.cross_validation import (
    FEWEST_EXAMPLES,
    Prediction,
    contrast_of,
    held_out_predictions,
    kappas_by_source,
    label_counts,
    learn,
    predictions,
)
from judgekit.fitting.error_bounds import CONFIDENCE, abstention_from, check_request
from judgekit.fitting.report import AS_GIVEN, FITTED, TAUGHT, Attempt, Fit
from judgekit.fitting.training import TrainingCase, training_case
from judgekit.judging.judge import Judge
from judgekit.judging.model_judge import ModelJudge
from judgekit.labels.item_labels import ItemLabel
from judgekit.labels.labelled import LabelledSet
from judgekit.models.endpoints import endpoint_of
from judgekit.models.protocol import Failure, Generate, Reply
from judgekit.prompts.questions import has_logprobs
from judgekit.results.reports import Contrast
from judgekit.rubric.fitted import Fitted
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.validation.seen import digests_of, fitted_on


@dataclass
class TrainingSet:
    """The training cases, their groups, and the judge to run on them."""

    judge: ModelJudge
    cases: list[Case]
    sources: list[str]
    marks: list[Sequence[ItemLabel]]
    on_case: Callable[[], None]
    errors: list[str] = field(default_factory=list)
    with_probabilities: bool = False

    @classmethod
    def of(
        cls, judge: ModelJudge, sets: Sequence[LabelledSet], on_case: Callable[[], None]
    ) -> Self:
        """Of several sets each is a source, or each part of it that its cases name in `set`."""
        data = cls(judge, [], [], [], on_case)
        names = [chosen.name for chosen in sets]
        for number, chosen in enumerate(sets, 1):
            name = chosen.name + f" {number}" * (names.count(chosen.name) > 1)
            for case, marks in zip(chosen.cases, chosen.labels.cases.items, strict=True):
                if isinstance(case, Unreadable):
                    data.errors.append(case.cause)
                    continue
                part = (
                    f" {case.set}" if len(sets) > 1 and case.set not in (None, case.split) else ""
                )
                data.cases.append(case)
                data.sources.append(name + part)
                data.marks.append(marks or ())
        return data

    @property
    def groups(self) -> list[Hashable]:
        return [case.group or position for position, case in enumerate(self.cases)]

    def answered(self, rubric: Rubric, positions: Sequence[int]) -> dict[int, TrainingCase]:
        judge, groups, found = self.judge.with_rubric(rubric), self.groups, {}

        async def gather() -> None:
            order = iter(positions)
            async for answered in judge.answer_all([self.cases[n] for n in positions]):
                (plan, replies), position = answered, next(order)
                if fault := plan.fault or next(
                    (r for r in replies if isinstance(r, Failure)), None
                ):
                    self.errors.append(f"case {plan.facts.case.id}: {fault.message}")
                else:
                    found[position] = training_case(
                        rubric,
                        answered,
                        groups[position],
                        self.sources[position],
                        self.marks[position],
                    )
                    answers = (reply for reply in replies if isinstance(reply, Reply))
                    self.with_probabilities |= any(has_logprobs(reply.value) for reply in answers)
                self.on_case()

        run_blocking(gather())
        return found


@dataclass(frozen=True)
class _Candidate:
    """A rubric that `fit` may write, with its held-out verdicts by the case's position."""

    rubric: Rubric
    predictions: Mapping[int, Prediction]


def fit(
    judge: Judge,
    sets: Sequence[LabelledSet],
    on_case: Callable[[], None],
    *,
    max_error: float | None = None,
    confidence: float = CONFIDENCE,
    examples: int = 0,
) -> Fit:
    """Return the rubric that agreed best on held-out cases, which may be the one given."""
    model = judge.model
    data = TrainingSet.of(_model_judge(judge, examples), sets, on_case)
    groups = data.groups
    aside = worked_examples.set_aside(groups, examples) if examples else set()
    measured = [position for position, group in enumerate(groups) if group not in aside]
    check_request(max_error, confidence, len(set(groups) - aside), len(measured))

    training = data.answered(judge.rubric, range(len(groups)))
    counts = label_counts(judge.rubric, list(training.values()))
    learnt = learn(judge.rubric, list(training.values()))
    if not learnt.criteria:
        raise InputError(
            f"nothing was fitted: a question needs {FEWEST_EXAMPLES} cases of each label, "
            f"and there are {counts}. {''.join(data.errors[:1])}".strip()
        )
    given = _starting_point(judge, sets, learnt)
    candidates = {
        AS_GIVEN: _Candidate(given, predictions(given, model, training)),
        FITTED: _fitted(given, model, training, learnt),
    }
    if examples:
        pool = [each for each in training.values() if each.group in aside]
        picked = worked_examples.pick(given, model, pool, examples)
        # Numbers that were fitted without the examples do not hold with them.
        taught = given.with_fitted(model, Fitted()).model_copy(update={"examples": picked})
        again = data.answered(taught, [position for position in measured if position in training])
        candidates[TAUGHT] = _fitted(taught, model, again, learn(taught, list(again.values())))

    common = [n for n in measured if all(n in found.predictions for found in candidates.values())]
    rounds = {name: [found.predictions[n] for n in common] for name, found in candidates.items()}
    attempts = {
        name: Attempt(**contrast_of(given, rounds[AS_GIVEN], own))
        for name, own in rounds.items()
        if common and name != AS_GIVEN
    }
    # Without numbers a hosted model has no confidence to abstain by.
    may_stay = (
        max_error is None or len({prediction.confidence for prediction in rounds[AS_GIVEN]}) > 1
    )
    written = _best(attempts, may_stay)
    rubric = candidates[written].rubric
    numbers, earlier = (r.fitted.get(model, Fitted()) for r in (rubric, given))
    if written != AS_GIVEN and earlier.criteria.keys() <= learnt.criteria.keys():
        earlier = Fitted()
    modes = {"probabilities": data.with_probabilities, "findings": data.judge.asks_by_item}
    needs = {*numbers.requires} - modes.keys() | {mode for mode in modes if modes[mode]}
    held_out, sources = candidates[written].predictions, dict[str, Contrast]()
    if len(set(data.sources)) > 1 and written == FITTED:
        unseen = held_out_predictions(given, model, training, list(learnt.criteria), by_source=True)
        sources = kappas_by_source(given, held_out, unseen)
    record = {
        "warning": _at_chance(given, held_out) if data.judge.backend.info.needs_fit else "",
        "requires": tuple(sorted(needs)),
        "sets": tuple(dict.fromkeys([*earlier.sets, *(p for s in sets for p in s.parts)])),
        "abstention": abstention_from(rounds[written], max_error, confidence),
        "seen": digests_of(data.cases, earlier.seen),
    }
    return Fit(
        rubric=rubric.with_fitted(model, numbers.model_copy(update=record)),
        model=model,
        examples=counts,
        skipped=[name for name in counts if name not in learnt.criteria],
        errors=data.errors,
        set_aside=len(groups) - len(measured),
        attempts=attempts,
        written=written,
        predictions=rounds[written],
        sources=sources,
    )


def _at_chance(rubric: Rubric, held_out: Mapping[int, Prediction]) -> str:
    """Say on which sources, if any, the interval of the held-out kappa reaches zero."""
    # A source with one label has no kappa of its own. If all are so, they count as one.
    labels = Counter(source for source, _ in {(p.source, p.given) for p in held_out.values()})
    telling = {n: p for n, p in held_out.items() if labels[p.source] > 1} or {
        n: p._replace(source="these sets") for n, p in held_out.items()
    }
    kappas = {s: c.first for s, c in kappas_by_source(rubric, telling, telling).items()}
    weak = [f"{kappa} on {s}" for s, kappa in kappas.items() if (kappa.low or 0) <= 0]
    return f"its kappa on held-out cases was {', and '.join(weak)}" if weak else ""


def _model_judge(judge: Judge, examples: int) -> ModelJudge:
    rubric, model_judge = judge.rubric, judge.sole_model_judge
    if model_judge is None:
        if judge.model_judges():
            raise InputError("fit takes one model at a time, and no rubric for pairs")
        raise InputError(f"{judge.model} only replays verdicts, so there is nothing to fit")
    if not rubric.questions:
        raise InputError(f"{rubric.name} has only checks, so there is nothing to fit")
    if examples and Generate not in model_judge.backend.info.accepts:
        raise InputError(f"worked examples are for hosted models; {judge.model} never sees them")
    others = [name for name in rubric.fitted if name != judge.model]
    if examples and (hosted := list(filter(endpoint_of, others))):
        raise InputError(
            f"every hosted model sees the worked examples, so new ones would void the numbers for "
            f"{hosted[0]}; take those out of `fitted`, and fit them again afterwards"
        )
    return model_judge


def _starting_point(judge: Judge, sets: Sequence[LabelledSet], learnt: Fitted) -> Rubric:
    """The rubric as given, without abstention and without what it has learnt from these cases."""
    rubric, model = judge.rubric, judge.model
    numbers = rubric.fitted.get(model, Fitted()).model_copy(update={"abstention": None})
    if any(fitted_on(rubric, model, chosen) for chosen in sets):
        others = {n: own for n, own in numbers.criteria.items() if n not in learnt.criteria}
        numbers = numbers.model_copy(update={"criteria": others}) if others else Fitted()
    return rubric.with_fitted(model, numbers)


def _fitted(
    rubric: Rubric, model: str, training: Mapping[int, TrainingCase], learnt: Fitted
) -> _Candidate:
    """A question that these labels cannot fit keeps the weights that it had."""
    earlier = rubric.fitted.get(model, Fitted())
    kept = earlier.criteria.keys() - learnt.criteria.keys()
    requires = learnt.requires or (earlier.requires if kept else ())
    numbers = Fitted(criteria=earlier.criteria | learnt.criteria, requires=requires)
    held_out = held_out_predictions(rubric, model, training, list(learnt.criteria))
    final = rubric.with_fitted(model, numbers)
    # Alike cases get one confidence from the final numbers, and five from the folds. A threshold
    # between those would be tested on some of the cases, and then let all of them through.
    for position, prediction in predictions(final, model, training).items():
        held = held_out[position]
        held_out[position] = held._replace(confidence=max(held.confidence, prediction.confidence))
    return _Candidate(final, held_out)


def _best(attempts: Mapping[str, Attempt], may_stay: bool) -> str:
    """Choose the attempt to write. On a tie, weights win, as they give a confidence."""
    best = max(attempts, key=lambda name: attempts[name].gain, default=FITTED)
    if best == TAUGHT and attempts[best].gain <= 0:
        best = FITTED
    return AS_GIVEN if may_stay and attempts and attempts[best].gain < 0 else best
