"""What code reads out of a case: the answer, repeats, views and signals."""

from judgekit.facts import repeats, signals, views  # importing fills the tables

__all__ = ["repeats", "signals", "views"]
