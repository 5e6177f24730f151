"""What the user states about a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from judgekit._errors import InputError
from judgekit.files.text import check_encoding
from judgekit.labels.headings import IDS, LABEL_NAMES, RATER_NAMES

NO_ITEMS = "none"


@dataclass(frozen=True)
class Columns:
    """What the user stated about a sheet. Whatever is left out is guessed."""

    id: str | None = None
    human: Sequence[str] = ()
    adjudicated: str | None = None
    rater: str | None = None  # the column of raters' names, in a long sheet
    group: str | None = None
    source: str | None = None  # not a column, but the source of all the labels
    judges: Sequence[str] = ()  # never raters
    aliases: Mapping[str, str] = field(default_factory=dict)  # the raters' words for the labels
    encoding: str | None = None
    any_rubric: bool = False
    any_transcript: bool = False
    item: str | None = None  # a column of keys or positions, `START,END`, or NO_ITEMS

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        given: Any = () if self.human is None else self.human
        object.__setattr__(self, "human", [given] if isinstance(given, str) else [*map(str, given)])
        for name in (self.id, self.adjudicated, self.item):
            if not isinstance(name, str | None):
                raise InputError(f"a column's name must be text, not {type(name).__name__}")

    @property
    def expected(self) -> list[str]:
        """The names by which the header row is recognised."""
        named = filter(None, (self.id, self.adjudicated, self.rater, self.group))
        return [*named, *self.human, *IDS, *RATER_NAMES, *LABEL_NAMES]
