"""Anthropic's Messages API."""

from typing import Any

from judgekit.models.hosted import MAX_OUTPUT_TOKENS, Completion, HostedModel
from judgekit.models.prompt import Prompt
from judgekit.results.verdict import Usage

# `input_tokens` alone leaves out what the prompt cache read and wrote.
_INPUT_COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


class AnthropicModel(HostedModel):
    provider = "anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    client_class = "Anthropic"

    def _new_client(self, kind: Any, **options: Any) -> Any | None:
        client = kind(**options)
        return client if client.api_key or client.auth_token or client.credentials else None

    def resource(self, client: Any) -> Any:
        return client.messages

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "model": self.model,
            "system": [
                {
                    "type": "text",
                    "text": prompt.instructions,
                    "cache_control": {"type": "ephemeral"},
                }
            ],
            "messages": [{"role": "user", "content": prompt.material}],
            "output_config": {"format": {"type": "json_schema", "schema": prompt.schema}},
            "max_tokens": MAX_OUTPUT_TOKENS,
        }

    def _unwrap(self, envelope: dict[str, Any]) -> Completion:
        stop, counts = envelope["stop_reason"], envelope.get("usage") or {}
        text = "".join(block["text"] for block in envelope["content"] if block["type"] == "text")
        usage = Usage(
            requests=1,
            input_tokens=sum(counts.get(name) or 0 for name in _INPUT_COUNTS),
            output_tokens=counts.get("output_tokens") or 0,
            cache_read_tokens=counts.get("cache_read_input_tokens") or 0,
            cache_write_tokens=counts.get("cache_creation_input_tokens") or 0,
        )
        fault = None
        if stop == "refusal":
            category = (envelope.get("stop_details") or {}).get("category")
            fault = "refusal", f"the model refused: {category or text[:200] or 'no reason given'}"
        elif stop in ("max_tokens", "model_context_window_exceeded"):
            fault = "truncated", f"the reply was cut off ({stop})"
        elif stop != "end_turn":
            fault = "bad_reply", f"the reply ended with stop_reason {stop!r}"
        return Completion(text, usage, fault)
