"""The hosted endpoints, by the prefix that names each in `PREFIX:MODEL`."""

from typing import Literal, NamedTuple


class Endpoint(NamedTuple):
    """Without a `base_url`, the protocol's SDK uses its own address and its own credentials."""

    protocol: Literal["openai", "anthropic"]
    key_variable: str
    url_variable: str
    base_url: str = ""


ENDPOINTS = {
    "openai": Endpoint("openai", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
    "anthropic": Endpoint("anthropic", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
}


def endpoint_of(model: str | None) -> Endpoint | None:
    return ENDPOINTS.get(str(model).partition(":")[0])
