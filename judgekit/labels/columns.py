"""What the user says of a sheet's columns, and what their names say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import plain_name

IDS = ("id", "case_id", "item_id", "item", "case", "example_id", "sample_id", "run_id", "task_id")
_RATERS = ("rater", "annotator", "labeller", "labeler", "reviewer", "worker", "coder", "grader")
WHO = tuple(f"{name}{end}" for name in _RATERS for end in ("", "_id", "_name"))
LABEL_NAMES = ("label", "rating", "annotation", "choice", "grade", "human", "human_label")
NOTE_NAMES = ("note", "notes", "comment", "comments")
_ADJUDICATED = re.compile(r"(?:adjudicated|final|gold|consensus|majority|resolved)(?:_label)?")
_RATER_LIKE = re.compile(rf"(?:{'|'.join(_RATERS + LABEL_NAMES)})_?\(?\w?\d*\)?")
_MODEL_LIKE = re.compile(
    r"(?:^|[_:/])(?:judge|model|llm|ai|auto|pred\w*|(?:chat)?gpt|o[1-9]|claude|sonnet|opus|haiku"
    r"|gemini|gemma|llama|mi[sx]tral|qwen|deepseek|grok|openai|anthropic)(?![a-z])"
)
_NEVER = re.compile(
    r"(?:^|_)(?:notes?|comments?|remarks?|reasons?|rationale|feedback|explanation|why|id|time|seconds"
    r"|confidence|difficulty)(?![a-z])|^(?:question|answer|reference|context|expected|messages"
    r"|transcript|group|set|split|known_flake|label_source|column_\d+|unnamed:.*)$"
)


@dataclass(frozen=True)
class Columns:
    """What the user said of a sheet. `rater` is the column of names in one row a rating."""

    id: str | None = None
    human: Sequence[str] = ()
    adjudicated: str | None = None
    rater: str | None = None
    group: str | None = None
    source: str | None = None
    judges: Sequence[str] = ()  # never raters
    aliases: Mapping[str, str] = field(default_factory=dict)  # the raters' words for the labels

    def __post_init__(self) -> None:
        given: Any = () if self.human is None else self.human
        object.__setattr__(self, "human", [given] if isinstance(given, str) else [*map(str, given)])
        for name in (self.id, self.adjudicated):
            if not isinstance(name, str | None):
                raise InputError(f"a column's name must be text, not {type(name).__name__}")

    @property
    def expected(self) -> list[str]:
        """Names by which to know the header."""
        named = filter(None, (self.id, self.adjudicated, self.rater, self.group))
        return [*named, *self.human, *IDS, *WHO, *LABEL_NAMES]


def _words(name: str) -> str:
    """`LLMJudge` and `Label (LLM)` as `llm_judge` and `label_llm`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[()\[\].]", " ", name)
    return plain_name(spaced)


def holds_no_labels(name: str) -> bool:
    """Whether a column is named like notes, ids or the case itself."""
    return bool(_NEVER.search(_words(name)))


def is_adjudicated(name: str) -> bool:
    return bool(_ADJUDICATED.fullmatch(plain_name(name)))


def like_a_models(name: str) -> bool:
    return bool(_MODEL_LIKE.search(plain_name(name)) or _MODEL_LIKE.search(_words(name)))


def like_a_raters(name: str) -> bool:
    return bool(_RATER_LIKE.fullmatch(plain_name(name)))


def names_a_rater(name: str) -> bool:
    """As `annotator1` and `rater_jo` do."""
    return plain_name(name).startswith((*_RATERS, "human"))


def like_an_ids(name: str) -> bool:
    return _words(name).endswith("_id")
