"""The things that `each` goes through: claims, repeats and replies."""

from collections.abc import Callable
from dataclasses import dataclass

from judgekit.facts.case_facts import CaseFacts, Repeat
from judgekit.facts.passage import Passage, call_evidence
from judgekit.facts.text import figures, names
from judgekit.facts.validity import elapsed, stated_window


@dataclass(frozen=True)
class Item:
    """What one judgement is about. `note` holds facts that code found, for any model."""

    subject: Passage
    index: int
    repeat: Repeat | None = None
    note: str = ""


def _whole(scene: CaseFacts) -> list[Item]:
    return [Item(scene.answer or Passage(""), scene.answer_index)]


def _claims(scene: CaseFacts) -> list[Item]:
    parts = (scene.answer.parts or (scene.answer,)) if scene.answer else ()
    # A short lead-in, such as "The steps are:", claims nothing by itself.
    claims = [p for p in parts[:-1] if not (p.text.endswith(":") and len(p.terms) <= 5)]
    return [Item(part, scene.answer_index) for part in (*claims, *parts[-1:])]


def _repeats(scene: CaseFacts) -> list[Item]:
    return [_repeat_item(scene, repeat) for repeat in scene.repeats]


def _repeat_item(scene: CaseFacts, repeat: Repeat) -> Item:
    first, again = repeat.first, repeat.again
    note = f"The call in message {again.index} repeats the one in message {first.index}."
    if (passed := elapsed(scene, repeat)) is not None:
        note += f" By the timestamps, {passed.total_seconds() / 60:.4g} minutes had passed."
        if (valid := stated_window(scene, repeat)) is not None:
            note += f" The window seems to be {valid.total_seconds() / 60:.4g} minutes."
    evidence = tuple(call_evidence(again, first))
    return Item(Passage(again.call.name, evidence), again.index, repeat, note)


def _replies(scene: CaseFacts) -> list[Item]:
    """What the assistant said, with an answer that it handed to a final tool."""
    said = dict.fromkeys([*scene.said("assistant"), *filter(None, [scene.answer])])
    return [Item(reply, reply.evidence[0].index) for reply in said]


def _reporting(scene: CaseFacts, items: list[Item]) -> list[Item]:
    """After the first result, those with a figure, a name or a result's words, or in brief answer.

    That spares a small model the courtesies. The last one stands in where none is left, so that
    the question still applies.
    """
    results = [e.result_index for e in scene.exchanges if e.result_index is not None]
    first = min(results, default=len(scene.messages))
    returned = frozenset().union(*(result.terms for result in scene.said("tool")))

    def reports(item: Item) -> bool:
        said, asked = item.subject, scene.messages[scene.turn_around(item.index).start].content
        brief_answer = "?" in asked and len(scene.documents[item.index].parts) <= 1
        concrete = figures(said.text, lone_one=False) or names(said.text)
        return bool(brief_answer or concrete or said.terms & returned)

    later = [item for item in items if item.index > first]
    return list(filter(reports, later)) or later[-1:]


def _statements(scene: CaseFacts) -> list[Item]:
    replies = _replies(scene)
    return _reporting(scene, [Item(part, r.index) for r in replies for part in r.subject.parts])


def _reuses(scene: CaseFacts) -> list[Item]:
    return _reporting(scene, [item for item in _replies(scene) if scene.unaided(item.index)])


ITEM_KINDS: dict[str, Callable[[CaseFacts], list[Item]]] = {
    "claim": _claims,
    "repeat": _repeats,
    "reply": _replies,
    "statement": _statements,
    "reuse": _reuses,
}


def items_of(scene: CaseFacts, each: str | None) -> list[Item]:
    return ITEM_KINDS[each](scene) if each else _whole(scene)
