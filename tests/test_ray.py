"""A real Ray cluster of two nodes, on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter

import psutil
import pytest
from support import TONE, Provider, point_at, prompt_of, read_lines, write_lines

import judgekit as jk
from judgekit.integrations.ray import Scorer

pytestmark = pytest.mark.servers

ROWS = [{"id": f"c{n}", "question": "Hi", "answer": f"Reply {n}."} for n in range(80)]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its workers inherit the environment, and so the address of the provider."""
    with Provider() as server, pytest.MonkeyPatch.context() as patch:
        point_at(patch, server.url)
        patch.setenv("OPENAI_API_KEY", "test-key")
        patch.setenv("JUDGEKIT_CACHE", str(tmp_path_factory.mktemp("ray") / "replies.sqlite"))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # which keeps it to loopback
        import ray
        from ray.cluster_utils import Cluster

        # The dashboard's process asks the cloud's metadata services where it runs.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        node = {"num_cpus": 1, "object_store_memory": 100 * 2**20, "node_ip_address": "127.0.0.1"}
        nodes = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
        nodes.add_node(**node)
        try:
            yield nodes, server
        finally:
            ray.shutdown()
            nodes.shutdown()


def workers():
    """The judging processes of the cluster that these tests started."""
    found = []
    for process in psutil.Process().children(recursive=True):
        try:
            found += [process] * ("_BlockScorer" in " ".join(process.cmdline()[:1]))
        except psutil.Error:
            continue
    return found


def score(nodes, folder):
    options = ["--rubric", TONE, "--model", "openai:t", "--concurrency", "2", "-o", "out.jsonl"]
    command = [sys.executable, "-m", "judgekit", "score", "a.jsonl", *options]
    return subprocess.run(
        [*command, "--ray", nodes.address], cwd=folder, capture_output=True, text=True, timeout=300
    )


def test_both_nodes_judge_and_a_killed_worker_loses_no_case(cluster, tmp_path):
    nodes, server = cluster
    write_lines(tmp_path / "a.jsonl", [*ROWS, {"id": "no case"}])
    server.answer(lambda prompt: "rude" if "Reply 7." in prompt else "polite")
    answer, first, parents = server.respond, threading.Lock(), set()

    def respond(path, body):
        if len(server.requests) > 20 and first.acquire(blocking=False):
            busy = [
                p
                for p in workers()
                if any(c.raddr and c.raddr.port == server.server_port for c in p.net_connections())
            ]
            parents.update(process.ppid() for process in workers())
            os.kill(busy[0].pid, signal.SIGKILL)
        return answer(path, body)

    server.respond = respond
    done = score(nodes, tmp_path)
    assert done.returncode == 3, done.stderr
    found = [(verdict["id"], verdict["label"]) for verdict in read_lines(tmp_path / "out.jsonl")]
    expected = [(row["id"], "rude" if row["id"] == "c7" else "polite") for row in ROWS]
    assert found == [*expected, ("no case", None)]
    assert len(parents) == 2
    assert Counter(map(prompt_of, server.requests)).total() <= len(ROWS) + 2


def test_a_bad_key_on_a_worker_stops_the_run_with_its_message(cluster, tmp_path):
    nodes, server = cluster
    write_lines(tmp_path / "a.jsonl", [{"answer": "New."}])
    server.fail(401, "Wrong key.")
    done = score(nodes, tmp_path)
    assert done.returncode == 2 and "refused the key" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("batch_format", ["numpy", "pyarrow"])
def test_the_scorer_works_in_a_users_own_pipeline(cluster, batch_format):
    import ray

    nodes, server = cluster
    server.answer()
    ray.init(nodes.address, ignore_reinit_error=True)
    said = [{"role": "assistant", "content": "Hello"}]
    rows = ray.data.from_items([{"id": str(n), "traj": said * (n > 0)} for n in range(5)])
    arguments = [jk.Judge(TONE, "openai:t"), {"messages": "traj"}]
    judged = rows.map_batches(Scorer, fn_constructor_args=arguments, batch_format=batch_format)
    found = sorted(judged.take_all(), key=lambda row: row["id"])
    assert [row["score"] for row in found] == [None, 1, 1, 1, 1]
    assert jk.Verdict(**json.loads(found[1]["verdict"])).label == "polite"
