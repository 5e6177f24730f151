"""The exceptions that stop a run. A fault of one case is a verdict instead."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from pydantic import ValidationError


class JudgekitError(Exception):
    """Base class of the errors that stop a run, such as an invalid rubric."""


class InputError(JudgekitError, ValueError):
    """A file, set or case cannot be used."""


class RubricError(JudgekitError, ValueError):
    """A rubric or one of its parameters is faulty."""


class ModelError(JudgekitError):
    """The model cannot judge any case: no key, an unknown name, no quota left."""


class CacheError(JudgekitError):
    """The file of cached replies cannot be read or written."""


class GateError(JudgekitError, AssertionError):
    """A report does not meet what was required of it."""


class BatchPending(JudgekitError):
    """A batch has not ended yet. The same call collects its verdicts later."""


class UnprovenWarning(UserWarning):
    """The embedded model has not been shown to beat chance on a rubric."""


def first_few(names: Iterable[str], most: int = 5) -> str:
    """List the first few names, with an ellipsis if there are more."""
    first = list(islice(names, most + 1))
    return ", ".join(first[:most] + ["..."] * (len(first) > most))


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not among `known`, with the nearest match or else all of them."""
    choices = list(known)
    if close := get_close_matches(str(name), choices, n=1, cutoff=0.75):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    return f"unknown {kind} {name!r}; known: {', '.join(choices) or 'none'}"


def describe(error: ValidationError) -> str:
    """Turn pydantic's report into `key: cause` on one line."""
    causes = []
    for detail in error.errors()[:3]:
        key = ".".join(str(part) for part in detail["loc"])
        cause = detail["msg"].removeprefix("Value error, ")
        causes.append(f"{key}: {cause}" if key else cause)
    return "; ".join(causes)
