"""Each label's probability, from the log-probabilities of the tokens with which it was written."""

import json
import math
import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from judgekit.prompts.questions import Answer
from judgekit.rubric.criterion import Criterion

Tokens = Sequence[Mapping[str, Any]]  # as Chat Completions gives them
_LABEL = re.compile(rb'"label"\s*:\s*"')
_DOUBTS = (LookupError, TypeError, ValueError, ArithmeticError)
Written = Mapping[int, tuple[str, Collection[str]]]  # by position: a label, and all possible ones


def with_probabilities(
    answers: dict[str, Answer], tokens: Tokens, criteria: Mapping[str, Criterion]
) -> dict[str, Answer]:
    """Add each label's probability to the answers, unless the tokens leave any doubt."""
    try:
        text, places = b"".join(map(_bytes, tokens)), dict.fromkeys(answers, 0)
        for name in answers if len(criteria) > 1 else ():
            key = rb"%b\s*:\s*\{" % re.escape(json.dumps(name, ensure_ascii=False).encode())
            before, _ = re.split(key, text, maxsplit=1)
            places[name] = len(_LABEL.findall(before))
    except _DOUBTS:
        return answers
    written = {places[name]: (a.label, criteria[name].labels) for name, a in answers.items()}
    if not (found := chances_in_order(tokens, len(criteria), written)):
        return answers
    return {
        n: replace(a, probabilities=found[places[n]], from_logprobs=True)
        for n, a in answers.items()
    }


def chances_in_order(tokens: Tokens, count: int, written: Written) -> dict[int, dict[str, float]]:
    """Return the probabilities of some of a reply's `count` labels; of none if one is in doubt."""
    try:
        pieces = [_bytes(token) for token in tokens]
        text, ends = b"".join(pieces), list(accumulate(map(len, pieces)))
        starts = [found.end() for found in _LABEL.finditer(text)]
        if len(starts) != count:  # a draft or a quote has labels too
            return {}
        return {n: _chances(tokens, text, ends, starts[n], *label) for n, label in written.items()}
    except _DOUBTS:
        return {}


def _bytes(token: Mapping[str, Any]) -> bytes:
    return bytes(token["bytes"]) if token.get("bytes") else str(token["token"]).encode()


def _chances(
    tokens: Tokens, text: bytes, ends: list[int], start: int, given: str, labels: Collection[str]
) -> dict[str, float]:
    spelled = {
        label: json.dumps(label, ensure_ascii=False).encode()[1:].lower() for label in labels
    }
    mass, reach = dict.fromkeys(spelled, 0.0), 1.0
    for position in range(bisect_right(ends, start), len(tokens)):
        token, end = tokens[position], ends[position]
        before = text[: end - len(piece := _bytes(token))]
        for other in token["top_logprobs"]:
            written = before + _bytes(other)
            if _bytes(other) != piece and written.startswith(text[:start]) and written[start:]:
                fitting = _fitting(written[start:], spelled)
                for label in fitting:
                    mass[label] += reach * math.exp(other["logprob"]) / len(fitting)
        reach *= math.exp(token["logprob"])
        if len(fitting := _fitting(text[start:end], spelled)) < 2:
            if list(fitting) != [given] or not token["top_logprobs"]:
                break
            mass[given] += reach
            return {label: own / sum(mass.values()) for label, own in mass.items()}
    raise LookupError("the tokens do not spell the label, or have no alternatives")


def _fitting(written: bytes, spelled: Mapping[str, bytes]) -> Collection[str]:
    """The labels that this text may be the start of."""
    written = written.lower()
    return [label for label, own in spelled.items() if own[: len(written)] == written[: len(own)]]
