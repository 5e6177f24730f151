"""One thin module for each host. Import the one that you need: no host is a dependency."""

__all__ = ["ray"]
