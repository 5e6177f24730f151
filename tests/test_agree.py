"""One judge against one set of labels."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given as generated
from hypothesis import settings
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn import metrics
from support import noisy

import judgekit as jk

ORDER = ["poor", "fair", "good", "excellent"]  # not alphabetical
HALF = ["pass", "fail"] * 10


def figures_in(value):
    if isinstance(value, dict) and "low" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from figures_in(inner)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("seed", "used"), [(0, 4), (1, 4), (2, 3)])
def test_the_figures_are_those_of_the_raw_labels(seed, used):
    random = np.random.default_rng(seed)
    given = random.integers(used, size=120)
    judged = noisy(random, given, 0.6, 4)
    words = np.array(ORDER)
    report = jk.agree(words[judged], words[given], order=ORDER)
    expected = {
        "accuracy": metrics.accuracy_score(given, judged),
        "balanced_accuracy": metrics.balanced_accuracy_score(given, judged),
        "kappa": metrics.cohen_kappa_score(given, judged, weights="quadratic"),
        "unweighted_kappa": metrics.cohen_kappa_score(given, judged),
        "macro_f1": metrics.f1_score(given, judged, average="macro"),
        "spearman": spearmanr(given, judged).statistic,
    }
    for name, value in expected.items():
        figure = getattr(report, name)
        assert figure.value == pytest.approx(value) and figure.low < value < figure.high
    scores = metrics.precision_recall_fscore_support(given, judged)
    for code, label in enumerate(ORDER[:used]):
        own = report.per_label[label]
        found = own.precision.value, own.recall.value, own.f1.value, own.given
        assert found == pytest.approx([score[code] for score in scores])
    matrix = [list(row.values()) for row in report.confusion.values()]
    assert matrix == metrics.confusion_matrix(given, judged).tolist()


@pytest.mark.slow
def test_with_many_labels_the_intervals_are_the_bootstraps():
    """This holds the formulas that the draws use against the libraries' own."""
    random = np.random.default_rng(0)
    given = random.choice(3, 2000, p=[0.6, 0.3, 0.1])
    judged = noisy(random, given, 0.6, 3)
    report = jk.agree(judged, given, order=[0, 1, 2])
    resamples = random.integers(2000, size=(200, 2000))
    for figure, score in (
        (report.kappa, lambda a, b: metrics.cohen_kappa_score(a, b, weights="quadratic")),
        (report.spearman, lambda a, b: spearmanr(a, b).statistic),
        (report.balanced_accuracy, metrics.balanced_accuracy_score),
        (report.macro_f1, lambda a, b: metrics.f1_score(a, b, average="macro")),
        (report.per_label["2"].precision, lambda a, b: (a[b == 2] == 2).mean()),
    ):
        values = [score(given[rows], judged[rows]) for rows in resamples]
        assert (figure.low + figure.high) / 2 == pytest.approx(figure.value, abs=0.005)
        assert figure.high - figure.low == pytest.approx(3.92 * np.std(values), rel=0.15)


def test_twenty_of_twenty_is_not_certain():
    report = jk.agree(HALF, HALF)
    assert (report.accuracy.value, report.accuracy.high) == (1, 1)
    assert report.accuracy.low == pytest.approx(0.025 ** (1 / 21), abs=0.015)
    assert all(f["low"] < 0.9 for f in figures_in(report.to_dict()) if f["value"] is not None)


def test_an_undefined_figure_is_null_with_its_reason():
    report = jk.agree(["pass"] * 5, ["pass"] * 5)
    reason = "both sides gave every case the same label"
    assert report.to_dict()["kappa"] == {"value": None, "low": None, "high": None, "reason": reason}
    assert report.accuracy.low < 0.6
    lenient = jk.agree(["pass"] * 20, HALF).per_label["fail"]
    assert (lenient.precision.value, lenient.recall.value) == (None, 0)


CELL = st.sampled_from([None, "a", "b", "c"])


@settings(max_examples=25)
@generated(
    st.lists(st.tuples(CELL, CELL, CELL, CELL, st.sampled_from([None, 1, 2])), max_size=8),
    st.booleans(),
)
@pytest.mark.slow
def test_any_small_input_gives_sound_figures_and_accounts_for_every_case(rows, ordered):
    judge, *raters, groups = zip(("a", "a", None, None, None), *rows, strict=True)
    order, sure = ["a", "b", "c"] if ordered else None, [0.9] * len(judge)
    report = jk.agree(judge, dict(zip("xyz", raters, strict=True)), groups, order, confidence=sure)
    assert report.n == report.judged + report.errors == len(judge) - sum(report.left_out.values())
    for figure in figures_in(report.model_dump()):
        if figure["low"] is None:
            assert figure["reason"] and figure["value"] == figure["value"]
        else:
            assert figure["low"] <= figure["value"] <= figure["high"] > figure["low"]
    assert "nan" not in report.to_markdown()


