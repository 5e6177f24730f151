import numpy as np
import pytest
from support import noisy

import judgekit as jk


def test_pairing_shows_a_gain_that_two_intervals_hide():
    random = np.random.default_rng(0)
    given = random.integers(2, size=300)
    old = noisy(random, given, 0.6, 2)
    mended = np.flatnonzero(old != given)[:12]
    new = old.copy()
    new[mended] = given[mended]
    before, after = jk.agree(old, given), jk.agree(new, given)
    found = jk.compare(before, after)
    assert after.kappa.low < before.kappa.high and found.kappa.difference.low > 0
    assert (found.kappa.first, found.kappa.second) == (before.kappa, after.kappa)
    assert found.accuracy.difference.value == pytest.approx(0.04)
    assert [(c.id, c.effect) for c in found.changed] == [(str(n + 1), "better") for n in mended]
    assert "the second agrees better" in found.reading
    assert "the first agrees better" in jk.compare(after, before).reading


def test_equal_judges_on_few_cases_may_yet_differ():
    report = jk.agree(list("ab") * 10, list("ab") * 10)
    difference = jk.compare(report, report).accuracy.difference
    assert difference.value == 0 and difference.low < -0.05 and difference.high > 0.05


def test_only_cases_that_both_judged_are_compared():
    given = dict(zip("uvwxyz", "aabbab", strict=True))
    first = jk.agree(dict(zip("uvwxy", "aabab", strict=True)), given)
    second = jk.agree({"z": "b", "y": None, "x": "B", "w": "a", "v": "a"}, given)
    found = jk.compare(first, second)
    assert (found.n, found.judged, found.errors) == (4, 3, 1)
    assert found.left_out_ids["judged only by the first"] == ["u"]
    assert [(c.id, c.effect) for c in found.changed] == [("w", "worse"), ("x", "better")]


def test_reports_on_other_labels_are_refused():
    with pytest.raises(jk.JudgekitError, match="differ in case 2"):
        jk.compare(jk.agree(["a", "b"], ["a", "b"]), jk.agree(["a", "b"], ["a", "a"]))


def test_groups_and_the_source_count_from_either_report():
    given = ["pass", "fail"] * 50
    plain = jk.agree(["pass"] * 20 + given[20:], given)
    grouped = jk.agree(given, given, [n // 10 for n in range(100)], label_source="model")
    one, other = jk.compare(plain, grouped), jk.compare(grouped, plain)
    assert one.accuracy.difference.low == pytest.approx(-other.accuracy.difference.high, abs=0.02)
    assert one.label_source == other.label_source == "mixed"
