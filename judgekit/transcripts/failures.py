"""Guess from a tool's result whether the call failed. Few formats have a flag for that."""

import re
from typing import Any

from judgekit.transcripts.message import Message, ToolCall, leaves, parse_json

_ERROR_STATUSES = ("error", "forbidden", "denied", "failed")
# What an API says about a response, as opposed to the data in it.
_ENVELOPE_KEY = re.compile(
    r"(?:err|http|status|retry)\w*|\w*(?:message|reason)|(?:request|trace|correlation)_?id"
    r"|code|msg|details?|description|hint|type|title|instance|timestamp|headers|body|ok|success",
    re.IGNORECASE,
)
_LONGEST_NOTICE = 240  # a longer text is a document, unless its opening leaves no doubt

_OPENING = re.compile(
    r"[\s<\[(]*(?:(?:tool[ _])?\w*(?:error|exception)\s*(?:[:(\]>]|- |$)|traceback \()",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"[\s\[]*(?:error (?:[45]\d\d\b|from |while |\w+ing [^:.]+:)|errno\b|failed:"
    r"|(?:failed to|unable to|could not|couldn't|cannot) [^?]*$|no such "
    r"|(?:permission|access) denied"
    r"|unknown \w+\s*[:'\"]|HTTP\S* [45]\d\d\b|[45]\d\d (?-i:[A-Z][a-z]+(?: [A-Z]|:|$))"
    r"|(?:\S+ ){0,4}(?:not found|does not exist)(?:[.:!]| in |$))",
    re.IGNORECASE,
)


def reports_failure(result: Message, call: ToolCall) -> bool:
    value = parse_json(result.content)
    if isinstance(value, dict):
        return _is_error_record(value, call)
    if not isinstance(value, str):
        return False
    brief = len(value) <= _LONGEST_NOTICE
    return bool(_OPENING.match(value.strip()) or (brief and _NOTICE.match(value.strip())))


def _is_error_record(record: dict[str, Any], call: ToolCall) -> bool:
    """Beside other data, a status or a list of errors describes the thing that was looked up."""
    error, status = record.get("error"), record.get("status_code", record.get("status"))
    if (
        record.get("is_error")
        or record.get("isError")
        or (error and type(error) not in (int, float))
    ):
        return True
    if record.get("ok") is False or record.get("success") is False:
        return True
    data = [
        value
        for key, value in record.items()
        if not _ENVELOPE_KEY.fullmatch(key) and value not in (None, "", [], {})
    ]
    if str(status).lower() in ("not_found", "not found"):  # it may repeat what was asked for
        asked = [value for _, value in leaves(call.arguments)]
        return all(value in asked for value in data)
    if str(status).lower() == "error" and record.get("message"):
        return True
    return not data and (
        any(record.get(key) for key in ("error", "errors", "error_code", "errorCode"))
        or (isinstance(status, int) and 400 <= status < 600)
        or str(status).lower() in _ERROR_STATUSES
    )
