import asyncio
import gc
import json
import os
import pickle
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from support import ROW, TONE, Provider, point_at, prompt_of, read_lines, write_lines

import judgekit as jk
from judgekit.runs.ordered import ordered_map
from judgekit.runs.pacer import Pacer

ROWS = [{"id": f"c{n}", "question": "Hi", "answer": f"Reply {n}."} for n in range(60)]
SCORE = ["score", "a.jsonl", "--rubric", str(TONE), "--model", "openai:t", "-o", "out.jsonl"]


def start(*more, output="out.jsonl", **options):
    command = [sys.executable, "-m", "judgekit", *SCORE[:-1], output, *more]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)


def cache_file():
    return Path(os.environ["JUDGEKIT_CACHE"])


def test_the_command_asks_again_only_what_is_missing_or_failed(cli, provider):
    write_lines("a.jsonl", ROWS[:4])
    provider.answer(lambda prompt: "no label" if "Reply 2." in prompt else "cold")
    assert cli(*SCORE).returncode == 3
    write_lines("a.jsonl", ROWS[:5])
    provider.answer()
    assert "requests 2, cached 3" in cli(*SCORE).stderr
    labels = [verdict["label"] for verdict in read_lines("out.jsonl")]
    assert labels == ["cold", "cold", "polite", "cold", "polite"]
    assert "requests 5, cached 0" in cli(*SCORE, "--no-cache").stderr


def test_python_caches_only_when_asked_to(provider, hosted, tmp_path):
    for _ in range(2):
        jk.Judge(TONE, hosted)(ROW)
    assert len(provider.requests) == 2 and not cache_file().exists()
    first, second = (jk.Judge(TONE, hosted, cache=tmp_path / "a" / "c.db")(ROW) for _ in range(2))
    assert (len(provider.requests), second.usage.cached, second.usage.requests) == (3, 1, 0)
    assert first.model_copy(update={"usage": second.usage}) == second


def test_any_change_to_what_is_sent_or_where_misses(provider, monkeypatch):
    def cached(rubric=TONE, model="openai:a", row=ROW, **options):
        return jk.Judge(rubric, model, cache=True, **options)(row).usage.cached

    assert (cached(), cached(), cached(row={**ROW, "id": "other", "label": "x"})) == (0, 1, 1)
    assert not cached(model="openai:b")
    assert not cached(settings={"temperature": 1})
    assert not cached(row={**ROW, "answer": "No."})
    assert not cached(jk.Rubric(name="tone", question="Kind?", labels=["yes", "no"]))
    with Provider() as other:
        point_at(monkeypatch, other.url)
        assert not cached()


def test_replaying_needs_no_key_and_never_asks(provider, hosted, monkeypatch):
    jk.Judge(TONE, hosted, cache=True)(ROW)
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.delenv(name)
    known, new = jk.Judge(TONE, hosted, cache_only=True).map([ROW, ROWS[0]])
    assert (known.label, new.error.kind, len(provider.requests)) == ("polite", "not_cached", 1)


def test_replaying_makes_no_file_and_sees_what_is_recorded_meanwhile(provider, tmp_path):
    file = tmp_path / "kept #1" / "replies.sqlite"
    replay = jk.Judge(TONE, "openai:t", cache=file, cache_only=True)
    assert "does not exist" in replay(ROW).error.message
    assert not file.parent.exists()
    live = jk.Judge(TONE, "openai:t", cache=file)
    assert live(ROW).label == replay(ROW).label == "polite"
    early = jk.Judge(TONE, "openai:t", cache=shutil.copy(file, tmp_path), cache_only=True)
    assert early(ROW).error.kind == "not_cached"
    del live
    gc.collect()
    before = file.read_bytes(), file.parent.stat().st_mtime_ns
    assert replay(ROW).label == "polite"
    assert (file.read_bytes(), file.parent.stat().st_mtime_ns) == before
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("after", [1, 30])
@pytest.mark.slow
def test_a_killed_run_repeats_only_what_was_in_flight(cli, provider, stop, after):
    write_lines("a.jsonl", ROWS)
    Path("out.jsonl").write_text("earlier")
    answer, reached, killed = provider.respond, threading.Event(), threading.Event()

    def respond(path, body):
        if len(provider.requests) >= after:
            reached.set()
            killed.wait(60)
        return answer(path, body)

    provider.respond = respond
    with start("--concurrency", "4") as process:
        assert reached.wait(60)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    killed.set()
    assert process.returncode and Path("out.jsonl").read_text() == "earlier"
    assert cli(*SCORE).returncode == 0
    assert [verdict["id"] for verdict in read_lines("out.jsonl")] == [row["id"] for row in ROWS]
    asked = Counter(map(prompt_of, provider.requests))
    assert len(asked) == len(ROWS) and asked.total() <= len(ROWS) + 4


