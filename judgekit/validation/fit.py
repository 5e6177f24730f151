"""Fit a rubric's questions to labelled cases."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judgekit._errors import InputError
from judgekit._loop import run_blocking
from judgekit.datasets.labelled import LabelledSet
from judgekit.judging.asking import Answered, Asking
from judgekit.judging.judge import Judge
from judgekit.judging.plan import Plan
from judgekit.judging.weigh import weigh
from judgekit.models.protocol import Failure, Reply
from judgekit.rubric.fitted import Fitted, Weights
from judgekit.rubric.outcome import holds, possible_outcomes
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Unreadable
from judgekit.validation.logistic import Example, fit_weights

FEWEST_EXAMPLES = 3  # of each label


@dataclass(frozen=True)
class Fit:
    """`examples` counts each question's cases by label; `skipped` had too few of one."""

    rubric: Rubric
    examples: dict[str, dict[str, int]]
    skipped: list[str]
    errors: list[str]


def fit(judge: Judge, sets: Sequence[LabelledSet], on_case: Callable[[], None]) -> Fit:
    rubric, asking = judge.rubric, judge._kind
    if not isinstance(asking, Asking):
        raise InputError(f"{judge.model} only replays verdicts, so there is nothing to fit")
    if not rubric.questions:
        raise InputError(f"{rubric.name} has only checks, so there is nothing to fit")
    errors = [c.cause for chosen in sets for c in chosen.cases if isinstance(c, Unreadable)]
    examples: dict[str, list[Example]] = defaultdict(list)

    async def gather() -> None:
        async for answered in asking.answer_all([c for chosen in sets for c in chosen.readable]):
            plan, replies = answered
            if fault := plan.fault or next((r for r in replies if isinstance(r, Failure)), None):
                errors.append(f"case {plan.scene.case.id}: {fault.message}")
            else:
                for name, example in examples_in(rubric, answered).items():
                    examples[name].append(example)
            on_case()

    run_blocking(gather())
    counts, weights = {}, dict[str, Weights]()
    for name, criterion in rubric.questions.items():
        seen = Counter(example.label for example in examples[name])
        counts[name] = {label: seen[label] for label in criterion.labels}
        measured = any(item for example in examples[name] for item in example.items)
        if measured and min(counts[name].values()) >= FEWEST_EXAMPLES:
            weights[name] = fit_weights(criterion, examples[name])
    if not weights:
        raise InputError(
            f"nothing was fitted: a question needs {FEWEST_EXAMPLES} cases of each label, "
            f"and there are {counts}. {''.join(errors[:1])}".strip()
        )
    parts = tuple(part for chosen in sets for part in chosen.parts)
    fitted = {**rubric.fitted, judge.model: Fitted(sets=parts, criteria=weights)}
    skipped = [name for name in counts if name not in weights]
    return Fit(rubric.model_copy(update={"fitted": fitted}), counts, skipped, errors)


def examples_in(rubric: Rubric, answered: Answered) -> dict[str, Example]:
    plan, replies = answered
    answers = {n: a for r in replies if isinstance(r, Reply) for n, a in r.answers.items()}
    labels = _criterion_labels(rubric, plan)
    return {
        name: Example(
            [item.features for item in weigh(question, answers[name], None)], labels[name]
        )
        for name, question in plan.questions.items()
        if labels.get(name) in question.criterion.labels and holds(question.criterion.among, labels)
    }


def _criterion_labels(rubric: Rubric, plan: Plan) -> dict[str, str]:
    """Those that the case gives, and those that follow from its label by the outcome rules."""
    case = plan.scene.case
    given = {name: str(label) for name, label in case.criterion_labels.items()}
    unlabelled = {n: list(q.criterion.labels) for n, q in plan.questions.items() if n not in given}
    ways = possible_outcomes(rubric.outcome, {**given, **plan.facts}, unlabelled)
    fitting = [answers for answers, label in ways if label == case.label]
    for name in fitting[0] if fitting else ():
        if len({answers[name] for answers in fitting}) == 1:
            given[name] = fitting[0][name]
    return given
