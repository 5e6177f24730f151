"""What each HTTP fault of a provider means."""

import json
import re
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from time import time
from typing import Protocol

from judgekit._errors import ModelError
from judgekit.models.protocol import Failure

_NO_MONEY = re.compile(
    r"insufficient_quota|credit.balance|spend.limit|usage.limit|billing_error", re.IGNORECASE
)
_FILTER_CODE = re.compile(r'"\w*(?:content_?(?:filter|policy)|moderation|flagged_input)\w*"', re.I)
_DISABLED = re.compile(
    r"\b(?:account|key|organi[sz]ation|project|workspace)\b[^.]{0,40}?\b(?:is|was|been) (?:\w+ly )?"
    r"(?:disabled|suspended|deactivated|banned|revoked|terminated)"
    r"|\b(?:account|key) (?:is|was|has been) (?:flagged|blocked)",
    re.IGNORECASE,
)
_FILTERED = re.compile(
    r"content.(?:filter|policy)|\bby (?:\w+ ){0,2}moderation"
    r"|\b(?:input|prompt|content|message|text|request|output)s?\b[^.]{0,40}?\b(?:flagged|filtered)",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long"
    r"|request.too.large",
    re.IGNORECASE,
)
_NO_MODEL = re.compile(
    r"model_not_found|(?:invalid|unknown) model|model .{0,80}not (?:found|exist)"
)


class Keyed(Protocol):
    name: str
    key_variable: str


def classify_http_error(
    model: Keyed, status: int, body: str, headers: Mapping[str, str]
) -> Failure:
    """Return the failure of one request, or raise ModelError if every request would fail."""
    cause = f"HTTP {status}: {message_in(body)}"
    disabled = status in (400, 403) and _DISABLED.search(cause)
    if status in (400, 403) and (
        _FILTER_CODE.search(body) or (_FILTERED.search(cause) and not disabled)
    ):
        return Failure("refusal", cause)
    if status in (401, 403) or disabled:
        raise ModelError(f"{model.name} refused the key ({cause}); check {model.key_variable}")
    if status == 402 or (status in (400, 429) and _NO_MONEY.search(body)):
        raise ModelError(f"{model.name} has no quota left ({cause}); add credit or raise the limit")
    if status == 404 or (status == 400 and _NO_MODEL.search(body.lower())):
        raise ModelError(f"{model.name} was not found ({cause}); check the name and base URL")
    if status == 413 or _TOO_LONG.search(body):
        return Failure("too_long", cause)
    kind = {408: "timeout", 429: "rate_limit"}.get(status, "provider")
    transient = status in (408, 409, 429) or status >= 500
    return Failure(
        kind,
        cause,
        transient=transient,
        retry_after=_retry_after(headers),
        overloaded=status in (429, 529),
    )


def message_in(body: str) -> str:
    try:
        error = json.loads(body)["error"]
        body = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    return " ".join(body.split())[:300] or "no body"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    value = headers.get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time())
    except (ValueError, OverflowError):
        return None
