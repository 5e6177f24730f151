"""Labelled sets: the catalogue, its public sets, and splits."""
