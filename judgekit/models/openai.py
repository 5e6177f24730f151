"""OpenAI's Chat Completions, and servers that are compatible with it."""

import os
import re
from typing import Any

from judgekit.models.hosted import MAX_OUTPUT_TOKENS, Completion, HostedModel
from judgekit.models.prompt import Prompt
from judgekit.results.verdict import Usage
from judgekit.transcripts.formats.content import read_content

_ALTERNATIVES = 5  # of each token; as many as every server that has them allows


class OpenAIModel(HostedModel):
    provider = "openai"
    key_variable = "OPENAI_API_KEY"
    client_class = "OpenAI"

    def _new_client(self, kind: Any, **options: Any) -> Any | None:
        return kind(**options) if os.environ.get(self.key_variable, "").strip() else None

    @property
    def marks_prefix(self) -> bool:
        """Earlier models cache by themselves, and other servers may reject the marks."""
        version = re.match(r"gpt-(\d\d?)(?:\.(\d+))?(?:-|$)", self.model)
        recent = version and (5, 6) <= (int(version[1]), int(version[2] or 0)) < (35, 0)
        return bool(recent) and self._settings.get("prompt_cache_options", True) is not None

    def resource(self, client: Any) -> Any:
        return client.chat.completions

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        explicit = {"mode": "explicit"}
        marked = {"type": "text", "text": prompt.instructions, "prompt_cache_breakpoint": explicit}
        # No sampling settings: reasoning models reject them.
        return {
            "model": self.model,
            "messages": [
                {
                    "role": "system",
                    "content": [marked] if self.marks_prefix else prompt.instructions,
                },
                {"role": "user", "content": prompt.material},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "verdict", "strict": True, "schema": prompt.schema},
            },
            "max_completion_tokens": MAX_OUTPUT_TOKENS,
            "store": False,
            "top_logprobs": _ALTERNATIVES if self._settings.get("logprobs") else None,
            "prompt_cache_options": {**explicit} if self.marks_prefix else None,
        }

    def _unwrap(self, envelope: dict[str, Any]) -> Completion:
        choice, counts = envelope["choices"][0], envelope.get("usage") or {}
        message, finish = choice["message"], choice.get("finish_reason")
        details = counts.get("prompt_tokens_details") or {}
        usage = Usage(
            requests=1,
            input_tokens=counts.get("prompt_tokens") or 0,
            output_tokens=counts.get("completion_tokens") or 0,
            cache_read_tokens=details.get("cached_tokens") or 0,
            cache_write_tokens=details.get("cache_write_tokens") or 0,
        )
        fault = None
        if message.get("refusal") or finish in ("content_filter", "refusal"):
            fault = "refusal", f"the model refused: {message.get('refusal') or finish}"
        elif finish == "length":
            fault = "truncated", "the reply was cut off at the token limit"
        elif finish != "stop":
            fault = "bad_reply", f"the reply ended with finish_reason {finish!r}"
        return Completion(
            read_content(message.get("content"))["content"],
            usage,
            fault,
            (choice.get("logprobs") or {}).get("content") or (),
        )
