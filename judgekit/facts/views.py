"""Views: the named parts of a case that `sees` lists and cues show."""

import re
from dataclasses import replace

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.item_facts import OPENING, ItemFacts, view
from judgekit.facts.passage import Passage, call_evidence, call_prose, document, joined
from judgekit.transcripts.exchange import Exchange

_STEPS = 4


def call_passage(exchange: Exchange) -> Passage:
    return Passage(call_prose(exchange.call), tuple(call_evidence(exchange)))


def result_passages(scene: CaseFacts, exchange: Exchange) -> list[Passage]:
    index = exchange.result_index
    return [] if index is None else [*scene.said("tool", start=index, stop=index + 1)]


@view(source=True)
def transcript(focus: ItemFacts) -> list[Passage]:
    scene, lines = focus.scene, []
    for index, message in enumerate(scene.messages):
        speaker = "Tool result" if message.role == "tool" else message.role.capitalize()
        lines += [f"Assistant thinks: {message.reasoning}"] if message.reasoning else []
        lines += [f"{speaker}: {scene.documents[index].text}"] if message.content else []
        lines += [f"Assistant calls: {call_prose(call)}" for call in message.tool_calls]
    context = [Passage(f"Context: {passage.text}") for passage in focus.view("context")]
    return [*context, *map(Passage, lines)]


@view(source=True)
def system(focus: ItemFacts) -> list[Passage]:
    return [*focus.scene.said("system", "developer")]


@view(source=True)
def user(focus: ItemFacts) -> list[Passage]:
    return [*focus.scene.said("user", stop=focus.item.index)]


@view(source=True)
def question(focus: ItemFacts) -> list[Passage]:
    """The user's last message; with a final tool, all of them, as the last may be a nudge."""
    asked = user(focus) if focus.scene.final_call else user(focus)[-1:]
    return joined(asked) if len(asked) > 1 else asked


@view(source=True)
def earlier_turns(focus: ItemFacts) -> list[Passage]:
    scene = focus.scene
    return [*scene.said("user", "assistant", stop=scene.turn_around(focus.item.index).start)]


@view(source=True)
def answer(focus: ItemFacts) -> list[Passage]:
    return [focus.scene.answer] if focus.scene.answer else []


@view(source=True)
def tool_calls(focus: ItemFacts) -> list[Passage]:
    return [call_passage(e) for e in focus.scene.exchanges if e.index < focus.item.index]


@view(source=True)
def tool_results(focus: ItemFacts) -> list[Passage]:
    """The results so far, without the acknowledgements of a final tool."""
    scene = focus.scene
    working = {exchange.result_index for exchange in scene.exchanges}
    endings = {exchange.result_index for exchange in scene.case.transcript.exchanges} - working
    results = scene.said("tool", stop=focus.item.index)
    return [result for result in results if result.evidence[0].index not in endings]


@view(source=True)
def context(focus: ItemFacts) -> list[Passage]:
    return [document(text, n, "context") for n, text in enumerate(focus.scene.case.context)]


@view(source=True)
def reference(focus: ItemFacts) -> list[Passage]:
    return [document(text, n, "reference") for n, text in enumerate(focus.scene.case.reference)]


@view()
def item(focus: ItemFacts) -> list[Passage]:
    return [focus.item.subject] if focus.item.subject.text else []


@view()
def sources(focus: ItemFacts) -> list[Passage]:
    """A long claim may merge several facts, so it is shown more of the sources."""
    claim = focus.item.subject
    return focus.excerpt(claim.terms, min(max(440, 6 * len(claim.text)), 1100))


@view()
def any_reference(focus: ItemFacts) -> list[Passage]:
    references = focus.view("reference")
    text = " or ".join(reference.text.rstrip(".") for reference in references)
    return [Passage(text, references[0].evidence)] if references else []


@view()
def task(focus: ItemFacts) -> list[Passage]:
    return joined(user(focus))


@view()
def last_request(focus: ItemFacts) -> list[Passage]:
    """The last of several things that the question asks for: the likeliest to be dropped."""
    last = [part for question in question(focus) for part in question.parts][-1:]
    clauses = [(c, s) for s in last for c in re.split(r",? (?:and|then) (?:then )?", s.text)[1:]]
    return [replace(sentence, text=clause) for clause, sentence in clauses[-1:]]


@view()
def user_since_result(focus: ItemFacts) -> list[Passage]:
    results = tool_results(focus)
    start = results[-1].evidence[0].index if results else focus.item.index
    return [*focus.scene.said("user", start=start, stop=focus.item.index)]


@view("reply")
def unaided_reply(focus: ItemFacts) -> list[Passage]:
    return [focus.item.subject] if focus.scene.unaided(focus.item.index) else []


@view()
def last_steps(focus: ItemFacts) -> list[Passage]:
    """The last calls, each with the opening of its result."""
    steps = []
    for exchange in focus.scene.exchanges[-_STEPS:]:
        result = (
            "".join(passage.text for passage in result_passages(focus.scene, exchange))
            or "no result"
        )
        call = call_passage(exchange)
        steps.append(replace(call, text=f"{call.text[:OPENING]} returned {result[:OPENING]}"))
    return joined(steps)
