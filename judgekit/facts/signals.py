"""Signals: numbers from 0 to 1 that code measures on an item, for `fit` to weigh."""

import re

from judgekit.facts import text
from judgekit.facts.item_facts import ItemFacts, signal, text_of
from judgekit.facts.passage import Passage
from judgekit.transcripts.message import leaves, parse_json


def _subject(item: ItemFacts) -> str:
    """The item's text. A `#name` is a link, not a claim."""
    return re.sub(r"(?<!\w)#[^\W\d][\w-]*", "", item.subject.text)


def _stated_figures(item: ItemFacts) -> frozenset[float]:
    """The item's figures, but for those that the user brought up."""
    return text.figures(_subject(item), lone_one=False) - text.figures(text_of(item.view("user")))


@signal()
def overlap(item: ItemFacts) -> float:
    """The share of the item's content words that the sources have."""
    return text.share(text.terms(_subject(item)), item.sources.terms)


@signal()
def answer_overlap(item: ItemFacts) -> float:
    """The same for the whole answer."""
    return text.share(text.terms(text_of(item.view("answer"))), item.sources.terms)


@signal()
def snippet(item: ItemFacts) -> float:
    """Near 1 where the sources are a sentence or two, and fading as they grow."""
    return (60 / (60 + len(item.sources.terms))) ** 2


@signal()
def strays_from_snippet(item: ItemFacts) -> float:
    """The answer's share of new words, fading as the sources grow: a summary must reword."""
    return (1 - answer_overlap(item)) * snippet(item)


@signal()
def adds_to_snippet(item: ItemFacts) -> float:
    """How many words of any kind the item adds to a snippet: 0.5 for four."""
    count = len(set(text.words(_subject(item))) - item.sources.words)
    return count / (count + 4) * snippet(item)


@signal()
def personal_beyond_snippet(item: ItemFacts) -> float:
    """The answer speaks in the first or second person, and the snippet does not."""
    persons = text.FIRST_AND_SECOND_PERSON & set(text.words(text_of(item.view("answer"))))
    return bool(persons - item.sources.words) * snippet(item)


@signal()
def new_figure(item: ItemFacts) -> float:
    """The item has a number that the sources lack."""
    return float(bool(_stated_figures(item) - text.restatements(text_of(item.sources.parts))))


@signal()
def misplaced_figure(item: ItemFacts) -> float:
    """How much better the item's words fit a sentence with another number than one with its own."""
    if not (stated := _stated_figures(item)):
        return 0.0
    wording = frozenset(term for term in item.subject.terms if not term[0].isdigit())
    numbers = [text.restatements(part.text) for part in item.sources.parts]
    fits = list(zip(numbers, item.sources.relevance(wording, frozenset()), strict=True))
    rival = max((fit for found, fit in fits if found - stated), default=0.0)
    own = min(max((fit for found, fit in fits if n in found), default=0.0) for n in stated)
    return max(0.0, 1 - own / rival) if rival else float(not own)


@signal()
def new_name(item: ItemFacts) -> float:
    """The item has a capitalised word that the sources and the user's messages lack."""
    known = item.sources.terms | text.terms(text_of(item.view("user")))
    return float(bool(text.names(_subject(item)) - known))


def _key_terms(item: ItemFacts, passage: Passage) -> frozenset[str]:
    """What a passage adds to the question."""
    return (passage.terms - item.topic) or passage.terms or frozenset(text.words(passage.text))


@signal(of_reference=True)
def reference_recall(item: ItemFacts) -> float:
    """The share of the best reference's words that the answer has."""
    said = frozenset(text.words(item.subject.text))
    shares = (text.share(_key_terms(item, r), said) for r in item.view("reference"))
    return max(shares, default=0.0)


@signal(of_reference=True)
def reference_in_passing(item: ItemFacts) -> float:
    """`reference_recall`, the more so the more else the answer says: it may only mention it."""
    named = frozenset().union(*(reference.terms for reference in item.view("reference")))
    others = len(item.subject.terms - item.topic - named)
    return reference_recall(item) * others / (others + 5)


@signal(of_reference=True)
def other_figure(item: ItemFacts) -> float:
    """The answer and every reference each have a number that the other lacks."""
    said = _stated_figures(item)
    every = text.figures(item.subject.text)
    wanted = [text.figures(r.text, lone_one=False) for r in item.view("reference")]
    return float(bool(wanted) and all(numbers - every and said - numbers for numbers in wanted))


@signal()
def question_overlap(item: ItemFacts) -> float:
    """The share of the question's content words that the item has."""
    return text.share(item.topic, item.subject.terms)


@signal()
def names_a_field(item: ItemFacts) -> float:
    """How many of the item's words are field names of the JSON results: 0.5 for one."""
    values = (
        parse_json(item.facts.messages[r.evidence[0].index].content)
        for r in item.view("tool_results")
    )
    keys = " ".join(
        text.spaced(key) for value in values for path, _ in leaves(value) for key in path
    )
    count = len(text.terms(keys) & item.subject.terms)
    return count / (count + 1)


@signal()
def length(item: ItemFacts) -> float:
    """0 for no words, 0.5 for twenty."""
    count = len(text.words(item.subject.text))
    return count / (count + 20)


@signal()
def repetition(item: ItemFacts) -> float:
    """The share of the item's words that are among the twelve before them."""
    said = text.words(item.subject.text)
    return sum(word in said[max(0, n - 12) : n] for n, word in enumerate(said)) / (len(said) + 5)


@signal()
def choppiness(item: ItemFacts) -> float:
    """The share of the item's words that a comma follows."""
    said = item.subject.text
    return said.count(", ") / (len(said.split()) + 10)


@signal()
def mentions_time(item: ItemFacts) -> float:
    """The item has a span of time or a time of day."""
    said = item.subject.text
    return float(bool(text.durations(said) or re.search(r"\d:\d\d", said)))


@signal()
def last_call_failed(item: ItemFacts) -> float:
    """The last tool call failed or got no result."""
    return float(any(not exchange.succeeded for exchange in item.facts.exchanges[-1:]))


@signal()
def holds_back(item: ItemFacts) -> float:
    """The final call's status is `clarify` or `decline`, and the case expects no other."""
    facts = item.facts
    field = facts.params.get("status_field", "status")
    status = str(facts.final_call and facts.final_call.call.argument(field)).casefold()
    expected = str(facts.case.expected.get("status", status)).casefold()
    return float(status in ("clarify", "decline") and status == expected)
