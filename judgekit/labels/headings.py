"""What a column's heading says about its cells."""

import re
from collections.abc import Collection
from enum import Enum, auto
from functools import cache
from typing import Any

from judgekit.files.row import plain_name

IDS = ("id", "case_id", "item_id", "item", "case", "example_id", "sample_id", "run_id", "task_id")
_RATERS = (
    *("rater", "annotator", "labeller", "labeler", "reviewer", "worker", "coder", "grader"),
    *("evaluator", "assessor", "person"),
)
RATER_NAMES = (
    *(f"{name}{end}" for name in _RATERS for end in ("", "_id", "_name", "_email")),
    *(f"{verb}_by" for verb in ("labelled", "labeled", "annotated", "rated", "graded")),
)
RATER_KINDS = tuple(f"{name}_{end}" for name in _RATERS for end in ("kind", "type", "source"))
LABEL_NAMES = ("label", "rating", "annotation", "choice", "grade", "human", "human_label")
NOTE_NAMES = ("note", "notes", "comment", "comments")
_ROLES = {*_RATERS, "human", "expert", "crowd"}
_LABELS = {*LABEL_NAMES, "score", "verdict", "vote", "truth", "judgement", "judgment", "decision"}
_FINAL = re.compile(r"(?:adjudicated|final|gold|consensus|majority|resolved)(?:_label)?")
_MODEL = re.compile(
    r"(?:^|[_:/])(?:judge|model|llm|ai|auto|pred\w*|suggest\w*|(?:chat)?gpt|o[1-9]|claude|sonnet"
    r"|opus|haiku|gemini|gemma|llama|mi[sx]tral|qwen|deepseek|grok|openai|anthropic|glm|phi"
    r"|bot|machine|system|autograder|prev|g_?eval|deepeval|ragas)(?![a-z])"
)
_FIRST_NAMES = re.compile(r"(?i:claude|gemma|predrag)|\bAi\b")  # those that _MODEL matches
_EMAIL_DOMAIN = re.compile(r"@[\w.-]+\.[a-zA-Z]+$")
_NO_LABELS = re.compile(
    r"(?:^|_)(?:notes?|comments?|remarks?|reasons?|rationale|explanation|why|(?:u|uu|user)?id|time"
    r"|seconds|confidence|difficulty|by$)(?![a-z])|^(?:question|answer|context|messages|transcript"
    r"|group|set|split|known_flake|label_source|column_1|unnamed:.*|index)$"
    rf"|^(?:{'|'.join(_RATERS)})_?(?:no|nr|num|number|#|name|email|kind|type|source)$"
)
COUNTER = re.compile(
    r"(?:batch|lot|wave|sprint|round|page|day|week|wk|month|year|user)(?:_?(?:no|nr|num|number|#))?"
)
_AFFIX = re.compile(r"^(?:pre|re|un|non|auto)(?=\w{4})|(?<=\w{4})(?:er|based)$")


class Heading(Enum):
    NO_LABELS = auto()  # notes, ids, bookkeeping or the case itself
    MODEL = auto()
    FINAL = auto()  # adjudicated, gold
    ROLE = auto()  # human, rater2, annotator_jo
    LABEL = auto()  # label, verdict: labels, but not whose
    PERSON = auto()  # Ann, jdoe
    NUMBERED = auto()  # r1, v2
    WORD = auto()  # any ordinary word, such as flagged or baseline


def _spaced(name: str) -> str:
    """Return `llm_judge` for `LLMJudge`, and `label_llm` for `Label (LLM)`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[()\[\].]", " ", name)
    return plain_name(spaced)


def words_in(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", _spaced(name)))


def heading_of(name: str, shared: Collection[str] = ()) -> Heading:
    """Classify a heading. Words that it has `shared` with its neighbours tell nothing."""
    words, spaced = words_in(name), _spaced(name)
    rest = words - _ROLES - _LABELS - set(shared)
    if _NO_LABELS.search(spaced) and not _EMAIL_DOMAIN.search(name):
        return Heading.NO_LABELS
    if _FINAL.fullmatch(spaced):
        return Heading.FINAL
    if looks_like_model(name):
        return Heading.MODEL
    if _EMAIL_DOMAIN.search(name):
        return Heading.PERSON
    if any(map(_is_ordinary, rest)) or spaced.startswith("is_"):
        return Heading.WORD
    if words & _ROLES:
        return Heading.ROLE
    if re.search(r"\d", name):
        return Heading.NUMBERED
    return Heading.PERSON if rest else Heading.LABEL if words & _LABELS else Heading.WORD


@cache
def _is_ordinary(word: str) -> bool:
    """Whether this is an English word and no name: `flag` and `prefilled`, but not Bo or Mark."""
    if len(word) < 3 or _is_name(word):
        return False
    forms = (word.upper(), _AFFIX.sub("", word))  # capitals also find acronyms
    return any(_english().lookup(form) and not _is_name(form) for form in forms)


def _is_name(word: str) -> bool:
    return bool(_english().dic.homonyms(word.title()))


def may_be_clipped(name: str) -> bool:
    """Whether a heading may be the start of an ordinary word, as `dup` and `prio` are."""
    if not re.fullmatch("[a-z]{3,}", name) or _is_name(name):
        return False
    return any(word.stem.startswith(name) for word in _english().dic.words)


@cache
def _english() -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files("en_US")


def looks_like_model(name: str) -> bool:
    name = _EMAIL_DOMAIN.sub("", name)
    return bool(_MODEL.search(plain_name(name)) or _MODEL.search(_spaced(name)))


def may_be_person(name: str) -> bool:
    """Whether a name that looks like a model's is also a person's: `Gemma`, but not `gemma-2`."""
    rest = _FIRST_NAMES.sub("", name)
    surnames_only = not words_in(rest) & {*_LABELS, "code", "instant", "instruct", "chat", "it"}
    is_name = _EMAIL_DOMAIN.search(name) or (surnames_only and not re.search(r"\d", rest))
    return bool(is_name) and not looks_like_model(rest)