def test_the_order_of_the_rows_changes_nothing():
    judge, given = HALF * 2, HALF + HALF[:14] + HALF[:6][::-1]
    assert jk.agree(judge, given).kappa == jk.agree(judge[::-1], given[::-1]).kappa


def test_copies_within_a_group_do_not_narrow_the_interval():
    given, judged = ["good", "bad"] * 15, ["good", "bad"] * 12 + ["bad", "good"] * 3

    def width(*arguments):
        kappa = jk.agree(*arguments).kappa
        return kappa.high - kappa.low

    once = width(judged, given)
    assert width(judged * 10, given * 10) < 0.4 * once
    assert once <= width(judged * 10, given * 10, [*range(30)] * 10) < 1.2 * once
    assert width(judged, given, range(30)) == once
    assert "one group" in jk.agree(judged, given, ["all"] * 30).kappa.reason


def test_calibration():
    random = np.random.default_rng(0)
    chance = random.random(3000)
    given, judged = random.random(3000) < chance, chance > 0.5
    sure = np.maximum(chance, 1 - chance)
    honest = jk.agree(judged, given, confidence=sure)
    assert honest.brier.value == pytest.approx(metrics.brier_score_loss(given, chance))
    spread = 3.92 * np.std((chance - given) ** 2) / 3000**0.5
    assert honest.brier.high - honest.brier.low == pytest.approx(spread, rel=0.1)
    assert honest.calibration_error.low == 0 and honest.calibration_error.high < 0.05
    assert [found.confidence // 0.1 for found in honest.reliability] == [5, 6, 7, 8, 9]
    boastful = jk.agree(judged, given, confidence=[1] * 3000).calibration_error
    assert boastful.value == pytest.approx(1 - honest.accuracy.value) and boastful.low > 0.2
    assert "judge's own label" in jk.agree(judged, given, confidence=chance).warnings[0]
    assert jk.agree(judged, given).brier.reason == "the judge gave no probabilities"


def test_disagreements_come_most_confident_first():
    report = jk.agree(["a", "a", "a", "b"], ["b", "b", "b", "b"], confidence=[0.6, None, 0.9, 1])
    assert [(d.id, d.confidence) for d in report.disagreements] == [
        ("3", 0.9),
        ("1", 0.6),
        ("2", None),
    ]


@pytest.mark.parametrize(
    ("judge", "given"),
    [
        ([True, False, True], [1, 0, 0]),
        ([True, False, True], ["Yes", "no", " NO "]),
        (["4", "5", "4"], np.array([4.0, 5.0, 5.0])),
        (iter(["very_good", "bad", "very_good"]), ("Very Good", "Bad", "bad")),
        ({"x": "a", "y": "b", "z": "a"}, {"z": "b", "y": "b", "x": "a"}),
        (pd.Series(list("aba"), [5, 6, 7]), pd.Series(list("bba"), [7, 6, 5])),
        (pd.Series(list("aba"), [5, 6, 7]), ["a", "b", "b"]),
        ({5: "a", 6: "b", 7: "a"}, pd.Series(list("bba"), [7, 6, 5])),
        ({2: "a", 1: "b", 0: "a"}, pd.Series(list("bba"))),
        ({1: "a", 2: "b", 3: "a"}, pd.Series(list("abb"))),
        ({1: "a", 2: "b", 3: "a"}, pd.DataFrame({"case_id": [3, 2, 1], "ann": list("bba")})),
        (list("aba"), pd.DataFrame({"ann": list("abb"), "label_source": "human", "notes": "?!"})),
        (pd.Series([1, 2, 1, 1], dtype="Int64"), pd.Series([1, 2, 2, pd.NA], dtype="Int64")),
        (
            {1: "a", 2: "b", 3: "a"},
            pd.DataFrame({"id": [3, 2, 1], "ann": list("bba"), "notes": "a"}),
        ),
    ],
)
def test_labels_in_any_container_and_spelling(judge, given):
    report = jk.agree(judge, given)
    assert (report.n, len(report.confusion), report.kappa.value) == (3, 2, pytest.approx(0.4))


def test_nothing_is_dropped_in_silence():
    judge = {
        "a": "good",
        "b": None,
        "c": "garbage",
        "d": "good",
        "e": "poor",
        "f": "poor",
        "g": "fair",
    }
    given = pd.Series(
        ["good", "good", "poor", "great", None, "poor", "good", "fair", "poor"], list("abcdexagg")
    )
    report = jk.agree(judge, given, order=ORDER)
    assert (report.n, report.judged, report.errors) == (3, 1, 2)
    assert report.left_out_ids == {
        "with an id only in human_labels": ["x"],
        "with an unknown or conflicting label": ["d", "g"],
        "without a label": ["e"],
        "with an id only in judge_labels": ["f"],
    }
    for named in ("duplicate ids in human_labels: 2 (a, g)", "'great' in case d", "'garbage'"):
        assert named in "\n".join(report.warnings)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["a", "b"], ["a"]), {}, "2 values and human_labels has 1"),
        (([], []), {}, "empty"),
        ((["a"], [None]), {}, "no case has a usable label"),
        ((["a"], {"x": "a"}), {}, "keyed by id"),
        (
            ({"x": "a"}, {"y": "a"}),
            {},
            r"no id is in both judge_labels \(x\) and human_labels \(y\)",
        ),
        (([["a"]], ["a"]), {}, "text or a number"),
        ((["a"], ["a"]), {"groups": [1, 2]}, "groups has 2"),
        ((["a"], ["a"]), {"groups": {"x": 1}}, "groups is keyed by id"),
        ((["a"], ["a"]), {"order": ["a", "A"]}, "repeated"),
        ((["a"], ["a"]), {"order": {"a", "b"}}, "in order"),
        ((["a"], ["a"]), {"confidence": [90]}, "not from 0 to 1"),
        ((["a"], ["a"]), {"label_source": "expert"}, "unknown source"),
        ((np.linspace(0, 1, 300), [1] * 300), {}, "scores that need rounding"),
    ],
)
def test_unusable_input_names_its_cause(arguments, options, message):
    with pytest.raises(jk.JudgekitError, match=message):
        jk.agree(*arguments, **options)


