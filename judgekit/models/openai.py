"""OpenAI's Chat Completions, and servers that are compatible with it."""

import os
from typing import Any

from judgekit.models.hosted import MAX_OUTPUT_TOKENS, TIMEOUT_S, Completion, HostedModel
from judgekit.models.prompt import Prompt
from judgekit.results.verdict import Usage
from judgekit.transcripts.formats.content import read_content


class OpenAIModel(HostedModel):
    provider = "openai"
    key_variable = "OPENAI_API_KEY"

    def _new_client(self) -> Any | None:
        has_key = os.environ.get(self.key_variable, "").strip()
        return self._sdk.AsyncOpenAI(timeout=TIMEOUT_S) if has_key else None

    def _endpoint(self, client: Any) -> Any:
        return client.chat.completions

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        # No sampling settings: reasoning models reject them.
        return {
            "model": self.model,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.material},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "verdict", "strict": True, "schema": prompt.schema},
            },
            "max_completion_tokens": MAX_OUTPUT_TOKENS,
            "store": False,
        }

    def _unwrap(self, envelope: dict[str, Any]) -> Completion:
        choice, counts = envelope["choices"][0], envelope.get("usage") or {}
        message, finish = choice["message"], choice.get("finish_reason")
        usage = Usage(
            requests=1,
            input_tokens=counts.get("prompt_tokens") or 0,
            output_tokens=counts.get("completion_tokens") or 0,
        )
        fault = None
        if message.get("refusal") or finish in ("content_filter", "refusal"):
            fault = "refusal", f"the model refused: {message.get('refusal') or finish}"
        elif finish == "length":
            fault = "truncated", "the reply was cut off at the token limit"
        elif finish != "stop":
            fault = "bad_reply", f"the reply ended with finish_reason {finish!r}"
        return Completion(read_content(message.get("content"))["content"], usage, fault)
