"""The short prompts that the embedded model scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from judgekit.facts.item_facts import ItemFacts
from judgekit.facts.passage import Passage
from judgekit.results.verdict import Evidence
from judgekit.rubric.criterion import YES_NO_UNSURE, Criterion, Cue

MOST_LABELS = len(ascii_uppercase)

Openings = Callable[[str], Sequence[int]]


@dataclass(frozen=True)
class Choice:
    """A prompt, and for each label the replies that stand for it."""

    prompt: str
    replies: Mapping[str, Sequence[str]]
    evidence: Sequence[Evidence]


def _first_against_rest(replies: Sequence[str]) -> dict[str, Sequence[str]]:
    return {"yes": replies[:1], "no": replies[1:]}


def _evidence(passages: Sequence[Passage]) -> list[Evidence]:
    return [passage.evidence[-1] for passage in passages if passage.evidence]


def cue_choices(cue: Cue, item: ItemFacts) -> Iterator[Choice]:
    """The cue for each combination of its views' passages; none if a view is empty."""
    # A flat row may come without its question, and the answer can still be judged.
    views = (item.view(view) or [Passage("")] * (view == "question") for view in cue.views)
    for passages in product(*views):
        texts = {view: passage.text for view, passage in zip(cue.views, passages, strict=True)}
        yield Choice(cue.render(**texts), _first_against_rest(cue.replies), _evidence(passages))


def tell_apart(replies: Sequence[str], openings: Openings) -> bool:
    pieces = [piece for reply in replies for piece in openings(reply)]
    return all(map(openings, replies)) and len(set(pieces)) == len(pieces)


def question_choice(criterion: Criterion, item: ItemFacts, openings: Openings) -> Choice:
    """The criterion's own question, over what it sees."""
    views = ("sources", "item") if criterion.each in ("claim", "statement") else criterion.sees
    shown = {view: item.view(view) for view in views}
    if criterion.each and "item" not in shown:
        shown["item"] = item.view("item")
    lines = []
    for view, passages in shown.items():
        title = (criterion.each if view == "item" else view) or ""
        heading = "" if view == "transcript" else f"{title.replace('_', ' ').capitalize()}: "
        lines += [heading + "\n".join(passage.text for passage in passages)] if passages else []
    lines += [item.note, str(criterion.question)]

    words = {label: label.replace("_", " ") for label in criterion.labels}
    meanings = [criterion.labels[label].description for label in words]
    replies: Mapping[str, Sequence[str]]
    if set(words) == {"yes", "no"}:
        replies = _first_against_rest(YES_NO_UNSURE)
        lines += [f"{w}: {m}" for w, m in zip(words, meanings, strict=True) if m] + ["yes or no"]
    else:
        lettered = not tell_apart(list(words.values()), openings)
        marks = ascii_uppercase[: len(words)] if lettered else list(words.values())
        replies = {label: (mark,) for label, mark in zip(words, marks, strict=True)}
        lines.append("OPTIONS:")
        for word, mark, meaning in zip(words.values(), marks, meanings, strict=True):
            option = f"{word} ({meaning.rstrip('.')})" if meaning else word
            lines.append(f"{mark}. {option}" if lettered else f"- {option}")
    judged = [item.subject, *shown.get("sources", ())]
    evidence = _evidence(judged) or _evidence(item.view("question"))
    return Choice("\n".join(filter(None, lines)), replies, evidence)
