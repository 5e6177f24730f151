import json
import re

import numpy as np
import pytest
from sklearn import metrics
from support import TONE, write_lines

import judgekit as jk

LABELS = {"good": 1, "fair": 0.5, "bad": 0}


@jk.register_check("echo")
def echo(case, params):
    return case.transcript.messages[-1].content


ECHO = jk.Judge(jk.Rubric(name="echo", check="echo", labels=LABELS))


def rows(given, judged, **columns):
    fields = {"label": given, "answer": judged, **columns}
    return [dict(zip(fields, values, strict=True)) for values in zip(*fields.values(), strict=True)]


@pytest.mark.parametrize(("seed", "used"), [(0, 3), (1, 3), (2, 2)])
def test_the_figures_are_scikit_learns(seed, used):
    random = np.random.default_rng(seed)
    given = random.choice(list(LABELS)[:used], 80).tolist()
    judged = np.where(
        random.random(80) < 0.6, given, random.choice(list(LABELS)[:used], 80)
    ).tolist()
    report = jk.validate(ECHO, rows(given, judged))
    assert report.accuracy.value == pytest.approx(metrics.accuracy_score(given, judged))
    assert report.kappa.value == pytest.approx(metrics.cohen_kappa_score(given, judged))
    assert report.macro_f1.value == pytest.approx(metrics.f1_score(given, judged, average="macro"))
    matrix = [list(row.values()) for row in report.confusion.values()]
    assert matrix == metrics.confusion_matrix(given, judged, labels=list(LABELS)).tolist()
    assert all(f.low < f.value < f.high for f in (report.accuracy, report.kappa, report.macro_f1))
    assert report == jk.validate(ECHO, rows(given, judged))


def test_twenty_of_twenty_is_not_certain():
    accuracy = jk.validate(ECHO, rows(*[["good", "bad"] * 10] * 2)).accuracy
    assert (accuracy.value, accuracy.high) == (1, 1)
    assert accuracy.low == pytest.approx(0.025 ** (1 / 21), abs=0.015)


def test_an_undefined_kappa_is_null_with_its_reason():
    kappa = json.loads(jk.validate(ECHO, rows(["good"] * 5, ["good"] * 5)).to_json())["kappa"]
    assert kappa == {
        "value": None,
        "low": None,
        "high": None,
        "reason": "both sides gave every case the same label",
    }


def test_copies_within_a_group_do_not_narrow_the_interval():
    given, judged = ["good", "bad"] * 15, ["good", "bad"] * 12 + ["bad", "good"] * 3

    def width(cases):
        kappa = jk.validate(ECHO, cases).kappa
        return kappa.high - kappa.low

    assert width(rows(given * 10, judged * 10)) < 0.4 * width(rows(given, judged))
    assert width(rows(given * 10, judged * 10, group=[*range(30)] * 10)) >= width(
        rows(given, judged)
    )


def test_errors_and_unlabelled_rows_are_counted_and_stay_out_of_the_figures():
    cases = [
        *rows(["Good", " BAD", "good", None], ["good", "good", "banana", "bad"]),
        {"label": "bad"},
    ]
    report = jk.validate(ECHO, cases)
    assert (report.n, report.judged, report.errors, report.accuracy.value) == (4, 2, 2, 0.5)
    assert report.left_out == {"without a label": 1}
    assert [(d.id, d.given, d.judge) for d in report.disagreements] == [("2", "bad", "good")]


def test_a_label_outside_the_rubric_is_refused_before_anything_is_judged(provider):
    with pytest.raises(jk.JudgekitError, match=r"case 2, rubric tone: unknown label 'great'"):
        jk.validate(jk.Judge(TONE, "openai:m"), rows(["rude", "great"], ["a", "b"]))
    assert provider.requests == []


def test_split_and_limit_choose_the_cases():
    cases = rows(["good"] * 40, ["good"] * 40, split=["dev", "test"] * 20)
    ids = [int(v.id) for v in jk.validate(ECHO, cases, split="test", limit=5).verdicts]
    assert len(ids) == 5 and ids == sorted(ids) and all(n % 2 == 0 for n in ids)
    with pytest.raises(jk.JudgekitError, match="unknown split 'train'; known: dev, test"):
        jk.validate(ECHO, cases, split="train")


@pytest.mark.parametrize(
    "sources", [["human"] * 2, ["construction"] * 2, ["model", "human"], [None] * 2]
)
def test_only_human_labels_are_called_human(cli, provider, sources):
    write_lines("set.jsonl", rows(["polite", "rude"], ["a", "b"], label_source=sources))
    result = cli("validate", "set.jsonl", "--rubric", TONE, "--model", "openai:m")
    assert ("Agreement with human labels" in result.stdout) == (sources[0] == "human")
    assert re.search(r"accuracy +0\.500 \(0\.\d+ to 0\.\d+\)", result.stdout)
