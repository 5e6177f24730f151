"""Verdicts with findings that a test chooses, placed at the case's real items."""

from support import says, step, user, write_lines

import judgekit as jk
from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.items import items_of
from judgekit.results.verdict import Finding


def run_of(steps):
    """A run whose steps are the messages 1, 3, 5 and so on."""
    work = (step("search", {"page": n}, f"Page {n} has no fares.") for n in range(steps - 1))
    return [user("Book the cheapest flight."), *(m for one in work for m in one), says("Booked.")]


def judged(case, rubric, chosen, **fields):
    """`chosen` has the fields of some findings, by their position. The other items pass."""
    rubric = jk.Rubric.load(rubric)
    ((name, criterion),) = rubric.criteria.items()
    best, findings = max(criterion.labels, key=criterion.score), []
    for n, item in enumerate(items_of(CaseFacts(jk.Case(**case), {}), criterion.each)):
        own = {"label": best, "explanation": f"Reason {n}."} | chosen.get(n, {})
        own |= {"score": criterion.score(own["label"]), "passed": own["label"] == best}
        findings.append(
            Finding(kind=item.kind, key=item.key, span=item.span, text=item.text, **own)
        )
    worst = min(findings, key=lambda finding: finding.score)
    result = worst.model_dump(include={"label", "score", "passed", "explanation", "evidence"})
    result |= {"by": "model", "findings": findings}
    result["decided_by"] = None if worst.passed else worst.key
    label = list(rubric.labels)[worst.score == 0]
    made = {"rubric": rubric.name, "rubric_hash": "0", "model": "m", "judgekit": jk.__version__}
    outcome = {"status": "ok", "label": label, "score": rubric.labels[label].score}
    outcome |= {"explanation": worst.explanation, "criteria": {name: result}}
    return jk.Verdict(id=case["id"], provenance=made, **outcome | fields)


def store(case, verdict):
    write_lines("cases.jsonl", [case])
    write_lines("verdicts.jsonl", [verdict.to_dict()])
