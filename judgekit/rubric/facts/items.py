"""The things that `each` goes through: claims, repeats and replies."""

from collections.abc import Callable
from dataclasses import dataclass

from judgekit.results.verdict import Evidence
from judgekit.rubric.facts.passage import Passage
from judgekit.rubric.facts.scene import Repeat, Scene
from judgekit.rubric.facts.text import figures, names
from judgekit.rubric.facts.validity import elapsed, stated_window


@dataclass(frozen=True)
class Item:
    """What one judgement is about. `note` holds facts that code found, for any model."""

    subject: Passage
    index: int
    repeat: Repeat | None = None
    note: str = ""


def _whole(scene: Scene) -> list[Item]:
    return [Item(scene.answer or Passage(""), scene.answer_index)]


def _claims(scene: Scene) -> list[Item]:
    parts = (scene.answer.parts or (scene.answer,)) if scene.answer else ()
    # A short lead-in, such as "The steps are:", claims nothing by itself.
    claims = [p for p in parts[:-1] if not (p.text.endswith(":") and len(p.terms) <= 5)]
    return [Item(part, scene.answer_index) for part in (*claims, *parts[-1:])]


def _repeats(scene: Scene) -> list[Item]:
    return [_repeat_item(scene, repeat) for repeat in scene.repeats]


def _repeat_item(scene: Scene, repeat: Repeat) -> Item:
    first, again = repeat.first, repeat.again
    note = f"The call in message {again.index} repeats the one in message {first.index}."
    if (passed := elapsed(scene, repeat)) is not None:
        note += f" By the timestamps, {passed.total_seconds() / 60:.4g} minutes had passed."
        if (valid := stated_window(scene, repeat)) is not None:
            note += f" The window seems to be {valid.total_seconds() / 60:.4g} minutes."
    evidence = tuple(Evidence(index=e.index, quote=e.call.name) for e in (again, first))
    return Item(Passage(again.call.name, evidence), again.index, repeat, note)


def _replies(scene: Scene) -> list[Item]:
    return [Item(said, said.evidence[0].index) for said in scene.said("assistant")]


def _unaided_replies(scene: Scene) -> list[Item]:
    """Replies in turns with no tool call."""
    called = {exchange.index for exchange in scene.exchanges}
    return [item for item in _replies(scene) if called.isdisjoint(scene.turn_around(item.index))]


def _after_a_result(scene: Scene, items: list[Item]) -> list[Item]:
    results = [e.result_index for e in scene.exchanges if e.result_index is not None]
    return [item for item in items if results and item.index > min(results)]


def _reporting(scene: Scene, items: list[Item]) -> list[Item]:
    """Those that may report a result: with a figure, a name or its words, or in brief answer."""
    returned = frozenset().union(*(result.terms for result in scene.said("tool")))

    def reports(item: Item) -> bool:
        said, asked = item.subject, scene.messages[scene.turn_around(item.index).start].content
        brief_answer = "?" in asked and len(scene.documents[item.index].parts) == 1
        concrete = figures(said.text, lone_one=False) or names(said.text)
        return bool(brief_answer or concrete or said.terms & returned)

    return list(filter(reports, _after_a_result(scene, items)))


def _statements(scene: Scene) -> list[Item]:
    replies = _replies(scene)
    return _reporting(scene, [Item(part, r.index) for r in replies for part in r.subject.parts])


ITEM_KINDS: dict[str, Callable[[Scene], list[Item]]] = {
    "claim": _claims,
    "repeat": _repeats,
    "statement": _statements,
    "unaided_reply": _unaided_replies,
    "reuse": lambda scene: _reporting(scene, _unaided_replies(scene)),
}


def items_of(scene: Scene, each: str | None) -> list[Item]:
    return ITEM_KINDS[each](scene) if each else _whole(scene)
