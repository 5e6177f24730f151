"""Commands whose output a release has fixed, and the script that records them.

To pin a release, run this file with that release's package first on the path:

    PYTHONPATH=CHECKOUT python tests/release.py

It records the models' replies in a cache, and then what each command prints from that cache alone.
A reply is found by the hash of its request, so replaying the cache pins every request too.
"""

import inspect
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import typer
from support import ROOT, Handler, Provider, completion, read_lines, schema_of, write_lines

import judgekit as jk
from judgekit.cli import make_app

STORED = ROOT / "tests" / "stored"
SERVER = "http://127.0.0.1:18473"  # the address is part of a cached reply's key
HOSTED = ("openai:gpt-test", "openai:gpt-5.6", "anthropic:claude-test")
SETS = {
    "redundant_tool_call": "redundant_tool_call",
    "routed_answer": "routed_answer",
    "groundedness": "long_groundedness",
    "answer_correctness": "long_correctness",
    "answer_quality": "answer_quality",
    "task_success": "task_success",
}
CLAIMS = """
name: claims
question: Does the context support the answer?
labels: {supported: 1, vague: 0.5, unsupported: 0}
sees: [context]
each: claim
"""
CHATS = "chats.jsonl --field question=prompt --field answer=output.text"
POLITE = f"{CHATS} --rubric polite.yaml --model openai:gpt-test"
WITH_MODELS = [
    *(
        f"score {cases}.jsonl --rubric {rubric} --model {model}"
        for number, (rubric, cases) in enumerate(SETS.items())
        for model in (HOSTED[number % 3], HOSTED[(number + 1) % 3])
    ),
    "score redundant_tool_call.jsonl --rubric redundant_tool_call --model openai:gpt-test"
    " --param require_explanation=true",
    "score pairs.jsonl --rubric preference --model anthropic:claude-test",
    "score answer_quality.jsonl --rubric tone.yaml --model openai:gpt-test --samples 3",
    "score answer_quality.jsonl --rubric rubric-1.yaml --model openai:gpt-5.6",
    "score long_groundedness.jsonl --rubric claims.yaml --model openai:gpt-test",
    f"score {POLITE} --dry-run --setting seed=1",
    f"validate {POLITE} --labels chat_labels.csv",
    "validate task_success --split dev --limit 12 --model openai:gpt-test",
    f"fit {POLITE} --labels chat_labels.csv -o fitted.yaml",
    f"probe {POLITE} --limit 4",
]
WITH_EMBEDDED_MODEL = [
    *(f"score {cases}.jsonl --rubric {rubric}" for rubric, cases in SETS.items()),
    "score answer_quality.jsonl --rubric tone.yaml",
    "score answer_quality.jsonl --rubric rubric-1.yaml",
    "score long_groundedness.jsonl --rubric claims.yaml",
    "score long_correctness.jsonl --rubric answer_correctness --max-error 0.1"
    " --escalate openai:gpt-test",
]
WITHOUT_MODELS = [
    "rubrics",
    *(f"rubrics {name}" for name in (*SETS, "preference", "rubric-1.yaml")),
    "show routed_answer.jsonl --rubric routed_answer --limit 1",
    f"sample {CHATS} -n 5 -o sample.csv",
    "summary verdicts-1.jsonl verdicts-1.jsonl",
    "agree raters.csv --judge old",
    "compare raters.csv old new",
    "estimate raters.csv --judge old --human ann --positive good",
]


def write_inputs(folder):
    for path in [*(ROOT / "examples").iterdir(), *STORED.glob("*-1.*")]:
        shutil.copy(path, folder)
    for path in STORED.glob("release-*-chat*"):
        shutil.copy(path, folder / path.name.rpartition("-")[2])
    for name in SETS.values():
        rows = read_lines(ROOT / "calibration" / name / "dev.jsonl")
        count = 12 if name == "redundant_tool_call" else 4
        write_lines(folder / f"{name}.jsonl", rows[:: len(rows) // count + 1])
    pairs = [{"question": f"Add {n} and 1.", "candidates": [f"{n + 1}", "Ten."]} for n in range(3)]
    write_lines(folder / "pairs.jsonl", pairs)
    (folder / "claims.yaml").write_text(CLAIMS)
    rows = (
        [n, *("bad" if n % 3 == 0 or n % step == 1 else "good" for step in (5, 7, 11, 13))]
        for n in range(30)
    )
    lines = ["id,old,new,ann,bo", *(",".join(map(str, row)) for row in rows)]
    (folder / "raters.csv").write_text("\n".join(lines))


def arguments_of(command, replay=True):
    cached = replay and command not in WITHOUT_MODELS and "--dry-run" not in command
    return [*command.split(), "--json", *(["--cache-only"] if cached else [])]


def output_of(done):
    return {"status": done.returncode, "json": [json.loads(x) for x in done.stdout.splitlines()]}


def flags():
    commands = typer.main.get_command(make_app([])).commands
    return {
        name: [flag for part in command.params for flag in part.opts if flag.startswith("-")]
        for name, command in commands.items()
    }


def parameters():
    """Of each public function, and of `Judge`: the names, with those that go by position first."""
    public = {name: getattr(jk, name) for name in jk.__all__}
    return {
        name: [f"{p.kind.name} {p.name}" for p in inspect.signature(found).parameters.values()]
        for name, found in public.items()
        if inspect.isfunction(found) or found is jk.Judge
    }


def scripted_reply(path, body):
    """Labels that vary with the request, and one quote that is there beside one that is not."""
    material = body["messages"][-1]["content"]

    def answer(name, schema):
        labels = schema["properties"]["label"]["enum"]
        label = labels[max(0, zlib.crc32((name + material).encode()) % (len(labels) + 1) - 1)]
        quotes = [{"index": 0, "quote": material.splitlines()[1][:30]}, {"index": 0, "quote": "§"}]
        return {"explanation": f"Scripted for {name}.", "evidence": quotes, "label": label}

    fields = schema_of(body)["properties"]
    if "label" in fields:
        reply = answer("one", schema_of(body))
    else:
        reply = {name: answer(name, schema) for name, schema in fields.items()}
    return completion(path, json.dumps(reply), input_tokens=len(material) // 4)


def record():
    name = f"release-{jk.__version__}"
    for file in ("chats.jsonl", "chat_labels.csv"):
        shutil.copy(ROOT / "examples" / file, STORED / f"{name}-{file}")
    folder = Path(tempfile.mkdtemp())
    write_inputs(folder)
    environment = os.environ | {
        "JUDGEKIT_CACHE": str(STORED / f"{name}.sqlite"),
        "OPENAI_BASE_URL": f"{SERVER}/v1",
        "ANTHROPIC_BASE_URL": SERVER,
        **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), "test-key"),
    }

    def run(arguments):
        command = [sys.executable, "-m", "judgekit", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode in (0, 3), (arguments, done.stderr)
        return output_of(done)

    with Provider(Handler, port=int(SERVER.rpartition(":")[2])) as provider:
        provider.respond = scripted_reply
        for command in (*WITH_MODELS, *WITH_EMBEDDED_MODEL):
            run(arguments_of(command, replay=False))
    commands = (*WITH_MODELS, *WITH_EMBEDDED_MODEL, *WITHOUT_MODELS)
    rows = [{"command": command, **run(arguments_of(command))} for command in commands]
    write_lines(STORED / f"{name}.jsonl", [{"flags": flags(), "parameters": parameters()}, *rows])


if __name__ == "__main__":
    record()
