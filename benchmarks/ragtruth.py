"""`groundedness` on each source's test split, as shipped and with that source left out of the fit.

usage: python benchmarks/ragtruth.py

Replies are cached, so the model reads each case once.
"""

import judgekit as jk
from judgekit.labels.labelled import load_set

RUBRIC = jk.Rubric.load("groundedness")


def sources(split):
    found = {}
    for name in ("ragtruth", "begin", "long_groundedness"):
        for case in load_set(name, RUBRIC, split).readable:
            found.setdefault(case.set if name == "ragtruth" else name, []).append(case)
    return found


def fitted_without(source, dev):
    judge = jk.Judge(RUBRIC.model_copy(update={"fitted": {}}), cache=True)
    return jk.fit(judge, *(cases for name, cases in dev.items() if name != source)).rubric


if __name__ == "__main__":
    dev = sources("dev")
    print("| Source | n | Kappa | Left out of the fit | F1 by answer | F1 by span |")
    for source, cases in sources("test").items():
        shipped, unseen = (
            jk.validate(jk.Judge(rubric, cache=True), cases)
            for rubric in (RUBRIC, fitted_without(source, dev))
        )
        spans = shipped.items["grounded"].spans.f1 if shipped.items else ""
        cells = source, shipped.n, shipped.kappa, unseen.kappa, shipped.per_label["ungrounded"].f1
        print("|", " | ".join(map(str, (*cells, spans))), "|", flush=True)
