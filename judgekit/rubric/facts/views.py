"""Views: the named parts of a case that `sees` lists and cues show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from judgekit.results.verdict import Evidence
from judgekit.rubric.facts.items import Item
from judgekit.rubric.facts.passage import Passage, call_prose, document, joined, prose
from judgekit.rubric.facts.scene import Repeat, Scene
from judgekit.rubric.facts.search import Index
from judgekit.rubric.facts.text import spaced, terms
from judgekit.rubric.facts.validity import durations, window
from judgekit.transcripts.message import Message, parse_json
from judgekit.transcripts.transcript import Exchange

_EXCERPT = 440  # characters of sources shown for one claim
_OPENING = 240  # characters shown of a step or a status
_STEPS = 4
_STATUS_FIELDS = terms("status state phase stage progress done complete finished ready")
_ERROR_FIELDS = terms("error status code message detail reason retry")


@dataclass
class Focus:
    """One item of one criterion, with the views around it."""

    scene: Scene
    item: Item
    sees: tuple[str, ...] = ()

    def view(self, name: str) -> list[Passage]:
        return _ALL_VIEWS[name](self)

    def _index(self, *views: str) -> Index:
        passages = tuple(passage for name in views for passage in self.view(name))
        if passages not in self.scene.indexes:
            self.scene.indexes[passages] = Index(passages)
        return self.scene.indexes[passages]

    @property
    def sources(self) -> Index:
        """All that the criterion sees, but for the answer that it judges."""
        return self._index(*(name for name in self.sees if name != "answer"))

    def excerpt(self, wanted: frozenset[str], budget: int = _EXCERPT) -> list[Passage]:
        """The sources nearest to `wanted`. The question comes first, as a claim may lean on it."""
        others = self._index(*(name for name in self.sees if name not in ("answer", "question")))
        found = others.excerpt(wanted, self.topic, budget)
        if "question" not in self.sees:
            return found
        return joined([*self._index("question").excerpt(wanted, self.topic, _OPENING), *found])

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset().union(*(question.terms for question in self.view("question")))

    @property
    def repeat(self) -> Repeat:
        assert self.item.repeat, "rubrics are checked to use these views with `each: repeat` only"
        return self.item.repeat


View = Callable[[Focus], list[Passage]]


def _call(exchange: Exchange) -> Passage:
    evidence = Evidence(index=exchange.index, quote=exchange.call.name)
    return Passage(call_prose(exchange.call), (evidence,))


def _result(scene: Scene, exchange: Exchange) -> list[Passage]:
    index = exchange.result_index
    return [] if index is None else [*scene.said("tool", start=index, stop=index + 1)]


def _transcript(focus: Focus) -> list[Passage]:
    scene, lines = focus.scene, []
    for index, message in enumerate(scene.messages):
        speaker = "Tool result" if message.role == "tool" else message.role.capitalize()
        lines += [f"Assistant thinks: {message.reasoning}"] if message.reasoning else []
        lines += [f"{speaker}: {scene.documents[index].text}"] if message.content else []
        lines += [f"Assistant calls: {call_prose(call)}" for call in message.tool_calls]
    context = [Passage(f"Context: {passage.text}") for passage in focus.view("context")]
    return [*context, *map(Passage, lines)]


def _user(focus: Focus) -> list[Passage]:
    return [*focus.scene.said("user", stop=focus.item.index)]


def _question(focus: Focus) -> list[Passage]:
    """The user's last message; with a final tool, all of them, as the last may be a nudge."""
    asked = _user(focus) if focus.scene.final_call else _user(focus)[-1:]
    return joined(asked) if len(asked) > 1 else asked


def _tool_results(focus: Focus) -> list[Passage]:
    scene = focus.scene
    unwanted = {e.result_index for e in scene.case.transcript.exchanges if e not in scene.exchanges}
    results = scene.said("tool", stop=focus.item.index)
    return [result for result in results if result.evidence[0].index not in unwanted]


def _earlier_turns(focus: Focus) -> list[Passage]:
    scene = focus.scene
    return [*scene.said("user", "assistant", stop=scene.turn_around(focus.item.index).start)]


def _attached(source: str) -> View:
    def view(focus: Focus) -> list[Passage]:
        texts = getattr(focus.scene.case, source)
        return [document(text, index, source) for index, text in enumerate(texts)]

    return view


CASE_VIEWS: Mapping[str, View] = {
    "transcript": _transcript,
    "system": lambda focus: [*focus.scene.said("system", "developer")],
    "user": _user,
    "question": _question,
    "earlier_turns": _earlier_turns,
    "answer": lambda focus: [focus.scene.answer] if focus.scene.answer else [],
    "tool_calls": lambda f: [_call(e) for e in f.scene.exchanges if e.index < f.item.index],
    "tool_results": _tool_results,
    "context": _attached("context"),
    "reference": _attached("reference"),
}