@pytest.mark.parametrize("source", ["model", "construction"])
def test_other_labels_are_never_called_human(source):
    report = jk.agree(HALF, {"x": HALF, "y": HALF[::-1]}, label_source=source)
    assert report.humans is None and report.other_raters.kappa.value == -1
    assert "human" not in report.to_markdown().lower()


GOOD = (["pass"] * 44 + ["fail"] * 6 + ["fail"] * 48 + ["pass"] * 2, ["pass"] * 50 + ["fail"] * 50)


def test_the_gate_tests_the_lower_bound():
    report = jk.agree(*GOOD)
    assert report.kappa.low < 0.8 < report.kappa.value
    report.require(kappa=0.6, accuracy=0.8)
    with pytest.raises(AssertionError, match=r"lower bound is under 0.8 \(about \d+"):
        report.require(kappa=0.8)
    with pytest.raises(jk.JudgekitError, match="kappa is undefined"):
        jk.agree(["a"] * 9, ["a"] * 9).require(kappa=0)
    with pytest.raises(jk.JudgekitError, match="did you mean 'kappa'"):
        report.require(kapa=0.6)


def test_the_gate_fails_when_too_many_cases_errored():
    report = jk.agree(GOOD[0] + [None] * 10, GOOD[1] + ["fail"] * 10)
    with pytest.raises(AssertionError, match="10 of 110 cases errored"):
        report.require(kappa=0.6)
    report.require(kappa=0.6, max_errored=0.1)


def test_the_labels_that_the_reading_asks_for_settle_the_question():
    judge, given = HALF + HALF[:14] + HALF[:6][::-1], HALF * 2
    few = jk.agree(judge, given)
    assert few.kappa.low < 0.6 < few.kappa.value
    assert f"about {few.more_labels} more labelled cases" in few.reading
    times = 1 + few.more_labels // 40
    assert jk.agree(judge * times, given * times).kappa.low == pytest.approx(0.6, abs=0.03)
    settled = jk.agree(*GOOD)
    assert settled.more_labels == 0
    assert "it says fail for 6 of the 50 cases labelled pass" in settled.reading


def test_a_report_converts():
    odd = "<b>|x"
    report = jk.agree([odd, "b", "b"], {"ann": [odd, odd, "b"], "bo": [odd, odd, None]})
    again = jk.Report.model_validate(json.loads(report.to_json()))
    assert again.to_markdown() == report.to_markdown()
    assert "| &lt;b&gt;\\|x |" in report.to_markdown()
    assert "<td" in report._repr_html_() and odd not in report._repr_html_()
    figures = pd.DataFrame(report.to_rows()).set_index("figure")
    assert figures.loc["accuracy", "low"] == report.accuracy.low
    assert figures.loc["humans.accuracy", "n"] == 2
    assert pd.DataFrame(report.to_rows("cases"))["given"].tolist() == [odd, odd, "b"]


def test_a_sheets_groups_fill_in_for_those_that_are_not_given():
    sheet = pd.DataFrame({"id": list("wxyz"), "ann": list("abab"), "group": "one"})
    judge = dict(zip("wxyz", "abab", strict=True))
    assert jk.agree(judge, sheet).groups == 1
    partly = jk.agree(judge, sheet, groups={"w": 1, "x": 2})
    assert partly.groups == 3 and "no group" in partly.warnings[0]


def test_the_reading_says_what_it_lacks():
    report = jk.agree({"w": "a", "x": "b"}, {"w": "a", "x": "a", "y": "b", "z": "b"})
    assert "left out for other reasons: 2" in report.reading
    assert "label some of another kind" in report.reading


def test_confidences_in_rows_are_numbers_or_none():
    report = jk.agree(list("ab"), list("ab"), confidence=["90%", float("nan")], order=iter("ab"))
    assert [row["confidence"] for row in report.to_rows("cases")] == [0.9, None]
