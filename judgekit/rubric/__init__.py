"""Rubrics: their format, their outcome rules, and what code finds out for them."""
