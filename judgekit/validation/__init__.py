"""Measure a judge against labels, and fit it to them."""
