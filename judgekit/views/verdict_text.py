"""A verdict in plain text, for another tool's report."""

from judgekit.results.verdict import Verdict
from judgekit.views.blocks import printable


def verdict_text(verdict: Verdict) -> str:
    """Return the outcome and its explanation, then each criterion with its evidence."""
    if verdict.error:
        lines = [f"error ({verdict.error.kind}): {verdict.error.message}"]
    else:
        lines = [f"{verdict.label or verdict.status}: {verdict.explanation}".rstrip(": ")]
    for name, result in verdict.criteria.items():
        mark = " (failed)" * (result.passed is False)
        why = "" if result.explanation == verdict.explanation else result.explanation
        lines.append(f"- {name}: {result.label}{mark}, by {result.by}. {why}".rstrip())
        lines += [f'    {q.source}[{q.index}]: "{q.quote}"' for q in result.evidence]
    return printable("\n".join([*lines, *(f"warning: {text}" for text in verdict.warnings)]))
