"""Compare embedded models on dev splits, by five-fold cross-validation over groups.

usage: python benchmarks/choose_model.py local:google/flan-t5-base local:google/flan-t5-large
"""

import asyncio
import sys

from judgekit import Judge, agree
from judgekit.datasets.catalogue import catalogue
from judgekit.datasets.labelled import load_set
from judgekit.judging.decide import decide
from judgekit.rubric.fitted import Fitted
from judgekit.validation.fit import examples_in
from judgekit.validation.logistic import fit_weights

SETS = ["redundant_tool_call", "routed_answer", "begin", "nq301"]
FOLDS = 5


async def cross_validate(name, model):
    judge = Judge(catalogue()[name].rubric, model)
    rubric, cases = judge.rubric, load_set(name, judge.rubric, "dev").readable
    answers = [answered async for answered in judge._kind.answer_all(cases)]
    examples = [examples_in(rubric, answered) for answered in answers]
    groups = sorted({case.group for case in cases})
    folds = [groups.index(case.group) % FOLDS for case in cases]
    pairs = []
    for held_out in range(FOLDS):
        rest = [found for found, fold in zip(examples, folds, strict=True) if fold != held_out]
        weights = {
            question: fit_weights(criterion, training)
            for question, criterion in rubric.questions.items()
            if (training := [found[question] for found in rest if question in found])
        }
        fitted = rubric.model_copy(update={"fitted": {model: Fitted(criteria=weights)}})
        for case, answered, fold in zip(cases, answers, folds, strict=True):
            if fold == held_out:
                label = decide(fitted, model, *answered)["label"]
                pairs.append((label, case.label, case.group))
    return agree(*zip(*pairs, strict=True))


if __name__ == "__main__":
    for name in SETS:
        for model in sys.argv[1:]:
            found = asyncio.run(cross_validate(name, model))
            print(f"{name}, {model}: n {found.judged}, kappa {found.kappa}", flush=True)
