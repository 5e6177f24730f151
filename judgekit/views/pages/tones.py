"""Each label's tone, which gives it a colour and a sign: good, middling, bad or plain."""

from collections.abc import Mapping, Sequence

from judgekit.rubric.criterion import Criterion
from judgekit.rubric.rubric import Rubric, compares_pairs
from judgekit.views.pages.run import JudgedRun


def _tones(scores: Mapping[str, float], ends: Sequence[float] = ()) -> dict[str, str]:
    known = [*scores.values(), *ends]
    named = {min(known): "bad", max(known): "good"} if len(set(known)) > 1 else {}
    return {
        label: named.get(score, "middling" if named else "plain") for label, score in scores.items()
    }


def rubric_tones(rubric: Rubric) -> dict[str, str]:
    if compares_pairs(rubric):  # neither candidate's win is a failure
        return dict.fromkeys(rubric.labels, "plain")
    return _tones({name: label.score for name, label in rubric.labels.items()})


def criterion_tones(criterion: Criterion) -> dict[str, str]:
    return _tones({label: criterion.score(label) for label in criterion.labels})


def label_tones(runs: Sequence[JudgedRun], rubric: Rubric | None) -> dict[str, str]:
    """Return every label's tone, in the rubric's order or else from the best score down."""
    scores = {v.label: v.score for r in runs for v in r.verdicts if v.label and v.score is not None}
    ranked = dict(sorted(scores.items(), key=lambda item: -item[1]))
    # The verdicts may not span the scale, so their lowest score need not be a bad one.
    tones = rubric_tones(rubric) if rubric else _tones(ranked, ends=(0, 1))
    for run in runs:
        given = run.report.confusion if run.report else ()
        for label in filter(None, (*given, *(entry.label for entry in run.entries.values()))):
            tones.setdefault(label, "plain")
    return tones
