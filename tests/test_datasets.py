import hashlib
import json
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler
from urllib.parse import unquote

import pytest
from support import ROOT, LoopbackServer, read_lines, shared_file

import judgekit as jk
from judgekit.datasets.catalogue import Entry, catalogue


def always(label, other):
    fields = {"criteria": {"answered": {"check": "answered"}}, "outcome": [{"label": label}]}
    return jk.Judge(jk.Rubric(name="always", labels={label: 1, other: 0}, **fields))


GROUNDED = always("grounded", "ungrounded")
BEGIN = (
    b"model_name\tdata_source\tknowledge\tmessage\tresponse\tbegin_label\r\n"
    b'm\twow\t"Owls hunt at night.\tHi\tOwls hunt at night.\tFully attributable\r\n'
    b"m\twow\tOwls hunt at night.\tHi\tHello!\tGeneric\r\n"
)


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The set `begin`, with small stand-in files on a loopback server."""
    names = catalogue()["begin"].files
    for name in names:
        (tmp_path / name).write_bytes(BEGIN)
    monkeypatch.setenv("JUDGEKIT_HOME", str(tmp_path / "home"))
    with LoopbackServer(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        digest = hashlib.sha256(BEGIN).hexdigest()
        files = {name: {"url": f"{server.url}/{name}", "sha256": digest} for name in names}
        entry = Entry(**{**dict(catalogue()["begin"]), "files": files})
        monkeypatch.setattr("judgekit.datasets.catalogue.catalogue", lambda: {"begin": entry})
        yield [tmp_path / name for name in names]


def test_a_public_set_is_fetched_once(served):
    report = jk.validate(GROUNDED, "begin", split="test")
    assert (report.n, report.left_out) == (1, {"labelled Generic": 1})
    for file in served:
        file.unlink()
    assert jk.validate(GROUNDED, "begin").n == 2


def test_a_changed_download_is_refused_and_not_kept(served):
    served[0].write_bytes(BEGIN + b"more")
    with pytest.raises(jk.JudgekitError, match="wrong SHA-256"):
        jk.validate(GROUNDED, "begin")
    served[0].write_bytes(BEGIN)
    assert jk.validate(GROUNDED, "begin").n == 2


def test_a_failed_download_says_how_to_work_offline(served):
    served[0].unlink()
    with pytest.raises(jk.JudgekitError, match="set JUDGEKIT_DATA"):
        jk.validate(GROUNDED, "begin")


def test_a_local_copy_is_checked_too(served, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(tmp_path))
    with pytest.raises(jk.JudgekitError, match="is missing"):
        jk.validate(GROUNDED, "begin")
    (tmp_path / "begin").mkdir()
    (tmp_path / "begin" / served[0].name).write_text("other")
    with pytest.raises(jk.JudgekitError, match="wrong SHA-256"):
        jk.validate(GROUNDED, "begin")


def totals(report):
    return [sum(row.values()) for row in report.confusion.values()]


@pytest.mark.slow
def test_the_public_sets_have_their_published_counts(monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))
    test = jk.validate(GROUNDED, "begin", split="test")
    assert (test.n, totals(test), test.left_out) == (3601, [1392, 2209], {"labelled Generic": 6})
    assert totals(jk.validate(GROUNDED, "begin", split="dev")) == [180, 250]
    nq301 = jk.validate(always("correct", "incorrect"), "nq301")
    assert (totals(nq301), nq301.label_source) == ([816, 674], "human")
    assert {(v.case.set, int(v.case.group) % 2) for v in nq301.verdicts} == {
        ("dev", 1),
        ("test", 0),
    }


def test_the_catalogue_pins_what_the_manifest_lists():
    manifest = {
        row["file"]: row for row in json.loads(shared_file("data/manifest.json").read_text())
    }
    for entry in catalogue().values():
        for name, remote in entry.files.items():
            row = manifest[f"{entry.name}/{name}"]
            assert unquote(remote.url).endswith(f"/{row['repo']}/{row['commit']}/{row['path']}")
            assert (remote.sha256, entry.licence) == (row["sha256"], row["licence"])


@pytest.mark.parametrize("name", [name for name, entry in catalogue().items() if not entry.files])
def test_our_sets_are_split_by_domain_and_use_every_label(name):
    dev, test = (
        read_lines(ROOT / "calibration" / name / f"{split}.jsonl") for split in ("dev", "test")
    )
    domains = [{row["group"] for row in rows} for rows in (dev, test)]
    assert domains[0].isdisjoint(domains[1]) and len(domains[0] | domains[1]) >= 10
    assert max(Counter(row["id"] for row in dev + test).values()) == 1
    assert {row["label_source"] for row in dev + test} == {"construction"}
    labels = set(jk.Rubric.load(catalogue()[name].rubric).labels)
    assert {row["label"] for row in dev} == {row["label"] for row in test} == labels
