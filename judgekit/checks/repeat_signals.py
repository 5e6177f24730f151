"""The views and signals around a repeated call."""

import re
from typing import cast

from judgekit.checks.repeats import Repeat
from judgekit.checks.validity import elapsed, window
from judgekit.facts.item_facts import OPENING, ItemFacts, signal, text_of, view
from judgekit.facts.passage import Passage, document, prose
from judgekit.facts.text import spaced, terms
from judgekit.facts.views import call_passage, result_passages
from judgekit.transcripts.message import Message, leaves, parse_json

_STATUS_FIELDS = terms("status state phase stage progress done complete finished ready")
_ERROR_FIELDS = terms("error status code message detail reason retry")


def _repeat(item: ItemFacts) -> Repeat:
    return cast(Repeat, item.origin)


@view("repeat")
def tool(item: ItemFacts) -> list[Passage]:
    return [Passage(spaced(_repeat(item).again.call.name))]


@view("repeat")
def user_between(item: ItemFacts) -> list[Passage]:
    first, again = _repeat(item)
    return [*item.facts.texts_of("user", start=first.index, stop=again.index)]


@view("repeat")
def related_calls(item: ItemFacts) -> list[Passage]:
    """Successful calls in between that name something that the repeated call names or returned."""
    facts, repeat = item.facts, _repeat(item)
    calls = facts.calls
    start, stop = (n for n, e in enumerate(calls) if e is repeat.first or e is repeat.again)
    asked = _values(repeat.again.call.arguments)
    known = asked.union(*(result.terms for result in result_passages(facts, repeat.first)))
    return [
        Passage(spaced(other.call.name), call_passage(other).evidence)
        for other in calls[start + 1 : stop]
        if other.succeeded and (not asked or _values(other.call.arguments) & known)
    ]


def _values(arguments: object) -> frozenset[str]:
    return terms(prose(list(arguments.values()) if isinstance(arguments, dict) else arguments))


def _first_seen(item: ItemFacts) -> Message | None:
    """The first call's result, if it had come back before the repeat."""
    first = _repeat(item).first
    seen = first.result_index is not None and first.result_index < _repeat(item).again.index
    return first.result if seen else None


def _first_result(item: ItemFacts, fields: frozenset[str]) -> list[Passage]:
    """Of a JSON result, the fields whose names have one of these words; of text, its opening."""
    result = _first_seen(item)
    if result is None or not result.content.strip():
        return []
    value = parse_json(result.content)
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if terms(spaced(key)) & fields}
    shown = "" if isinstance(value, list) else prose(value).replace("_", " ")[:OPENING]
    return (
        [Passage(shown, result_passages(item.facts, _repeat(item).first)[0].evidence)]
        if shown
        else []
    )


@view("repeat")
def first_error(item: ItemFacts) -> list[Passage]:
    result = _first_seen(item)
    unflagged = result and isinstance(parse_json(result.content), str)  # text may be an error too
    return _first_result(item, _ERROR_FIELDS) if _repeat(item).first.failed or unflagged else []


@view("repeat")
def first_status(item: ItemFacts) -> list[Passage]:
    return [] if _repeat(item).first.failed else _first_result(item, _STATUS_FIELDS)


@view("repeat")
def remarks(item: ItemFacts) -> list[Passage]:
    """What the assistant said or thought in the turn of the repeat, after the first call."""
    facts, turn = item.facts, item.facts.turn_around(_repeat(item).again.index)
    indices = range(max(turn.start, _repeat(item).first.index), turn.stop)
    thoughts = [document(facts.messages[n].reasoning, n) for n in indices]
    spoken = facts.texts_of("assistant", start=indices.start, stop=indices.stop)
    return [*spoken, *(thought for thought in thoughts if thought.text)]


@signal("repeat")
def window_expired(item: ItemFacts) -> float:
    """By the timestamps, the first result was no longer valid."""
    passed = elapsed(item.facts, *_repeat(item))
    return float(passed is not None and passed > window(item.facts, _repeat(item).first))


@signal("repeat")
def result_changed(item: ItemFacts) -> float:
    """The repeat's result differs from the first, timestamps aside."""

    def values(content: str) -> list[str]:
        found = (str(value) for _, value in leaves(parse_json(content)))
        return sorted(re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+", "", value) for value in found)

    first, again = _repeat(item).first.result, _repeat(item).again.result
    return float(bool(first and again and values(first.content) != values(again.content)))


@signal("repeat")
def unprompted(item: ItemFacts) -> float:
    """The user said nothing between the calls."""
    return float(not item.view("user_between"))


@signal("repeat")
def retry_succeeded(item: ItemFacts) -> float:
    """The first call failed or never came back, and the repeat worked: the fault could pass."""
    return float(not _repeat(item).first.succeeded and _repeat(item).again.succeeded)


@signal("repeat")
def retryable_status(item: ItemFacts) -> float:
    """The first call failed with an HTTP status that invites a retry, or a time to retry after."""
    first = _repeat(item).first
    content = first.result.content if first.result and first.failed else ""
    return float(bool(re.search(r"(?i)(?<![\w.-])(?:408|429|50[0234])\b|retry.?after", content)))


def _own_words(item: ItemFacts) -> frozenset[str]:
    """What the assistant says around a repeat that is neither data nor the user's wording."""
    given = [*item.facts.texts_of("tool", "user"), call_passage(_repeat(item).again)]
    return terms(text_of(item.view("remarks"))) - terms(text_of(given))


@signal("repeat")
def commentary(item: ItemFacts) -> float:
    """How much the assistant says in words of its own: 0.5 for ten."""
    count = len(_own_words(item))
    return count / (count + 10)


@signal("repeat")
def echoes_instructions(item: ItemFacts) -> float:
    """How many of those words are the system prompt's: 0.5 for two."""
    count = len(_own_words(item) & terms(text_of(item.view("system"))))
    return count / (count + 2)
