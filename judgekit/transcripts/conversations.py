"""Gather rows that are single messages into conversations."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from judgekit._errors import InputError
from judgekit.transcripts.formats.documents import USER_FIELDS

_KEY = re.compile(r"(?:conv\w*|session|thread|chat|trace|case|dialog(?:ue)?)[\s_-]?id", re.I)


@dataclass
class Conversations:
    messages: list[Mapping[str, Any]] = field(default_factory=list)
    gaps: dict[int, str] = field(default_factory=dict)  # why a row before this position is lost

    def mark_gap(self, cause: str) -> None:
        self.gaps[len(self.messages)] = cause

    def rows(self) -> Iterator[tuple[dict[str, Any], InputError | None]]:
        """Each as a case, and its fault if a lost row may have been one of its messages."""
        key = self._key()
        found: dict[Any, list[int]] = {}
        for position, message in enumerate(self.messages):
            id = message.get(key) if key else None
            id = id if isinstance(id, int | float | None) else str(id)
            found.setdefault(id, []).append(position)
        for id, positions in found.items():
            own = [self.messages[position] for position in positions]
            row, fault = {"id": id, "messages": own}, None
            for name in USER_FIELDS:
                given = [message[name] for message in own if message.get(name) is not None]
                if given and all(value == given[0] for value in given):
                    row[name] = given[0]
                elif given:
                    row["metadata"] = {**row.get("metadata", {}), f"{name} by message": given}
            for position in positions:
                if cause := self.gaps.get(position) or self.gaps.get(position + 1):
                    fault = InputError(f"it may lack a message ({cause})")
            yield row, fault

    def _key(self) -> str | None:
        """The field that says to which conversation a message belongs."""
        keys = (
            [key for key in self.messages[0] if _KEY.fullmatch(str(key))] if self.messages else []
        )
        ids = [row["id"] for row in self.messages if isinstance(row.get("id"), str | int)]
        return keys[0] if keys else "id" if len(set(ids)) < len(ids) == len(self.messages) else None
