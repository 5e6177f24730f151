"""Embedded models. They run in this process, score each label, and generate nothing."""

import os
import threading
from typing import Any

from judgekit.models.local.weights import Classifier, architecture_of, converted
from judgekit.models.protocol import Call, Classified, Classify, Failure, ModelInfo
from judgekit.results.verdict import Usage

_WINDOW = 2048  # the longest input that Flan-T5 was tuned on

_lock = threading.Lock()
_loaded: dict[tuple[str, int], Classifier] = {}


def load(name: str) -> Classifier:
    """One copy of a model serves all the judges in a process."""
    with _lock:
        key = name, os.getpid()
        if key not in _loaded:
            folder = converted(name)
            _loaded[key] = architecture_of(folder).Classifier(folder)
        return _loaded[key]


class LocalModel:
    """Holds only the model's name, so that a judge can be pickled and loads nothing until used."""

    def __init__(self, model: str) -> None:
        self._model = model
        self.info = ModelInfo(f"local:{model}", (Classify,), _WINDOW, billed=False, needs_fit=True)

    @property
    def endpoint(self) -> str:
        return f"local {load(self._model).version}"

    def prepare(self) -> None:
        load(self._model)

    def cost(self, usage: Usage) -> float:
        return 0.0

    def texts(self, request: Classify) -> dict[str, str]:
        titles = {load(self._model).prompt_for(choice): choice.title for choice in request.inputs}
        return {f"{n}, {title}": prompt for n, (prompt, title) in enumerate(titles.items(), 1)}

    def encode(self, request: Classify) -> Call[Classified] | Failure:
        return load(self._model).encode(request, self.info)

    async def send(self, body: dict[str, Any]) -> str:
        return await load(self._model).send(body)
