"""An assertion for tests. It needs no pytest, but hides its own frame from pytest's report."""

from collections.abc import Collection
from typing import Any

from judgekit._errors import InputError, JudgekitError, unknown_name
from judgekit.judging.base import BaseJudge
from judgekit.results.verdict import Verdict
from judgekit.views.verdict_text import verdict_text

__all__ = ["assert_verdict"]


def assert_verdict(
    judge: BaseJudge, case: Any, label: str | Collection[str] | None = None
) -> Verdict:
    """Assert that the case gets `label`, or one of several; by default, the rubric's best.

    The AssertionError shows each criterion with its evidence. If the judge gives no label, it is a
    JudgekitError instead, which an `xfail(raises=AssertionError)` does not hide.
    """
    __tracebackhide__ = True
    scores = {name: own.score for name, own in judge.rubric.labels.items()}
    best = [name for name, score in scores.items() if score == max(scores.values())]
    wanted = best if label is None else [label] if isinstance(label, str) else list(label)
    for name in wanted:
        if name not in scores:
            raise InputError(unknown_name("label", name, scores))
    verdict = judge(case)
    if verdict.label is None:
        raise JudgekitError(f"{judge.rubric.name} gave no label. {verdict_text(verdict)}")
    if verdict.label not in wanted:
        expected = " or ".join(wanted)
        raise AssertionError(
            f"{judge.rubric.name}: expected {expected}, got {verdict_text(verdict)}"
        )
    return verdict
