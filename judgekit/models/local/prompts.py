"""The short prompts that the embedded model scores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

from judgekit.results.verdict import Evidence
from judgekit.rubric.criterion import Criterion, Cue
from judgekit.rubric.facts.passage import Passage
from judgekit.rubric.facts.views import Focus

# Flan's third answer, "it is not possible to tell", is no yes.
_YES_NO = {"yes": ("yes", "Yes"), "no": ("no", "No", "it", "It")}
MOST_LABELS = len(ascii_uppercase)


@dataclass(frozen=True)
class Choice:
    """A prompt, and for each label the first words of the replies that stand for it."""

    prompt: str
    replies: Mapping[str, Sequence[str]]
    evidence: Sequence[Evidence]

    @property
    def key(self) -> tuple[str, ...]:
        return self.prompt, *self.replies


def _evidence(passages: Sequence[Passage]) -> list[Evidence]:
    return [passage.evidence[-1] for passage in passages if passage.evidence]


def cue_choices(cue: Cue, focus: Focus) -> Iterator[Choice]:
    """The cue for each combination of its views' passages; none if a view is empty."""
    # A flat row may come without its question, and the answer can still be judged.
    views = (focus.view(view) or [Passage("")] * (view == "question") for view in cue.views)
    for passages in product(*views):
        texts = {view: passage.text for view, passage in zip(cue.views, passages, strict=True)}
        yield Choice(cue.render(**texts), _YES_NO, _evidence(passages))


def question_choice(
    criterion: Criterion, focus: Focus, first_piece: Callable[[str], int | None]
) -> Choice:
    """The criterion's own question, over what it sees."""
    views = ("sources", "item") if criterion.each in ("claim", "statement") else criterion.sees
    shown = {view: focus.view(view) for view in views}
    if criterion.each and "item" not in shown:
        shown["item"] = focus.view("item")
    lines = []
    for view, passages in shown.items():
        title = (criterion.each if view == "item" else view) or ""
        heading = "" if view == "transcript" else f"{title.replace('_', ' ').capitalize()}: "
        lines += [heading + "\n".join(passage.text for passage in passages)] if passages else []
    lines += [focus.item.note, str(criterion.question)]

    words = {label: label.replace("_", " ") for label in criterion.labels}
    meanings = [criterion.labels[label].description for label in words]
    pieces = {first_piece(word) for word in words.values()}
    replies: Mapping[str, Sequence[str]]
    if set(words) == set(_YES_NO):
        replies = _YES_NO
        lines += [f"{w}: {m}" for w, m in zip(words, meanings, strict=True) if m] + ["yes or no"]
    else:
        lettered = None in pieces or len(pieces) < len(words)
        marks = ascii_uppercase[: len(words)] if lettered else list(words.values())
        replies = {label: (mark,) for label, mark in zip(words, marks, strict=True)}
        lines.append("OPTIONS:")
        for word, mark, meaning in zip(words.values(), marks, meanings, strict=True):
            option = f"{word} ({meaning.rstrip('.')})" if meaning else word
            lines.append(f"{mark}. {option}" if lettered else f"- {option}")
    judged = [focus.item.subject, *shown.get("sources", ())]
    evidence = _evidence(judged) or _evidence(focus.view("history")[-1:])
    return Choice("\n".join(filter(None, lines)), replies, evidence)
