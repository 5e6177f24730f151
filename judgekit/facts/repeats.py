"""The views and signals around a repeated call."""

import re

from judgekit.facts.item_facts import OPENING, ItemFacts, signal, text_of, view
from judgekit.facts.passage import Passage, document, prose
from judgekit.facts.text import spaced, terms
from judgekit.facts.validity import elapsed, window
from judgekit.facts.views import call_passage, result_passages
from judgekit.transcripts.message import Message, leaves, parse_json

_STATUS_FIELDS = terms("status state phase stage progress done complete finished ready")
_ERROR_FIELDS = terms("error status code message detail reason retry")


@view("repeat")
def tool(focus: ItemFacts) -> list[Passage]:
    return [Passage(spaced(focus.repeat.again.call.name))]


@view("repeat")
def user_between(focus: ItemFacts) -> list[Passage]:
    first, again = focus.repeat.first, focus.repeat.again
    return [*focus.scene.said("user", start=first.index, stop=again.index)]


@view("repeat")
def related_calls(focus: ItemFacts) -> list[Passage]:
    """Successful calls in between that name something that the repeated call names or returned."""
    scene, repeat = focus.scene, focus.repeat
    calls = scene.case.transcript.exchanges
    start, stop = (n for n, e in enumerate(calls) if e is repeat.first or e is repeat.again)
    asked = _values(repeat.again.call.arguments)
    known = asked.union(*(result.terms for result in result_passages(scene, repeat.first)))
    return [
        Passage(spaced(other.call.name), call_passage(other).evidence)
        for other in calls[start + 1 : stop]
        if other.succeeded and (not asked or _values(other.call.arguments) & known)
    ]


def _values(arguments: object) -> frozenset[str]:
    return terms(prose(list(arguments.values()) if isinstance(arguments, dict) else arguments))


def _first_seen(focus: ItemFacts) -> Message | None:
    """The first call's result, if it had come back before the repeat."""
    first = focus.repeat.first
    seen = first.result_index is not None and first.result_index < focus.repeat.again.index
    return first.result if seen else None


def _first_result(focus: ItemFacts, fields: frozenset[str]) -> list[Passage]:
    """Of a JSON result, the fields whose names have one of these words; of text, its opening."""
    result = _first_seen(focus)
    if result is None or not result.content.strip():
        return []
    value = parse_json(result.content)
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if terms(spaced(key)) & fields}
    shown = "" if isinstance(value, list) else prose(value).replace("_", " ")[:OPENING]
    return (
        [Passage(shown, result_passages(focus.scene, focus.repeat.first)[0].evidence)]
        if shown
        else []
    )


@view("repeat")
def first_error(focus: ItemFacts) -> list[Passage]:
    result = _first_seen(focus)
    unflagged = result and isinstance(parse_json(result.content), str)  # text may be an error too
    return _first_result(focus, _ERROR_FIELDS) if focus.repeat.first.failed or unflagged else []


@view("repeat")
def first_status(focus: ItemFacts) -> list[Passage]:
    return [] if focus.repeat.first.failed else _first_result(focus, _STATUS_FIELDS)


@view("repeat")
def remarks(focus: ItemFacts) -> list[Passage]:
    """What the assistant said or thought in the turn of the repeat, after the first call."""
    scene, turn = focus.scene, focus.scene.turn_around(focus.repeat.again.index)
    indices = range(max(turn.start, focus.repeat.first.index), turn.stop)
    thoughts = [document(scene.messages[n].reasoning, n) for n in indices]
    spoken = scene.said("assistant", start=indices.start, stop=indices.stop)
    return [*spoken, *(thought for thought in thoughts if thought.text)]


@signal("repeat")
def window_expired(focus: ItemFacts) -> float:
    """By the timestamps, the first result was no longer valid."""
    passed = elapsed(focus.scene, focus.repeat)
    return float(passed is not None and passed > window(focus.scene, focus.repeat))


@signal("repeat")
def result_changed(focus: ItemFacts) -> float:
    """The repeat's result differs from the first, timestamps aside."""

    def values(content: str) -> list[str]:
        found = (str(value) for _, value in leaves(parse_json(content)))
        return sorted(re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+", "", value) for value in found)

    first, again = focus.repeat.first.result, focus.repeat.again.result
    return float(bool(first and again and values(first.content) != values(again.content)))


@signal("repeat")
def unprompted(focus: ItemFacts) -> float:
    """The user said nothing between the calls."""
    return float(not focus.view("user_between"))


@signal("repeat")
def retry_succeeded(focus: ItemFacts) -> float:
    """The first call failed or never came back, and the repeat worked: the fault could pass."""
    return float(not focus.repeat.first.succeeded and focus.repeat.again.succeeded)


@signal("repeat")
def retryable_status(focus: ItemFacts) -> float:
    """The first call failed with an HTTP status that invites a retry, or a time to retry after."""
    first = focus.repeat.first
    content = first.result.content if first.result and first.failed else ""
    return float(bool(re.search(r"(?i)(?<![\w.-])(?:408|429|50[0234])\b|retry.?after", content)))


def _own_words(focus: ItemFacts) -> frozenset[str]:
    """What the assistant says around a repeat that is neither data nor the user's wording."""
    given = [*focus.scene.said("tool", "user"), call_passage(focus.repeat.again)]
    return terms(text_of(focus.view("remarks"))) - terms(text_of(given))


@signal("repeat")
def commentary(focus: ItemFacts) -> float:
    """How much the assistant says in words of its own: 0.5 for ten."""
    count = len(_own_words(focus))
    return count / (count + 10)


@signal("repeat")
def echoes_instructions(focus: ItemFacts) -> float:
    """How many of those words are the system prompt's: 0.5 for two."""
    count = len(_own_words(focus) & terms(text_of(focus.view("system"))))
    return count / (count + 2)
