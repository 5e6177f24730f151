"""Passages: pieces of a case as a classifying model reads them, each with its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from judgekit.facts.text import sentences, spaced, terms
from judgekit.results.verdict import Evidence, Source
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import ToolCall, leaves, parse_json

_LONGEST_QUOTE = 300
_LONGEST_RECORD = 240  # characters of prose
_MOMENT = re.compile(
    r"(?<![\w:.-])(?=\d)(?:\d{4}-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)(?:[T ](?=\d\d:))?)?"
    r"(?:(?P<hour>[01]\d|2[0-3]):(?P<minute>\d\d)(?![\d:]* ?[aApP][mM])[\d:.+-]*Z?)?"
)
# A scalar or an empty list, with its key. The key of a nested value sets the group.
_STRING = r'"(?:[^"\\]|\\.)*+"'
_LEAF = re.compile(rf'(?:{_STRING}\s*:\s*)?(?:{_STRING}(\s*:)?|\[\s*\]|[^\s,:"\[\]{{}}]+)')
_MONTHS = """January February March April May June July August September October November
    December""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Passage:
    """`text` is what the model reads; `evidence` quotes the original, which may be JSON."""

    text: str
    evidence: tuple[Evidence, ...] = ()
    heading: frozenset[str] = frozenset()  # the terms of its section's title
    place: tuple[int, int] | None = None  # its start and end in the original

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms(self.text)

    @cached_property
    def parts(self) -> tuple["Passage", ...]:
        return (self,)


@dataclass(frozen=True)
class Document(Passage):
    """A whole message, context passage or reference. Its parts are sentences or records."""

    original: str = ""

    @cached_property
    def parts(self) -> tuple[Passage, ...]:
        value = parse_json(self.original)
        if isinstance(value, dict | list):
            return tuple(self._json_parts(value))
        return tuple(self._prose_parts())

    def _prose_parts(self) -> Iterator[Passage]:
        """Sentences with their Markdown heading, and table rows with their column names."""
        titles = {title.strip() for title in re.findall(r"(?m)^#{1,6} +(.+)", self.original)}
        heading, columns, end = frozenset[str](), list[str](), 0
        for piece in sentences(self.original):
            end = self.original.index(piece, end) + len(piece)
            text = _unmarked(piece)
            heading = terms(text) if piece in titles else heading
            cells = [c.strip() for c in text.strip("|").split("|")] if text[:1] == "|" else []
            if cells and len(cells) == len(columns):
                text = "; ".join(map(": ".join, zip(columns, cells, strict=True)))
            else:
                columns = cells
            yield replace(self.part(text, piece, (end - len(piece), end)), heading=heading)

    def _json_parts(self, value: Any) -> Iterator[Passage]:
        """Records, each placed from its first field to its last, and sentences of long strings."""
        places = (found.span() for found in _LEAF.finditer(self.original) if not found[1])
        for text, record in _records(value, ""):
            values = [str(leaf) for _, leaf in leaves(record)]
            own = list(islice(places, len(values))) or [(0, len(self.original))]
            start, end = own[0][0], own[-1][1]
            if not (isinstance(record, str) and len(text) > _LONGEST_RECORD):
                yield self.part(text, max(values, key=len, default=""), (start, end))
                continue
            after = start
            for sentence in sentences(record):
                at = self.original.find(sentence, after, end)  # not found if it has escapes
                after = max(after, at + len(sentence)) if at >= 0 else after
                yield self.part(sentence, sentence, (at, after) if at >= 0 else (start, end))

    def part(self, text: str, quote: str, place: tuple[int, int] | None = None) -> Passage:
        if not quote.strip() or quote not in self.original:
            return Passage(text, self.evidence, place=place)
        found = self.evidence[0].model_copy(update={"quote": quote[:_LONGEST_QUOTE]})
        return Passage(text, (found,), place=place)


def document(original: str, index: int, source: Source = "messages") -> Document:
    value = parse_json(original)
    text = prose(value) if isinstance(value, dict | list) else _unmarked(original)
    quote = original.strip()[:_LONGEST_QUOTE]
    return Document(
        text,
        (Evidence(source=source, index=index, quote=quote),),
        place=(0, len(original)),
        original=original,
    )


def joined(passages: Sequence[Passage]) -> list[Passage]:
    """All of `passages` as one, or none if there are none."""
    evidence = tuple(found for passage in passages for found in passage.evidence)
    return [Passage(" ".join(_closed(p.text) for p in passages), evidence)] if passages else []


def _closed(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _unmarked(text: str) -> str:
    return re.sub(r"\*\*|`", "", text).strip()


def prose(value: Any) -> str:
    """JSON as `key: value` phrases, since T5's vocabulary has no braces."""
    return "; ".join(_phrase(path, leaf) for path, leaf in leaves(value))


def _phrase(path: Sequence[str], leaf: Any) -> str:
    if isinstance(leaf, bool):
        leaf = "yes" if leaf else "no"
    shown = "none" if leaf is None or leaf == [] else _MOMENT.sub(_as_spoken, str(leaf))
    return f"{' '.join(map(spaced, path[-2:]))}: {shown}" if path else shown


def _as_spoken(moment: re.Match[str]) -> str:
    """A small model cannot tell that 03 is March, or that 14:00 is 2 pm."""
    spoken = [f"{_MONTHS[int(moment['month']) - 1]} {int(moment['day'])}"] if moment["day"] else []
    if moment["hour"]:
        hour = int(moment["hour"])
        spoken.append(f"{(hour - 1) % 12 + 1}:{moment['minute']} {'am' if hour < 12 else 'pm'}")
    return f"{moment[0]} ({', '.join(spoken)})" if spoken else moment[0]


def call_evidence(*exchanges: Exchange) -> list[Evidence]:
    return [Evidence(index=exchange.index, quote=exchange.call.name) for exchange in exchanges]


def call_prose(call: ToolCall) -> str:
    arguments = prose(call.arguments)
    return f"{spaced(call.name)} ({arguments})" if arguments else spaced(call.name)


def _records(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    """Split JSON into values that keep a record's fields together, each with its prose."""
    text = prose({key: value} if key else value)
    if len(text) <= _LONGEST_RECORD or not isinstance(value, dict | list):
        yield text, value
    elif isinstance(value, list):
        for inner in value:
            yield from _records(inner, key)
    else:
        for name, inner in value.items():
            yield from _records(inner, str(name))
