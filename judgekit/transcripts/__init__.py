"""Transcripts and cases, and one reader for each input format."""
