"""The embedded model against transformers with PyTorch, on the same prompts and all cores.

usage: python benchmarks/torch_baseline.py [--model google/flan-t5-base] [--limit N]

Both judge nq301's test split. PyTorch runs in float32, in an environment of its own under build/,
with prompts sorted by length and padded in batches. Loading is timed on neither side.
"""

import argparse
import json
import subprocess
import sys
import time

from harness import environment


def in_torch(name, size):
    import torch
    from transformers import T5ForConditionalGeneration

    prompts, model = json.load(sys.stdin), T5ForConditionalGeneration.from_pretrained(name).eval()
    order, found = sorted(range(len(prompts)), key=lambda n: len(prompts[n][0])), {}
    start, cpu = time.perf_counter(), time.process_time()
    for some in (order[n : n + size] for n in range(0, len(order), size)):
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(prompts[n][0]) for n in some], True)
        opening = torch.zeros((len(some), 1), dtype=torch.long)
        with torch.inference_mode():
            logits = model(ids, ids != 0, decoder_input_ids=opening).logits[:, 0]
        found |= {n: logits[row, prompts[n][1]].tolist() for row, n in enumerate(some)}
    times = time.perf_counter() - start, time.process_time() - cpu
    json.dump([times, [found[n] for n in range(len(prompts))]], sys.stdout)


def main(options):
    import judgekit as jk
    from judgekit.judging.decide import decide
    from judgekit.judging.plan import make_plan
    from judgekit.labels.labelled import load_set
    from judgekit.prompts import prompts_for

    judge = jk.Judge("answer_correctness", f"local:{options.model}")
    rubric, backend = judge.rubric, judge.sole_model_judge.backend
    cases = load_set("nq301", rubric, "test", options.limit).readable
    plans = [make_plan(rubric, rubric.params, case) for case in cases]
    asked = [[p for q in plan.requests for p in prompts_for(backend.info)(q)] for plan in plans]
    calls = [[backend.encode(p.request).then(p.read) for p in own] for own in asked]
    prompts = [prompt for own in calls for call in own for prompt in call.body["prompts"]]

    def kappa(labels):
        given, groups = [case.label for case in cases], [case.group for case in cases]
        return jk.agree(labels, given, groups=groups).kappa

    start, cpu = time.perf_counter(), time.process_time()
    ours = [verdict.label for verdict in judge.map(cases)]
    times = time.perf_counter() - start, time.process_time() - cpu
    print(f"judgekit: {times[0]:.0f} s, CPU {times[1]:.0f} s, kappa {kappa(ours)}", flush=True)
    python = environment("torch", "torch==2.13.0", "transformers")
    for size in options.batch:
        command = [python, __file__, "--model", options.model, "--in-torch", str(size)]
        taken, logits = json.loads(
            subprocess.check_output(command, input=json.dumps(prompts), text=True)
        )
        rest, theirs = iter(logits), []
        for plan, own in zip(plans, calls, strict=True):
            texts = (json.dumps([next(rest) for _ in call.body["prompts"]]) for call in own)
            replies = [call.decode(text) for call, text in zip(own, texts, strict=True)]
            theirs.append(decide(rubric, judge.model, plan, replies).label)
        wall, cpu = (a / b for a, b in zip(taken, times, strict=True))
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        print(
            f"PyTorch, {size} a batch: {wall:.2f} times as long, CPU {cpu:.2f} times, "
            f"kappa {kappa(theirs)}, the same label on {same} of {len(cases)}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="google/flan-t5-base")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--batch", type=int, nargs="+", default=[16, 1])
    parser.add_argument("--in-torch", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    in_torch(given.model, given.in_torch) if given.in_torch else main(given)
