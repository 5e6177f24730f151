import re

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


def test_errors_and_unlabelled_rows_are_counted_and_stay_out_of_the_figures():
    cases = [
        *rows(["Good", " BAD", "good", None], ["good", "good", "banana", "bad"]),
        {"label": "bad"},
    ]
    report = jk.validate(ECHO, cases)
    assert (report.n, report.judged, report.errors, report.accuracy.value) == (4, 2, 2, 0.5)
    assert report.left_out == {"without a label": 1}
    assert [(d.id, d.given, d.judge) for d in report.disagreements] == [("2", "bad", "good")]


def test_a_label_outside_the_rubric_is_named_and_counted():
    report = jk.validate(ECHO, rows(["good", "great", "bad"], ["good", "good", "bad"]))
    assert (report.n, report.left_out_ids) == (2, {"with an unknown or conflicting label": ["2"]})
    assert "'great' in case 2" in report.warnings[0]


def test_another_rubrics_labels_are_refused_before_anything_is_judged(provider):
    with pytest.raises(jk.JudgekitError, match=r"not those of tone.* 2 \('great' in case 2"):
        jk.validate(jk.Judge(TONE, "openai:m"), rows(["rude", "great", "ok"], "abc"))
    assert provider.requests == []


def test_cases_with_raters_get_a_ceiling():
    raters = [{"ann": "good", "bo": "Good"}, {"ann": "bad", "bo": "fair"}, {"ann": "bad"}] * 10
    cases = rows([None] * 30, ["good", "bad", "bad"] * 10, labels=raters)
    report = jk.validate(ECHO, cases, label_source="human")
    assert (report.basis, report.judged, report.accuracy.value) == ("each rater", 30, 0.75)
    assert (report.humans.cases, report.humans.ties, report.humans.accuracy.value) == (20, 10, 0.5)


def test_ranked_labels_add_ordinal_figures_and_numbers_are_a_scale():
    given, judged = [1, 2, 3, 1, 2, 3, 1, 3], [1, 3, 3, 2, 2, 1, 1, 3]
    weighted = metrics.cohen_kappa_score(given, judged, weights="quadratic")
    words = [[list(LABELS)[n - 1] for n in side] for side in (given, judged)]
    ranked = jk.validate(ECHO, rows(*words))
    assert ranked.kappa.value == pytest.approx(metrics.cohen_kappa_score(given, judged))
    assert ranked.weighted_kappa.value == pytest.approx(weighted)
    stars = jk.Judge(jk.Rubric(name="stars", check="echo", labels=[2, 1, 3]))
    scale = jk.validate(stars, rows(given, judged))
    assert scale.scale and scale.kappa.value == pytest.approx(weighted)


def test_each_criterion_has_all_the_figures():
    cases = rows(["good"] * 4, ["good", "bad", "good", "bad"])
    for case, label in zip(cases, ["good", "good", "good", "bad"], strict=True):
        case["criterion_labels"] = {"echo": label}
    echo = jk.validate(ECHO, cases).criteria["echo"]
    assert echo.balanced_accuracy.value == pytest.approx(5 / 6)
    assert echo.per_label["bad"].precision.value == 0.5


def test_a_recorded_file_is_replayed_by_id(tmp_path):
    cases = rows(["good", "bad", "bad"], ["good", "bad", "fair"], id="abc")
    first = jk.validate(ECHO, cases)
    write_lines(tmp_path / "run.jsonl", [v.to_dict() for v in first.verdicts[:0:-1]])
    replay = jk.Judge(ECHO.rubric, f"recorded:{tmp_path / 'run.jsonl'}")
    missing, *found = jk.validate(replay, cases).verdicts
    assert (missing.error.kind, found) == ("missing_input", first.verdicts[1:])
    with pytest.raises(jk.JudgekitError, match=r"unknown recorded judge 'gpt-9'.*gpt-4"):
        jk.Judge(ECHO.rubric, "recorded:gpt-9")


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
