"""What cases and items share once they are joined: confidences, and the raters' own figures."""

from collections.abc import Sequence

import numpy as np

from judgekit._errors import first_few
from judgekit.agreement.metrics import Array
from judgekit.agreement.raters import among_raters, tie_breakers
from judgekit.agreement.ratings import Ratings
from judgekit.results.agreement import Agreement, Raters
from judgekit.validation.join import JoinedLabels


def confidences(joined: JoinedLabels) -> Array:
    """Return the judge's confidences, with NaN for a gap."""
    if joined.judge.confidence.count(None) == len(joined.case):
        return np.full(len(joined.case), np.nan)
    return np.array(joined.judge.confidences(), dtype=np.float64)


def rater_figures(
    joined: JoinedLabels, ratings: Ratings, labels: Sequence[str], found: Agreement, epsilon: float
) -> tuple[Raters | None, list[str]]:
    """Return the figures of several raters, and warnings. `found` was measured on `ratings`."""
    raters = {name: column for name, column in joined.given.raters.items() if any(column)}
    (basis, references), names, among, warnings = joined.references, list(raters), None, []
    if len(raters) > 1:
        columns = list(raters.values())
        each = ratings if columns == references else joined.ratings(labels, columns)
        among = among_raters(each, names, found.scale, epsilon)
        has_gaps = each.per_case.min() < len(raters)  # without gaps, no one only broke ties
        warnings += [
            f"{names[number]} labelled mainly where the others disagree, which drags the "
            "raters' figures down; give a tie-breaker's labels as the adjudicated ones"
            for number in (tie_breakers(each) if len(raters) > 2 and has_gaps else ())
        ]
    if basis == "each rater":
        flat = [n for n, r in among.per_rater.items() if r.kappa.value is None] if among else []
        if flat and found.kappa.value is not None:
            warnings.append(f"the mean kappa lacks {first_few(flat)}, with whom it is undefined")
        if any(joined.given.final):
            warnings.append("some disputed cases have no adjudicated label, so each rater's counts")
    return among, warnings
