"""What code reads from any case: the final answer, items, views and signals."""

from judgekit.facts import signals, support_signals, views  # importing fills the tables

__all__ = ["signals", "support_signals", "views"]
