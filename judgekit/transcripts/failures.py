"""Whether a tool's result reports a failure. Only Anthropic's format has a flag for that."""

import re
from typing import Any

from judgekit.transcripts.message import Message, parse_json

_ERROR_KEYS = ("error", "errors", "error_code", "errorCode", "is_error", "isError")
_ERROR_STATUSES = ("error", "not_found", "not found", "forbidden", "denied")
_BARE_KEYS = {"status", "message", "reason", "detail"}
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


def reports_failure(result: Message) -> bool:
    value = parse_json(result.content)
    if result.is_error or (isinstance(value, dict) and _is_error_record(value)):
        return True
    if not isinstance(value, str):
        return False
    brief = len(value) <= _LONGEST_NOTICE
    return bool(_OPENING.match(value.strip()) or (brief and _NOTICE.match(value.strip())))


def _is_error_record(record: dict[str, Any]) -> bool:
    status = record.get("status_code", record.get("status"))
    return (
        any(record.get(key) for key in _ERROR_KEYS)
        or record.get("ok") is False
        or record.get("success") is False
        or (isinstance(status, int) and 400 <= status < 600)
        or str(status).lower() in _ERROR_STATUSES
        # With other fields, "failed" is the state of a build or a payment that was looked up.
        or (str(status).lower() == "failed" and record.keys() <= _BARE_KEYS)
    )
