"""Judges: plan, ask, decide."""
