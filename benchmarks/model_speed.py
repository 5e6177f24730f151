"""The speed of embedded models on the same cases, as a ratio to the first.

usage: python benchmarks/model_speed.py local:google/flan-t5-large local:google/flan-t5-base
"""

import sys
import time

import judgekit as jk

if __name__ == "__main__":
    times = []
    for model in sys.argv[1:]:
        judge = jk.Judge("redundant_tool_call", model)
        jk.validate(judge, "redundant_tool_call", split="dev", limit=1)  # loads the weights
        start = time.perf_counter()
        report = jk.validate(judge, "redundant_tool_call", split="dev", limit=24)
        times.append(time.perf_counter() - start)
        tokens = sum(verdict.usage.input_tokens for verdict in report.verdicts)
        print(
            f"{model}: {times[0] / times[-1]:.1f} times the first's speed "
            f"({times[-1] / report.n:.2f} s a case, {tokens / times[-1]:.0f} tokens a second)"
        )
