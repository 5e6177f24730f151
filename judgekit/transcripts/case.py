"""A case: one transcript, what it is judged against, and any labels that it has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    field_validator,
    model_validator,
)

from judgekit._errors import InputError, describe
from judgekit.transcripts.message import json_text
from judgekit.transcripts.transcript import Transcript


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        if value != value:  # NaN, a DataFrame's empty cell
            return None
        return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
    return value


def _as_document(value: Any) -> Any:
    if isinstance(value, Mapping | list):
        return json_text(value)
    return _as_text(value)


def _as_documents(value: Any) -> Any:
    texts = map(_as_document, value if isinstance(value, list | tuple) else [value])
    return [text for text in texts if text is not None and str(text).strip()]


Text = Annotated[str | None, BeforeValidator(_as_text)]
Documents = Annotated[tuple[str, ...], BeforeValidator(_as_documents)]
Messages = Annotated[
    Transcript,
    PlainValidator(lambda value: value if isinstance(value, Transcript) else Transcript(value)),
    PlainSerializer(lambda value: [m.model_dump(mode="json") for m in value.messages]),
]


class RunUsage(BaseModel):
    """What the judged run itself used."""

    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False)

    input_tokens: int | None = Field(default=None, ge=0, lt=2**63)
    output_tokens: int | None = Field(default=None, ge=0, lt=2**63)
    latency_s: float | None = None


class Case(BaseModel):
    """One thing to judge: `messages`, or a flat `question` and `answer`.

    Keys that are not fields are kept in `metadata`. Labels and metadata never reach the model.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Text = None
    messages: Messages
    reference: Documents = ()
    context: Documents = ()
    expected: dict[str, Any] = Field(default_factory=dict)
    rubric_params: dict[str, Any] = Field(default_factory=dict)
    run_usage: RunUsage = RunUsage()
    group: Text = None
    set: Text = None
    split: Text = None
    known_flake: bool = False
    metadata: dict[str, Any] = Field(default_factory=dict)
    label: Text = None
    labels: dict[str, Text] = Field(default_factory=dict)
    criterion_labels: dict[str, Text] = Field(default_factory=dict)
    label_source: Literal["human", "model", "construction"] | None = None

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise InputError(describe(error)) from None

    @property
    def transcript(self) -> Transcript:
        return self.messages

    @field_validator("label_source", mode="before")
    @classmethod
    def _any_case(cls, source: Any) -> Any:
        return source.strip().lower() if isinstance(source, str) else source

    @model_validator(mode="before")
    @classmethod
    def _from_row(cls, raw: Any) -> Any:
        row = {key: value for key, value in raw.items() if value is not None}
        if "messages" not in row:
            row["messages"] = _flat_messages(row)
        if not isinstance(row["messages"], Transcript):
            row["messages"] = Transcript(row["messages"], system=row.pop("system", None))
        # A request's messages, with the reply in a field of its own.
        if "answer" in row and row["messages"].messages[-1].role != "assistant":
            reply = _flat_messages({"answer": row.pop("answer")})
            row["messages"] = Transcript([*row["messages"].messages, *reply])
        others = {key: row.pop(key) for key in list(row) if key not in cls.model_fields}
        if others and isinstance(row.setdefault("metadata", {}), Mapping):
            row["metadata"] = {**others, **row["metadata"]}
        return row


def _flat_messages(row: dict[str, Any]) -> list[dict[str, Any]]:
    if _as_document(row.get("answer")) is None:
        keys = ", ".join(row) or "none"
        raise ValueError(f"a case needs `messages`, or `question` and `answer`; it has: {keys}")
    turns = [("user", row.pop("question", None)), ("assistant", row.pop("answer"))]
    texts = [(role, _as_document(value)) for role, value in turns]
    return [{"role": role, "content": text} for role, text in texts if text is not None]


@dataclass(frozen=True)
class Unreadable:
    """A row that is no case. It keeps its place in a run, as an error verdict."""

    id: str
    cause: str
    row: Mapping[str, Any] = field(default_factory=dict)

    def text(self, key: str) -> str | None:
        value = _as_text(self.row.get(key))
        return value if isinstance(value, str) else None


def as_case(raw: Any, default_id: str, where: str = "") -> Case | Unreadable:
    """Read a Case, a row, a Transcript or a list of messages. Never raises for bad data."""
    if isinstance(raw, Unreadable):
        return raw
    row = {"messages": raw} if isinstance(raw, list | tuple | Transcript) else raw
    try:
        if not isinstance(row, Case | Mapping):
            kind = type(raw).__name__
            raise InputError(f"a case must be an object or a list of messages, not {kind}")
        case = row if isinstance(row, Case) else Case(**{str(k): v for k, v in row.items()})
    except (InputError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else str(error)
        known = Unreadable(default_id, cause, row if isinstance(row, Mapping) else {})
        cause = f"{where}: {cause}" if where else cause
        return Unreadable(known.text("id") or default_id, cause, known.row)
    return case if case.id else case.model_copy(update={"id": default_id})
