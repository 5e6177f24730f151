"""Pacing and retries. This layer sees requests, never a Judge."""
