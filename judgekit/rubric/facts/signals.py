"""Signals: numbers from 0 to 1 that code measures on an item, for `fit` to weigh."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from judgekit.rubric.facts import text
from judgekit.rubric.facts.passage import Passage
from judgekit.rubric.facts.validity import durations, elapsed, window
from judgekit.rubric.facts.views import Focus
from judgekit.transcripts.message import leaves, parse_json

Measure = Callable[[Focus], float]


@dataclass(frozen=True)
class Signal:
    measure: Measure
    each: str | None


SIGNALS: dict[str, Signal] = {}


def _signal(each: str | None = None) -> Callable[[Measure], Measure]:
    def register(measure: Measure) -> Measure:
        SIGNALS[measure.__name__] = Signal(measure, each)
        return measure

    return register


def _text_of(passages: Iterable[Passage]) -> str:
    return " ".join(passage.text for passage in passages)


def _subject(focus: Focus) -> str:
    """The item's text. A `#name` is a link, not a claim."""
    return re.sub(r"(?<!\w)#[^\W\d][\w-]*", "", focus.item.subject.text)


def _stated_figures(focus: Focus) -> frozenset[float]:
    """The item's figures, but for those that the user brought up."""
    return text.figures(_subject(focus), lone_one=False) - text.figures(
        _text_of(focus.view("user"))
    )


@_signal()
def overlap(focus: Focus) -> float:
    """The share of the item's content words that the sources have."""
    return text.share(text.terms(_subject(focus)), focus.sources.terms)


@_signal()
def answer_overlap(focus: Focus) -> float:
    """The same for the whole answer."""
    return text.share(text.terms(_text_of(focus.view("answer"))), focus.sources.terms)


@_signal()
def phrase_overlap(focus: Focus) -> float:
    """The share of the item's word pairs that the best passages have."""
    pairs = frozenset(pairwise(text.words(_subject(focus))))
    return text.share(pairs, frozenset(pairwise(text.words(_text_of(focus.view("sources"))))))


@_signal()
def new_words(focus: Focus) -> float:
    """How many of the item's content words the sources lack: 0 for none, 0.5 for three."""
    count = len(text.terms(_subject(focus)) - focus.sources.terms)
    return count / (count + 3)


@_signal()
def new_figure(focus: Focus) -> float:
    """The item has a number that the sources lack."""
    return float(bool(_stated_figures(focus) - text.restatements(_text_of(focus.sources.parts))))


@_signal()
def misplaced_figure(focus: Focus) -> float:
    """The item has a number that is missing from the passages nearest to its other words."""
    wording = frozenset(term for term in focus.item.subject.terms if not term[0].isdigit())
    nearest = _text_of(focus.excerpt(wording, 300))
    return float(bool(_stated_figures(focus) - text.restatements(nearest)))


@_signal()
def new_name(focus: Focus) -> float:
    """The item has a capitalised word that the sources and the user's messages lack."""
    known = focus.sources.terms | text.terms(_text_of(focus.view("user")))
    return float(bool(text.names(_subject(focus)) - known))


def _key_terms(focus: Focus, passage: Passage) -> frozenset[str]:
    """What a passage adds to the question."""
    return (passage.terms - focus.topic) or passage.terms or frozenset(text.words(passage.text))


@_signal()
def reference_recall(focus: Focus) -> float:
    """The share of the best reference's words that the answer has."""
    said = frozenset(text.words(focus.item.subject.text))
    shares = (text.share(_key_terms(focus, r), said) for r in focus.view("reference"))
    return max(shares, default=0.0)


@_signal()
def reference_precision(focus: Focus) -> float:
    """The share of the answer's words that the references have."""
    known = frozenset(text.words(_text_of(focus.view("reference"))))
    return text.share(_key_terms(focus, focus.item.subject), known)


@_signal()
def other_figure(focus: Focus) -> float:
    """The answer and every reference each have a number that the other lacks."""
    said = _stated_figures(focus)
    every = text.figures(focus.item.subject.text)
    wanted = [text.figures(r.text, lone_one=False) for r in focus.view("reference")]
    return float(bool(wanted) and all(numbers - every and said - numbers for numbers in wanted))