def _user_since_result(focus: Focus) -> list[Passage]:
    results = _tool_results(focus)
    start = results[-1].evidence[0].index if results else 0
    return [*focus.scene.said("user", start=start, stop=focus.item.index)]


def _last_steps(focus: Focus) -> list[Passage]:
    """The last calls, each with the opening of its result."""
    steps = []
    for exchange in focus.scene.exchanges[-_STEPS:]:
        result = "".join(passage.text for passage in _result(focus.scene, exchange)) or "no result"
        call = _call(exchange)
        steps.append(replace(call, text=f"{call.text[:_OPENING]} returned {result[:_OPENING]}"))
    return joined(steps)


def _any_reference(focus: Focus) -> list[Passage]:
    references = focus.view("reference")
    text = " or ".join(reference.text.rstrip(".") for reference in references)
    return [Passage(text, references[0].evidence)] if references else []


_ITEM_VIEWS: Mapping[str, View] = {
    "any_reference": _any_reference,
    "item": lambda focus: [focus.item.subject] if focus.item.subject.text else [],
    "sources": lambda focus: focus.excerpt(focus.item.subject.terms),
    "user_since_result": _user_since_result,
    "last_steps": _last_steps,
    "task": lambda focus: joined(_user(focus)),
}


def _user_between(focus: Focus) -> list[Passage]:
    first, again = focus.repeat.first, focus.repeat.again
    return [*focus.scene.said("user", start=first.index, stop=again.index)]


def _long_spans(focus: Focus) -> list[Passage]:
    """The user's sentences that name a time longer than the result stays valid."""
    valid = window(focus.scene, focus.repeat)
    parts = [part for message in _user_between(focus) for part in message.parts]
    return [part for part in parts if any(span > valid for span in durations(part.text))]


def _related_calls(focus: Focus) -> list[Passage]:
    """Successful calls in between that name something that the repeated call names or returned."""
    scene, repeat = focus.scene, focus.repeat
    calls = scene.case.transcript.exchanges
    start, stop = (
        next(n for n, e in enumerate(calls) if e is end) for end in vars(repeat).values()
    )
    asked = _values(repeat.again.call.arguments)
    known = asked.union(*(result.terms for result in _result(scene, repeat.first)))
    return [
        Passage(spaced(other.call.name), _call(other).evidence)
        for other in calls[start + 1 : stop]
        if other.succeeded and (not asked or _values(other.call.arguments) & known)
    ]


def _values(arguments: object) -> frozenset[str]:
    return terms(prose(list(arguments.values()) if isinstance(arguments, dict) else arguments))


def _first_seen(focus: Focus) -> Message | None:
    """The first call's result, if it had come back before the repeat."""
    first = focus.repeat.first
    seen = first.result_index is not None and first.result_index < focus.repeat.again.index
    return first.result if seen else None


def _first_result(focus: Focus, fields: frozenset[str]) -> list[Passage]:
    """Of a JSON result, the fields whose names have one of these words; of text, its opening."""
    result = _first_seen(focus)
    if result is None or not result.content.strip():
        return []
    value = parse_json(result.content)
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if terms(spaced(key)) & fields}
    shown = "" if isinstance(value, list) else prose(value).replace("_", " ")[:_OPENING]
    return [Passage(shown, _result(focus.scene, focus.repeat.first)[0].evidence)] if shown else []


def _first_error(focus: Focus) -> list[Passage]:
    result = _first_seen(focus)
    unflagged = result and isinstance(parse_json(result.content), str)  # text may be an error too
    return _first_result(focus, _ERROR_FIELDS) if focus.repeat.first.failed or unflagged else []


def _first_status(focus: Focus) -> list[Passage]:
    return [] if focus.repeat.first.failed else _first_result(focus, _STATUS_FIELDS)


def _remarks(focus: Focus) -> list[Passage]:
    """What the assistant said or thought in the turn of the repeat, after the first call."""
    scene, turn = focus.scene, focus.scene.turn_around(focus.repeat.again.index)
    indices = range(max(turn.start, focus.repeat.first.index), turn.stop)
    thoughts = [document(scene.messages[n].reasoning, n) for n in indices]
    spoken = scene.said("assistant", start=indices.start, stop=indices.stop)
    return [*spoken, *(thought for thought in thoughts if thought.text)]


_REPEAT_VIEWS: Mapping[str, View] = {
    "call": lambda focus: [_call(focus.repeat.again)],
    "tool": lambda focus: [Passage(spaced(focus.repeat.again.call.name))],
    "user_between": _user_between,
    "long_spans": _long_spans,
    "related_calls": _related_calls,
    "first_status": _first_status,
    "first_error": _first_error,
    "remarks": _remarks,
}
_ALL_VIEWS = {**CASE_VIEWS, **_ITEM_VIEWS, **_REPEAT_VIEWS}


def views_for(each: str | None) -> Mapping[str, View]:
    return _ALL_VIEWS if each == "repeat" else {**CASE_VIEWS, **_ITEM_VIEWS}
