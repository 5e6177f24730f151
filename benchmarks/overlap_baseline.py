"""Agreement of word overlap alone: one signal, fitted on dev and measured on test. No model runs.

usage: python benchmarks/overlap_baseline.py
"""

from judgekit import Rubric, agree
from judgekit.facts.item_facts import SIGNALS
from judgekit.fitting.logistic import Example, fit_weights
from judgekit.judging.plan import make_plan
from judgekit.labels.labelled import load_set
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.fitted import predict

BASELINES = [
    ("begin", "groundedness", "answer_overlap"),
    ("long_groundedness", "groundedness", "answer_overlap"),
    ("nq301", "answer_correctness", "reference_recall"),
    ("long_correctness", "answer_correctness", "reference_recall"),
]


def measured(name, rubric, signal, split):
    """Each case's signal, its label as the criterion's, and its group."""
    for case in load_set(name, rubric, split).readable:
        questions = make_plan(rubric, rubric.params, case).questions.values()
        value = max((SIGNALS[signal].read(q.items[0]) for q in questions), default=0.0)
        yield {signal: value}, "yes" if rubric.labels[case.label].score else "no", case.group


def main():
    for name, rubric_name, signal in BASELINES:
        rubric = Rubric.load(rubric_name)
        criterion = Criterion(question="Does it pass?", signals=[signal])
        dev = measured(name, rubric, signal, "dev")
        weights = fit_weights(criterion, [Example([features], label) for features, label, _ in dev])
        pairs = []
        for features, label, group in measured(name, rubric, signal, "test"):
            passes = predict(weights, criterion, features)["yes"] > 0.5
            pairs.append(("yes" if passes else "no", label, group))
        found = agree(*zip(*pairs, strict=True))
        print(f"{name}: n {found.judged}, accuracy {found.accuracy}, kappa {found.kappa}")


if __name__ == "__main__":
    main()