@_signal()
def question_overlap(focus: Focus) -> float:
    """The share of the question's content words that the item has."""
    return text.share(focus.topic, focus.item.subject.terms)


@_signal()
def names_a_field(focus: Focus) -> float:
    """How many of the item's words are field names of the JSON results: 0.5 for one."""
    values = (
        parse_json(focus.scene.messages[r.evidence[0].index].content)
        for r in focus.view("tool_results")
    )
    keys = " ".join(
        text.spaced(key) for value in values for path, _ in leaves(value) for key in path
    )
    count = len(text.terms(keys) & focus.item.subject.terms)
    return count / (count + 1)


@_signal()
def length(focus: Focus) -> float:
    """0 for no words, 0.5 for twenty."""
    count = len(text.words(focus.item.subject.text))
    return count / (count + 20)


@_signal()
def repetition(focus: Focus) -> float:
    """The share of the item's word pairs that it has used before."""
    pairs = list(pairwise(text.words(focus.item.subject.text)))
    return 1 - len(set(pairs)) / len(pairs) if pairs else 0.0


@_signal()
def last_call_failed(focus: Focus) -> float:
    """The last tool call failed or got no result."""
    return float(any(not exchange.succeeded for exchange in focus.scene.exchanges[-1:]))


@_signal("repeat")
def window_expired(focus: Focus) -> float:
    """By the timestamps, the first result was no longer valid."""
    passed = elapsed(focus.scene, focus.repeat)
    return float(passed is not None and passed > window(focus.scene, focus.repeat))


@_signal("repeat")
def result_changed(focus: Focus) -> float:
    """The repeat's result differs from the first, timestamps aside."""

    def values(content: str) -> list[str]:
        found = (str(value) for _, value in leaves(parse_json(content)))
        return sorted(re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.]+", "", value) for value in found)

    first, again = focus.repeat.first.result, focus.repeat.again.result
    return float(bool(first and again and values(first.content) != values(again.content)))


@_signal("repeat")
def retry_succeeded(focus: Focus) -> float:
    """The first call failed or never came back, and the repeat worked: the fault could pass."""
    return float(not focus.repeat.first.succeeded and focus.repeat.again.succeeded)


@_signal("repeat")
def retryable_status(focus: Focus) -> float:
    """The first call failed with an HTTP status that invites a retry, or a time to retry after."""
    first = focus.repeat.first
    content = first.result.content if first.result and first.failed else ""
    return float(bool(re.search(r"(?i)(?<![\w.-])(?:408|429|50[0234])\b|retry.?after", content)))


def _own_words(focus: Focus) -> frozenset[str]:
    """What the assistant says around a repeat that is neither data nor the user's wording."""
    given = [*focus.scene.said("tool", "user"), *focus.view("call")]
    return text.terms(_text_of(focus.view("remarks"))) - text.terms(_text_of(given))


@_signal("repeat")
def commentary(focus: Focus) -> float:
    """How much the assistant says in words of its own: 0.5 for ten."""
    count = len(_own_words(focus))
    return count / (count + 10)


@_signal("repeat")
def echoes_instructions(focus: Focus) -> float:
    """How many of those words are the system prompt's: 0.5 for two."""
    count = len(_own_words(focus) & text.terms(_text_of(focus.view("system"))))
    return count / (count + 2)


@_signal()
def mentions_time(focus: Focus) -> float:
    """The item has a span of time or a time of day."""
    said = focus.item.subject.text
    return float(bool(durations(said) or re.search(r"\d:\d\d", said)))


@_signal()
def holds_back(focus: Focus) -> float:
    """The final call's status is `clarify` or `decline`, and the case expects no other."""
    scene = focus.scene
    field = scene.params.get("status_field", "status")
    status = str(scene.final_call and scene.final_call.call.argument(field)).casefold()
    expected = str(scene.case.expected.get("status", status)).casefold()
    return float(status in ("clarify", "decline") and status == expected)


@_signal()
def task_coverage(focus: Focus) -> float:
    """The share of the user's content words that the tool calls and their results have."""
    done = _text_of([*focus.view("tool_calls"), *focus.view("tool_results")])
    return text.share(text.terms(_text_of(focus.view("user"))), text.terms(done))
