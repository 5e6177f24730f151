"""What the user states about a sheet's columns, and what their names suggest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.files.text import check_encoding

IDS = ("id", "case_id", "item_id", "item", "case", "example_id", "sample_id", "run_id", "task_id")
_RATERS = ("rater", "annotator", "labeller", "labeler", "reviewer", "worker", "coder", "grader")
RATER_COLUMNS = tuple(f"{name}{end}" for name in _RATERS for end in ("", "_id", "_name"))
LABEL_NAMES = ("label", "rating", "annotation", "choice", "grade", "human", "human_label")
NOTE_NAMES = ("note", "notes", "comment", "comments")
_ADJUDICATED = re.compile(r"(?:adjudicated|final|gold|consensus|majority|resolved)(?:_label)?")
_RATER_LIKE = re.compile(rf"(?:{'|'.join(_RATERS + LABEL_NAMES)})_?\(?\w?\d*\)?")
_MODEL_LIKE = re.compile(
    r"(?:^|[_:/])(?:judge|model|llm|ai|auto|pred\w*|(?:chat)?gpt|o[1-9]|claude|sonnet|opus|haiku"
    r"|gemini|gemma|llama|mi[sx]tral|qwen|deepseek|grok|openai|anthropic)(?![a-z])"
)
_FIRST_NAMES = re.compile(r"(?i:claude|gemma|predrag)|\bAi\b")  # those that _MODEL_LIKE matches
_EMAIL_DOMAIN = re.compile(r"@[\w.-]+\.[a-zA-Z]+$")
_NEVER_LABELS = re.compile(
    r"(?:^|_)(?:notes?|comments?|remarks?|reasons?|rationale|feedback|explanation|why|id|time|seconds"
    r"|confidence|difficulty)(?![a-z])|^(?:question|answer|reference|context|expected|messages"
    r"|transcript|group|set|split|known_flake|label_source|column_\d+|unnamed:.*)$"
)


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

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        given: Any = () if self.human is None else self.human
        object.__setattr__(self, "human", [given] if isinstance(given, str) else [*map(str, given)])
        for name in (self.id, self.adjudicated):
            if not isinstance(name, str | None):
                raise InputError(f"a column's name must be text, not {type(name).__name__}")

    @property
    def expected(self) -> list[str]:
        """The names by which the header row is recognised."""
        named = filter(None, (self.id, self.adjudicated, self.rater, self.group))
        return [*named, *self.human, *IDS, *RATER_COLUMNS, *LABEL_NAMES]


def _words(name: str) -> str:
    """Return `llm_judge` for `LLMJudge`, and `label_llm` for `Label (LLM)`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[()\[\].]", " ", name)
    return plain_name(spaced)


def holds_no_labels(name: str) -> bool:
    """Whether a column is named like notes, ids or the case itself."""
    return bool(_NEVER_LABELS.search(_words(name)))


def is_adjudicated(name: str) -> bool:
    return bool(_ADJUDICATED.fullmatch(plain_name(name)))


def looks_like_model(name: str) -> bool:
    name = _EMAIL_DOMAIN.sub("", name)
    return bool(_MODEL_LIKE.search(plain_name(name)) or _MODEL_LIKE.search(_words(name)))


def may_be_person(name: str) -> bool:
    """Whether a name that looks like a model's is also a person's: `Gemma`, but not `gemma-2`."""
    rest = _FIRST_NAMES.sub("", name)
    not_surnames = (*LABEL_NAMES, "score", "verdict", "code", "instant", "instruct", "chat", "it")
    words = re.findall(r"[^\W_]+", rest.lower())
    surnames = (word.isalpha() and word not in not_surnames for word in words)
    return not looks_like_model(rest) and bool(_EMAIL_DOMAIN.search(name) or all(surnames))


def is_generic_rater(name: str) -> bool:
    """Whether a column has a name such as `rater2`, `human` or `label`."""
    return bool(_RATER_LIKE.fullmatch(plain_name(name)))


def has_rater_prefix(name: str) -> bool:
    """Whether a column has a name such as `annotator1` or `rater_jo`."""
    return plain_name(name).startswith((*_RATERS, "human"))


def looks_like_id(name: str) -> bool:
    return _words(name).endswith("_id")
