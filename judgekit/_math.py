"""Arithmetic that both the rubric and the embedded model need."""

import math
from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key")


def softmax(logits: Mapping[Key, float]) -> dict[Key, float]:
    top = max(logits.values())
    odds = {label: math.exp(logit - top) for label, logit in logits.items()}
    return {label: value / sum(odds.values()) for label, value in odds.items()}
