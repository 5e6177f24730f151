"""What `probe` found, as a document."""

from collections.abc import Iterator

from judgekit.results.reports import Probes
from judgekit.views.blocks import Block, Bullets, Grid, Heading


def probe(found: Probes) -> Iterator[Block]:
    yield Heading(f"Changes that must not matter, for {found.provenance.model}")
    yield _reading(found)
    rows = [
        [
            name,
            f"{own.flips} of {own.judged}",
            f"{own.rate:.1%}",
            own.errors,
            "flagged" * own.flagged,
        ]
        for name, own in found.changes.items()
    ]
    yield Grid(["change", "flips", "rate (95% interval)", "errors", ""], rows)
    for name, own in found.changes.items():
        if own.examples:
            yield Heading(f"Examples of {name}")
            yield Bullets(
                [f"{e.id}: {e.before}, then {e.after}. {e.why[:200]}" for e in own.examples]
            )


def _reading(found: Probes) -> str:
    counts = f"Of {found.n:,} cases, {found.errors:,} errored before any change."
    if found.flagged:
        return f"The label flips too often with: {', '.join(found.flagged)}. {counts}"
    highs = [1.0 if own.rate.high is None else own.rate.high for own in found.changes.values()]
    doubt = f" These cases cannot rule out a rate of {max(highs, default=1):.0%}."
    clear = f"No change is shown to flip more than {found.tolerance:.0%} of labels."
    return f"{clear}{doubt * (max(highs, default=1) > found.tolerance)} {counts}"
