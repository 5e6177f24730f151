"""Worked examples: labelled cases that a hosted model is shown with its instructions."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from judgekit.rubric.labels import LabelName, RubricPart


class ExampleItem(RubricPart):
    role: Literal["system", "developer", "user", "assistant", "tool", "context", "reference"]
    text: str
    time: datetime | None = None
    error: bool = False


class WorkedExample(RubricPart):
    """`answers` has the right label for each question that it teaches."""

    items: tuple[ExampleItem, ...] = Field(min_length=1)
    answers: dict[str, LabelName] = Field(min_length=1)
