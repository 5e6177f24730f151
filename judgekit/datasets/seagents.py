"""The reader for `seagents`, whose runs are plain-text logs in each agent's own notation."""

import ast
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judgekit.datasets.fetch import Files

# Each result ends with a copy of the next action, which would tell a judge what comes next.
_NEXT_ACTION = re.compile(
    r"; Next action: |; Action at iteration\d+ : |\nAction at Iteration \d+: "
)


def seagents(files: Files) -> Iterator[dict[str, Any]]:
    for run in dict.fromkeys(name.rpartition("/")[0] for name in files.remote):
        agent, task = run.split("/")
        actions = _entries(files(f"{run}/actions.txt"), "Action")
        results = _entries(files(f"{run}/results.txt"), "Result")
        thoughts = _entries(files(f"{run}/thoughts.txt"), "Thought?")  # some say "Though"
        messages, steps = list[dict[str, Any]](), []
        for number, action in actions.items():
            steps.append(f"step:{len(messages)}")
            call = {"id": str(number), "type": "function", "function": _call(action.strip())}
            thought = thoughts.get(number, "").strip()
            messages.append({"role": "assistant", "content": thought, "tool_calls": [call]})
            if number in results:
                *_, copy = _NEXT_ACTION.finditer(results[number])
                result = results[number][: copy.start()]
                messages.append({"role": "tool", "tool_call_id": str(number), "content": result})
        # A row says how an action relates to the one before, so the first action has none.
        relations = files(f"{run}/labels.csv").read_text(encoding="utf-8").split()[1:]
        yield {
            "id": f"seagents-{agent}-{task}",
            "messages": messages,
            "label": "looping" if "Repetition" in relations else "progressing",
            "item_labels": [
                {"item": step, "label": "yes" if relation == "Repetition" else "no"}
                for step, relation in zip(steps[1:], relations, strict=True)
            ],
            "set": agent,
            "group": task,  # two agents may have worked on one task
            "split": "dev" if hashlib.sha256(task.encode()).digest()[0] % 2 else "test",
        }


def _entries(path: Path, word: str) -> dict[int, str]:
    parts = re.split(rf"(?mi)^{word} at iteration (\d+): ?", path.read_bytes().decode())
    return dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))


def _call(action: str) -> dict[str, Any]:
    if action.startswith("{"):
        call = ast.literal_eval(action)
        return {"name": call["name"], "arguments": call.get("arguments", call.get("args"))}
    # AutoCodeRover logs the name of a stage, or several searches that share one result.
    name, searches, _ = action.partition("(")
    return {"name": name or "none", "arguments": action if searches else {}}
