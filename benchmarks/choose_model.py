"""Compare embedded models on dev splits, by the cross-validation of `fit`.

usage: python benchmarks/choose_model.py local:google/flan-t5-base local:google/flan-t5-large
"""

import sys

from judgekit import Judge, fit
from judgekit.datasets.catalogue import catalogue
from judgekit.fitting.report import FITTED

SETS = ["redundant_tool_call", "routed_answer", "nq301"]

if __name__ == "__main__":
    for name in SETS:
        for model in sys.argv[1:]:
            judge = Judge(catalogue()[name].rubric, model)
            found = fit(judge, name, split="dev")
            kappa = found.attempts[FITTED].kappa.second
            print(f"{name}, {model}: n {len(found.predictions)}, kappa {kappa}", flush=True)
