"""Each label's probability, from the log-probabilities of the tokens with which it was written."""

import json
import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from judgekit.prompts.questions import Answer
from judgekit.rubric.criterion import Criterion

Tokens = Sequence[Mapping[str, Any]]  # as Chat Completions gives them
_LABEL = re.compile(rb'"label"\s*:\s*"')


def with_probabilities(
    answers: dict[str, Answer], tokens: Tokens, criteria: Mapping[str, Criterion]
) -> dict[str, Answer]:
    """Add each label's probability to the answers, unless the tokens leave any doubt."""
    try:
        found = {name: _chances(name, a.label, tokens, criteria) for name, a in answers.items()}
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return answers
    return {n: replace(a, probabilities=found[n], from_logprobs=True) for n, a in answers.items()}


def _bytes(token: Mapping[str, Any]) -> bytes:
    return bytes(token["bytes"]) if token.get("bytes") else str(token["token"]).encode()


def _chances(
    name: str, given: str, tokens: Tokens, criteria: Mapping[str, Criterion]
) -> dict[str, float]:
    pieces = [_bytes(token) for token in tokens]
    text = b"".join(pieces)
    if len(_LABEL.findall(text)) != len(criteria):
        raise LookupError("a draft or a quote has labels too")
    key = rb"%b\s*:\s*\{" % re.escape(json.dumps(name, ensure_ascii=False).encode())
    after = [found.end() for found in re.finditer(key, text)] if len(criteria) > 1 else [0]
    start = [found.end() for found in _LABEL.finditer(text, after[0])][0]  # noqa: RUF015
    spelled = {
        label: json.dumps(label, ensure_ascii=False).encode()[1:].lower()
        for label in criteria[name].labels
    }
    mass, reach = dict.fromkeys(spelled, 0.0), 1.0
    for token, piece, end in zip(tokens, pieces, accumulate(map(len, pieces)), strict=True):
        if end <= start:
            continue
        before = text[: end - len(piece)]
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
