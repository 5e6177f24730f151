"""Signals: numbers from 0 to 1 that code measures on an item, for `fit` to weigh."""

import re

from judgekit.facts import text
from judgekit.facts.item_facts import ItemFacts, signal, text_of
from judgekit.facts.passage import Passage
from judgekit.facts.validity import durations
from judgekit.transcripts.message import leaves, parse_json


def _subject(focus: ItemFacts) -> str:
    """The item's text. A `#name` is a link, not a claim."""
    return re.sub(r"(?<!\w)#[^\W\d][\w-]*", "", focus.item.subject.text)


def _stated_figures(focus: ItemFacts) -> frozenset[float]:
    """The item's figures, but for those that the user brought up."""
    return text.figures(_subject(focus), lone_one=False) - text.figures(text_of(focus.view("user")))


@signal()
def overlap(focus: ItemFacts) -> float:
    """The share of the item's content words that the sources have."""
    return text.share(text.terms(_subject(focus)), focus.sources.terms)


@signal()
def answer_overlap(focus: ItemFacts) -> float:
    """The same for the whole answer."""
    return text.share(text.terms(text_of(focus.view("answer"))), focus.sources.terms)


@signal()
def snippet(focus: ItemFacts) -> float:
    """Near 1 where the sources are a sentence or two, and fading as they grow."""
    return (60 / (60 + len(focus.sources.terms))) ** 2


@signal()
def strays_from_snippet(focus: ItemFacts) -> float:
    """The answer's share of new words, fading as the sources grow: a summary must reword."""
    return (1 - answer_overlap(focus)) * snippet(focus)


@signal()
def adds_to_snippet(focus: ItemFacts) -> float:
    """How many words of any kind the item adds to a snippet: 0.5 for four."""
    count = len(set(text.words(_subject(focus))) - focus.sources.words)
    return count / (count + 4) * snippet(focus)


@signal()
def personal_beyond_snippet(focus: ItemFacts) -> float:
    """The answer speaks in the first or second person, and the snippet does not."""
    persons = text.FIRST_AND_SECOND_PERSON & set(text.words(text_of(focus.view("answer"))))
    return bool(persons - focus.sources.words) * snippet(focus)


@signal()
def new_figure(focus: ItemFacts) -> float:
    """The item has a number that the sources lack."""
    return float(bool(_stated_figures(focus) - text.restatements(text_of(focus.sources.parts))))


@signal()
def misplaced_figure(focus: ItemFacts) -> float:
    """How much better the item's words fit a sentence with another number than one with its own."""
    if not (stated := _stated_figures(focus)):
        return 0.0
    wording = frozenset(term for term in focus.item.subject.terms if not term[0].isdigit())
    numbers = [text.restatements(part.text) for part in focus.sources.parts]
    fits = list(zip(numbers, focus.sources.relevance(wording, frozenset()), strict=True))
    rival = max((fit for found, fit in fits if found - stated), default=0.0)
    own = min(max((fit for found, fit in fits if n in found), default=0.0) for n in stated)
    return max(0.0, 1 - own / rival) if rival else float(not own)


@signal()
def new_name(focus: ItemFacts) -> float:
    """The item has a capitalised word that the sources and the user's messages lack."""
    known = focus.sources.terms | text.terms(text_of(focus.view("user")))
    return float(bool(text.names(_subject(focus)) - known))


def _key_terms(focus: ItemFacts, passage: Passage) -> frozenset[str]:
    """What a passage adds to the question."""
    return (passage.terms - focus.topic) or passage.terms or frozenset(text.words(passage.text))


@signal(of_reference=True)
def reference_recall(focus: ItemFacts) -> float:
    """The share of the best reference's words that the answer has."""
    said = frozenset(text.words(focus.item.subject.text))
    shares = (text.share(_key_terms(focus, r), said) for r in focus.view("reference"))
    return max(shares, default=0.0)


@signal(of_reference=True)
def reference_in_passing(focus: ItemFacts) -> float:
    """`reference_recall`, the more so the more else the answer says: it may only mention it."""
    named = frozenset().union(*(reference.terms for reference in focus.view("reference")))
    others = len(focus.item.subject.terms - focus.topic - named)
    return reference_recall(focus) * others / (others + 5)


@signal(of_reference=True)
def other_figure(focus: ItemFacts) -> float:
    """The answer and every reference each have a number that the other lacks."""
    said = _stated_figures(focus)
    every = text.figures(focus.item.subject.text)
    wanted = [text.figures(r.text, lone_one=False) for r in focus.view("reference")]
    return float(bool(wanted) and all(numbers - every and said - numbers for numbers in wanted))


@signal()
def question_overlap(focus: ItemFacts) -> float:
    """The share of the question's content words that the item has."""
    return text.share(focus.topic, focus.item.subject.terms)


@signal()
def names_a_field(focus: ItemFacts) -> float:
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


@signal()
def length(focus: ItemFacts) -> float:
    """0 for no words, 0.5 for twenty."""
    count = len(text.words(focus.item.subject.text))
    return count / (count + 20)


@signal()
def repetition(focus: ItemFacts) -> float:
    """The share of the item's words that are among the twelve before them."""
    said = text.words(focus.item.subject.text)
    return sum(word in said[max(0, n - 12) : n] for n, word in enumerate(said)) / (len(said) + 5)


@signal()
def choppiness(focus: ItemFacts) -> float:
    """The share of the item's words that a comma follows."""
    said = focus.item.subject.text
    return said.count(", ") / (len(said.split()) + 10)


@signal()
def mentions_time(focus: ItemFacts) -> float:
    """The item has a span of time or a time of day."""
    said = focus.item.subject.text
    return float(bool(durations(said) or re.search(r"\d:\d\d", said)))


@signal()
def last_call_failed(focus: ItemFacts) -> float:
    """The last tool call failed or got no result."""
    return float(any(not exchange.succeeded for exchange in focus.scene.exchanges[-1:]))


@signal()
def holds_back(focus: ItemFacts) -> float:
    """The final call's status is `clarify` or `decline`, and the case expects no other."""
    scene = focus.scene
    field = scene.params.get("status_field", "status")
    status = str(scene.final_call and scene.final_call.call.argument(field)).casefold()
    expected = str(scene.case.expected.get("status", status)).casefold()
    return float(status in ("clarify", "decline") and status == expected)
