"""Other ways to judge RAGTruth's claims: AUROC on each task's dev split, fitted on the other two.

usage: pip install onnxruntime; python benchmarks/grounding_trials.py

It tries the signals alone, the smaller Flan-T5, a head on a sentence encoder, a first pass that
lets the signals settle the safest claims, and each feature left out.
"""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from ragtruth import RUBRIC, sources
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from tokenizers import Tokenizer

import judgekit as jk
from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.item_facts import item_facts, text_of

TASKS, ENCODER = ("qa", "summary", "data2txt"), "Xenova/all-MiniLM-L6-v2"
CRITERION = RUBRIC.criteria["grounded"]


def claims_of(cases, model):
    """Yield each claim that the model was asked about, its features, and if it is marked."""
    for case, verdict in zip(cases, jk.Judge(RUBRIC, model, cache=True).map(cases), strict=True):
        items = {
            item.key: item for item in item_facts(CaseFacts(case, {}), "claim", CRITERION.sees)
        }
        for found in (one for one in verdict.criteria["grounded"].findings if one.details):
            item, span = items[found.key], found.span
            cues = [
                cue.feature(found.details[name]) * (item.signal(cue.times) if cue.times else 1)
                for name, cue in CRITERION.cues.items()
            ]
            marked = any(x["start"] < span.end and span.start < x["end"] for x in case.item_labels)
            yield item, [*cues, *map(item.signal, CRITERION.signals)], marked


def embedded(texts):
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json")).compile()
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    vectors = []
    for text in texts:
        ids = np.array([tokenizer.encode(text, truncation=None, padding=None).ids[:512]])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vectors.append(session.run(None, inputs)[0][0].mean(0))
    return np.array(vectors) / np.linalg.norm(vectors, axis=1, keepdims=True)


def doubts(features, penalty=30):
    found = np.zeros(len(marked))
    for name in TASKS:
        head = LogisticRegression(C=penalty, max_iter=1000)
        head.fit(features[task != name], marked[task != name])
        found[task == name] = head.decision_function(features[task == name])
    return found


def tell(title, scores):
    each = [roc_auc_score(marked[task == name], scores[task == name]) for name in TASKS]
    print(f"| {title} |", " | ".join(f"{area:.3f}" for area in (*each, np.mean(each))), "|")


if __name__ == "__main__":
    cases = [case for name, own in sources("dev").items() if name in TASKS for case in own]
    items, large, marked = zip(*claims_of(cases, "local:google/flan-t5-large"), strict=True)
    large, marked = np.array(large), np.array(marked)
    task, signals = (
        np.array([item.facts.case.set for item in items]),
        large[:, len(CRITERION.cues) :],
    )
    print(f"| {len(items):,} claims |", " | ".join(TASKS), "| Mean |")
    tell("flan-t5-large and the signals", doubts(large))
    base = np.array([features for _, features, _ in claims_of(cases, "local:google/flan-t5-base")])
    tell("flan-t5-base and the signals", doubts(base))
    tell("The signals alone", cheap := doubts(signals))
    claim, source = (
        embedded(text_of(i.view(view)) for i in items) for view in ("claim", "support")
    )
    pair = np.c_[claim * source, abs(claim - source), (claim * source).sum(1)]
    tell("A head on MiniLM and the signals", doubts(np.c_[pair, signals], penalty=1))
    for share in (0.25, 0.5):
        settled = cheap <= np.quantile(cheap, share)
        title = f"The signals pass {settled.mean():.0%}, with {marked[settled].sum()} marked claims"
        tell(title, np.where(settled, cheap - 100, doubts(large)))
    for column, name in enumerate([*CRITERION.cues, *CRITERION.signals]):
        tell(f"Without {name}", doubts(np.delete(large, column, 1)))
