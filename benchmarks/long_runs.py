"""How tokens, time and memory grow from a run of 100 steps to one of 1,000.

usage: python benchmarks/long_runs.py

A stand-in for the provider answers in this process, so the figures are judgekit's own work.
"""

import json
import re
import time
import tracemalloc
from statistics import median

import httpx2
import openai

import judgekit as jk


def run(steps):
    messages = [{"role": "user", "content": "Find the invoice for March."}]
    for n in range(steps):
        call = {"id": f"c{n}", "function": {"name": "read", "arguments": json.dumps({"page": n})}}
        messages.append({"role": "assistant", "tool_calls": [call]})
        text = json.dumps({"page": n, "text": "Nothing about invoices here. " * 30})
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": text})
    return {"messages": messages}


def respond(request):
    numbers = re.findall(r"\\nitem (\d+):", request.content.decode())
    answers = [{"item": int(n), "explanation": "Fine.", "label": "right"} for n in numbers]
    choice = {"message": {"content": json.dumps({"answers": answers})}, "finish_reason": "stop"}
    usage = {"prompt_tokens": len(request.content) // 4}
    return httpx2.Response(200, json={"choices": [choice], "usage": usage})


def measure(judge, steps):
    case, repeats, times = run(steps), 1000 // steps, []  # equal work, so that pauses fall alike
    for _ in range(7):
        start = time.process_time()
        for _ in range(repeats):
            verdict = judge(case)
        times.append((time.process_time() - start) / repeats)
    assert verdict.status == "ok", verdict.error
    tracemalloc.start()
    judge(case)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return verdict.usage.requests, verdict.usage.input_tokens, median(times), peak


if __name__ == "__main__":
    http = httpx2.Client(transport=httpx2.MockTransport(respond))
    client = openai.OpenAI(api_key="unused", base_url="http://127.0.0.1:1", http_client=http)
    print("| Window | Requests | Tokens | CPU time | Peak memory |")
    for window in (8000, 32_000, 1_000_000):
        judge = jk.Judge("step_quality", "openai:any", client=client, window=window)
        short, long = (measure(judge, steps) for steps in (100, 1000))
        ratios = " | ".join(f"{b / a:.1f}" for a, b in zip(short[1:], long[1:], strict=True))
        print(f"| {window:,} | {long[0]} against {short[0]} | {ratios} |")
    short, long = (measure(jk.Judge("looping"), steps) for steps in (100, 1000))
    print(f"| `looping` | | | {long[2] / short[2]:.1f} | {long[3] / short[3]:.1f} |")
