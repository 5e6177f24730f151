"""Pacing, retries, the cache, budgets and batches. This layer sees requests, never a Judge."""
