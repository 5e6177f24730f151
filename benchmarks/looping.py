"""Score `looping` against people's Repetition labels in `seagents`, beside a plain baseline.

Usage: python benchmarks/looping.py [dev] [test] [all]
"""

import sys
from collections import Counter, defaultdict
from itertools import pairwise

import judgekit as jk


def same_as_previous(row: dict) -> set[str]:
    """The steps whose action has the same text as the one before."""
    calls = [(n, m["tool_calls"][0]) for n, m in enumerate(row["messages"]) if "tool_calls" in m]
    texts = [(n, repr(call["function"])) for n, call in calls]
    return {f"step:{n}" for (_, before), (n, text) in pairwise(texts) if text == before}


def main(splits: list[str]) -> None:
    judge = jk.Judge("looping")
    rows = next(entry for entry in jk.sets() if entry.name == "seagents").cases()
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for row in rows:
        labelled = {label["item"] for label in row["item_labels"] if label["label"] == "yes"}
        found = {finding.key for finding in judge(row).criteria["looping"].findings}
        for rule, flagged in ("looping", found), ("baseline", same_as_previous(row)):
            for split in row["split"], "all":
                for agent in row["set"], "all":
                    counts[split, agent, rule].update(
                        right=len(flagged & labelled), flagged=len(flagged), labelled=len(labelled)
                    )
    print("| Split | Agent | Repetitions | `looping` | Same text as the previous action |")
    print("|---|---|---|---|---|")
    for split in splits:
        for agent in "autocoderover", "openhands", "repairagent", "all":
            both = [counts[split, agent, rule] for rule in ("looping", "baseline")]
            cells = (
                f"{2 * c['right'] / (c['flagged'] + c['labelled']):.3f} "
                f"({c['right']} of {c['flagged']})"
                for c in both
            )
            print(f"| {split} | {agent} | {both[0]['labelled']} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or ["dev", "test", "all"])
