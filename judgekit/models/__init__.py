"""The back ends. Each imports its SDK or runtime only when it is used."""

from collections.abc import Mapping
from typing import Any

from judgekit._errors import ModelError
from judgekit.models.anthropic import AnthropicModel
from judgekit.models.local import LocalModel
from judgekit.models.openai import OpenAIModel
from judgekit.models.protocol import Model

EMBEDDED = "local:google/flan-t5-large"
_HOSTED = {"openai": OpenAIModel, "anthropic": AnthropicModel}


def is_hosted(spec: str | None) -> bool:
    return str(spec).partition(":")[0] in _HOSTED


def open_model(spec: str | None, client: Any, settings: Mapping[str, Any]) -> Model:
    provider, _, name = (EMBEDDED if spec is None else str(spec)).partition(":")
    if provider in _HOSTED and name:
        return _HOSTED[provider](name, client, settings)
    if provider != "local" or not name:
        raise ModelError(
            f"unknown model {spec!r}; write openai:NAME, anthropic:NAME, local:HUB_ID_OR_FOLDER "
            "or recorded:NAME"
        )
    return LocalModel(name)
