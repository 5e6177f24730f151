"""How often `answer_quality`, judging each answer alone, scores higher the one people preferred.

usage: python benchmarks/preferences.py [--limit N] [--model M]

Pairs that people called a tie are left out. Replies are cached.
"""

import argparse

import judgekit as jk
from judgekit.agreement.shares import share
from judgekit.labels.labelled import load_set

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model")
    options = parser.parse_args()
    judge = jk.Judge("answer_quality", options.model, cache=True)
    for name in ("pandalm", "llmbar"):
        pairs = load_set(name, jk.Rubric.load("preference"), limit=options.limit).readable
        pairs = [pair for pair in pairs if pair.label != "tie"]
        verdicts = iter(judge.map(run for pair in pairs for run in pair.candidates))
        leads = []
        for pair, first, second in zip(pairs, verdicts, verdicts, strict=True):
            if first.label and second.label:
                lead = (first.score - second.score) * (1 if pair.label == "first" else -1)
                leads.append((lead, pair.group))
        print(f"{name}: {len(leads)} pairs, and {len(pairs) - len(leads)} with an error")
        for title, sign in (("higher", 1), ("the same", 0), ("lower", -1)):
            found = share([((lead > 0) - (lead < 0) == sign, group) for lead, group in leads])
            print(f"  {title}: {found:.0%}", flush=True)
