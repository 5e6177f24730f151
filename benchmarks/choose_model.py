"""Compare embedded models on dev splits, by the cross-validation of `fit`.

usage: python benchmarks/choose_model.py local:google/flan-t5-base local:google/flan-t5-large
"""

import sys

from judgekit import Judge
from judgekit.datasets.catalogue import catalogue
from judgekit.fitting.fit import fit
from judgekit.fitting.report import FITTED
from judgekit.labels.labelled import load_set

SETS = ["redundant_tool_call", "routed_answer", "begin", "nq301"]

if __name__ == "__main__":
    for name in SETS:
        for model in sys.argv[1:]:
            judge = Judge(catalogue()[name].rubric, model)
            found = fit(judge, [load_set(name, judge.rubric, "dev")], lambda: None)
            kappa = found.attempts[FITTED].kappa.second
            print(f"{name}, {model}: n {len(found.trials)}, kappa {kappa}", flush=True)
