"""What a release stored opens whole in every later one. Add files to `stored`; never edit one."""

import json
import shutil

import yaml
from support import ROOT, TONE, differences, read_lines

import judgekit as jk
from judgekit.runs.cache import Cache, key_of

STORED = ROOT / "tests" / "stored"


def test_a_rubric():
    rubric = jk.Rubric.load(STORED / "rubric-1.yaml")
    fitted = rubric.fitted["local:google/flan-t5-large"]
    assert (list(rubric.criteria), len(rubric.examples)) == (["answered", "kind"], 1)
    assert fitted.abstention.in_force.threshold == 0.78
    assert yaml.safe_load(rubric.to_yaml()) == yaml.safe_load(
        (STORED / "rubric-1.yaml").read_text()
    )


def test_cases():
    single, pair = jk.read_cases(STORED / "cases-1.jsonl")
    stored = read_lines(STORED / "cases-1.jsonl")[0] | {"reference": ["R"]}
    del stored["question"], stored["answer"]
    assert not differences(single.model_dump(mode="json"), stored)
    assert [run.messages[-1].content for run in pair.candidates] == ["A", "B"]


def test_verdicts_and_a_report():
    for row in read_lines(STORED / "verdicts-1.jsonl"):
        assert not differences(jk.Verdict(**row).to_dict(), row)
    report = json.loads((STORED / "report-1.json").read_text())
    assert not differences(jk.Report(**report).to_dict(), report)


def test_labels():
    judge = jk.Judge(TONE, f"recorded:{STORED / 'verdicts-1.jsonl'}")
    cases, labels = [{"id": "a", "answer": "A"}], STORED / "labels-1.jsonl"
    report = jk.validate(judge, cases, labels=labels, any_transcript=True)  # its hash is made up
    assert (report.judged, report.accuracy.value, report.label_source) == (1, 1, "model")


def test_a_cache(tmp_path):
    cache = Cache(shutil.copy(STORED / "cache-1.sqlite", tmp_path))
    assert cache.get(key_of("openai ", {"model": "m"}, 0)) == '{"choices": []}'
    assert cache.batched("k").batch == "batch_1"
