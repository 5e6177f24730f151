"""Verdicts and the other plain results."""
