"""Labels, and how a spelling is matched to one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from judgekit._errors import unknown_name
from judgekit.results.verdict import NOT_APPLICABLE

_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")  # as East Asian keyboards type Latin letters


class RubricPart(BaseModel):
    """A part of a rubric file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _read(cls, raw: Any) -> Any:
        raw = cls.expand(raw)
        for key in raw if isinstance(raw, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown_name("key", key, cls.model_fields))
        return raw

    @classmethod
    def expand(cls, raw: Any) -> Any:
        """Turn this part's shorthand into its full form."""
        return raw


class Label(RubricPart):
    score: float
    description: str = ""

    @classmethod
    def expand(cls, raw: Any) -> Any:
        if raw is None or isinstance(raw, str):
            raise ValueError("give a number, or {score: NUMBER, description: TEXT}")
        return {"score": raw} if isinstance(raw, int | float) else raw


def label_text(value: Any) -> Any:
    """YAML and JSON give numbers and booleans where a label is meant."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | float) else value


@lru_cache(maxsize=4096)
def spelling(label: str) -> str:
    label = _FULL_WIDTH.sub(lambda found: normalize("NFKC", found[0]), label)
    label = re.sub(r"(?<=\w)[\s_-]+(?=\w)", "_", label.strip().casefold())
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", label)


def match_label(value: Any, labels: Iterable[str]) -> str | None:
    """The label that `value` spells, whatever its letter case and separators."""
    value = label_text(value)
    if not isinstance(value, str):
        return None
    return next((label for label in labels if spelling(label) == spelling(value)), None)


def _with_scores(raw: Any) -> Any:
    if isinstance(raw, list):
        if not all(isinstance(label, int | float) or label in ("yes", "no") for label in raw):
            raise ValueError("give each label a score, as in {good: 1, bad: 0}")
        raw = {label: {"yes": 1, "no": 0}.get(label, label) for label in raw}
    return {label_text(key): value for key, value in raw.items()} if isinstance(raw, dict) else raw


def _distinct(labels: dict[str, Label]) -> dict[str, Label]:
    if len(labels) < 2:
        raise ValueError("at least two labels are needed")
    for label in labels:
        if not label.strip():
            raise ValueError("a label is empty")
        if (first := match_label(label, labels)) != label:
            raise ValueError(f"{first!r} and {label!r} differ only in letter case or separators")
    if match_label(NOT_APPLICABLE, labels):
        raise ValueError("'n/a' stands for a criterion that does not apply; name it not_applicable")
    return labels


Labels = Annotated[dict[str, Label], BeforeValidator(_with_scores), AfterValidator(_distinct)]
LabelName = Annotated[str, BeforeValidator(label_text)]
YES_NO = {"yes": Label(score=1), "no": Label(score=0)}