def test_cancelling_starts_no_work_in_the_slot_that_it_frees():
    started, pacer = [], Pacer(2)

    async def work(item):
        async with pacer:
            started.append(item)
            await asyncio.Event().wait()

    async def cancel():
        first = asyncio.ensure_future(anext(ordered_map(work, range(9), 2)))
        while len(started) < 2:
            await asyncio.sleep(0)
        await asyncio.sleep(0.01)
        first.cancel()
        await asyncio.wait([first])

    asyncio.run(cancel())
    assert started == [0, 1]


@pytest.mark.slow
def test_two_processes_share_a_new_cache(cli, provider):
    write_lines("a.jsonl", ROWS)
    processes = [start(output=f"{n}.jsonl") for n in range(2)]
    for process in processes:
        assert process.communicate() and process.returncode == 0
    assert "requests 0, cached 60" in cli(*SCORE).stderr


def run_sql(statement):
    with closing(sqlite3.connect(cache_file())) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda: cache_file().write_text("not a database " * 99), "is damaged"),
        (lambda: run_sql("create table mine (a)"), "another program's database"),
        (
            lambda: (
                jk.Judge(TONE, "openai:t", cache=True)(ROW) and run_sql("pragma user_version=9")
            ),
            "has format 9, not 1",
        ),
    ],
    ids=["damaged", "foreign", "newer"],
)
def test_an_unusable_cache_is_named_and_left_as_it_is(cli, provider, harm, message):
    write_lines("a.jsonl", ROWS)
    Path("out.jsonl").write_text("earlier")
    harm()
    provider.requests.clear()
    before = cache_file().read_bytes()
    done = cli(*SCORE)
    assert (done.returncode, provider.requests) == (2, [])
    assert message in done.stderr and str(cache_file()) in done.stderr
    assert (cache_file().read_bytes(), Path("out.jsonl").read_text()) == (before, "earlier")


def test_a_reply_that_changed_on_disk_is_asked_again(provider):
    judge = jk.Judge(TONE, "openai:t", cache=True)
    judge(ROW)
    run_sql("update replies set reply = cast(replace(reply, 'polite', 'rude') as blob)")
    assert (judge(ROW).label, len(provider.requests)) == ("polite", 2)


@pytest.mark.parametrize(("more", "message"), [([], "the cache"), (["--no-cache"], "out.jsonl")])
@pytest.mark.slow
def test_a_full_disk_harms_no_earlier_result(cli, provider, more, message):
    resource = pytest.importorskip("resource")
    write_lines("a.jsonl", ROWS[:5])
    cli(*SCORE)
    earlier = Path("out.jsonl").read_text()
    write_lines("a.jsonl", ROWS * 5)
    small = (100_000, 100_000)
    process = start(*more, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, small))
    said = process.communicate()[1].decode()
    assert process.returncode == 2 and message in said and "Traceback" not in said
    assert Path("out.jsonl").read_text() == earlier
    assert cli(*SCORE).returncode == 0
    assert all(verdict["usage"]["cached"] for verdict in read_lines("out.jsonl")[:5])


def is_short(case, params):
    return len(case.transcript.messages[-1].content) < 99


@pytest.mark.slow
def test_a_judge_that_has_run_pickles_with_its_checks_and_its_cache(provider, hosted, tmp_path):
    jk.register_check("is_short")(is_short)
    criteria = {"short": {"check": "is_short"}, "kind": {"question": "Kind?"}}
    rubric = jk.Rubric(
        name="r", labels=["yes", "no"], criteria=criteria, outcome=[{"label": "yes"}]
    )
    judge = jk.Judge(rubric, hosted, cache=tmp_path / "c.db")
    judge(ROW)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(**%r).to_json())"
    command = [sys.executable, "-c", program % ROW]
    done = subprocess.run(
        command, input=pickle.dumps(judge), capture_output=True, cwd=Path(__file__).parent
    )
    verdict = json.loads(done.stdout)
    assert (verdict["criteria"]["short"]["label"], verdict["usage"]["cached"]) == ("yes", 1)


def test_equal_cases_share_one_request(provider):
    verdicts = jk.Judge(TONE, "openai:t", cache=True).map([ROW] * 8)
    assert (len(provider.requests), sum(v.usage.cached for v in verdicts)) == (1, 7)


@pytest.mark.slow
def test_a_second_run_to_the_same_file_is_refused(cli, provider):
    write_lines("a.jsonl", ROWS)
    answer, started, refused = provider.respond, threading.Event(), threading.Event()
    provider.respond = lambda *request: (started.set(), refused.wait(60), answer(*request))[2]
    with start() as first:
        assert started.wait(60)
        second = cli(*SCORE)
        refused.set()
        first.communicate()
    assert "another run is writing" in second.stderr
    assert (first.returncode, len(read_lines("out.jsonl"))) == (0, len(ROWS))
