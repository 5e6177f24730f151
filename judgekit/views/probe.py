"""Lay out the result of `probe` as blocks."""

from collections.abc import Iterator

from judgekit.results.reports import Probes
from judgekit.views.blocks import Block, Bullets, Grid, Heading


def probe(found: Probes) -> Iterator[Block]:
    yield Heading(f"Changes that must not matter, for {found.provenance.model}")
    yield _reading(found)
    rows = [
        [
            name,
            f"{flips.flips} of {flips.judged}",
            f"{flips.rate:.1%}",
            flips.errors,
            "flagged" * flips.flagged,
        ]
        for name, flips in found.changes.items()
    ]
    yield Grid(["change", "flips", "rate (95% interval)", "errors", ""], rows)
    for name, flips in found.changes.items():
        if flips.examples:
            yield Heading(f"Examples of {name}")
            yield Bullets(
                [f"{e.id}: {e.before}, then {e.after}. {e.why[:200]}" for e in flips.examples]
            )


def _reading(found: Probes) -> str:
    counts = f"Of {found.n:,} cases, {found.errors:,} errored before any change."
    if found.flagged:
        return f"The label flips too often with: {', '.join(found.flagged)}. {counts}"
    highs = [
        1.0 if flips.rate.high is None else flips.rate.high for flips in found.changes.values()
    ]
    doubt = f" These cases cannot rule out a rate of {max(highs, default=1):.0%}."
    clear = f"No change is shown to flip more than {found.tolerance:.0%} of labels."
    return f"{clear}{doubt * (max(highs, default=1) > found.tolerance)} {counts}"
