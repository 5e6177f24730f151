"""Say in words why an item got its label."""

from judgekit.facts.item_facts import ItemFacts
from judgekit.facts.statements import Field, Statement
from judgekit.facts.support import Support
from judgekit.facts.text import spaced
from judgekit.prompts.questions import Answer
from judgekit.rubric.criterion import Criterion

_LONGEST_CLAIM, _LONGEST_PASSAGE, _MOST_WORDS = 160, 240, 5


def explanation(criterion: Criterion, answer: Answer, label: str, chance: float) -> str:
    """`label` is the final one, which fitted numbers may have changed from the answer's."""
    item = answer.item  # an answer about all the items at once blames none of them
    if answer.is_written:
        changed = f"The model said {answer.label}, and the fitted numbers make that {label}."
        return f"{answer.explanation} {changed * (label != answer.label)}".strip()
    if item and criterion.checks_support:
        return _of_claim(item, criterion.passes(label))
    meaning = (
        criterion.labels[label].description or f'The answer to "{criterion.wording}" is {label}.'
    )
    about = item and (item.note or (criterion.each and f"About {_quoted(item.subject.text)}:"))
    return f"{about or ''} {meaning.rstrip('.')} (probability {chance:.2f}).".strip()


def _quoted(text: str, most: int = _LONGEST_CLAIM) -> str:
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= most else f'"{line[: most - 1]}…"'


def _of_claim(item: ItemFacts, supported: bool) -> str:
    support, claim = item.support, _quoted(item.subject.text)
    nearest = support.nearest_statement
    shown = nearest and nearest.text
    if isinstance(nearest, Statement) and not (nearest.is_row or support.conflicts):
        # One field of a record says little by itself.
        shown = "; ".join(support.sources.statements[n].text for n in support.nearest)
    passage = shown and _quoted(shown, _LONGEST_PASSAGE)
    if supported:
        return f"The sources support {claim}" + (f" with {passage}" if passage else "")
    sentences = [f"The sources do not support {claim}", *_differences(support)[:2]]
    return " ".join([*sentences, f"The nearest passage is {passage}" if passage else ""]).strip()


def _differences(support: Support) -> list[str]:
    found = [_conflict(conflict.field) for conflict in support.conflicts]
    details = [
        *(f"the figure {figure:.15g}" for figure in sorted(support.new_figures)),
        *(f"the name {name}" for name in support.new_names),
    ]
    if details:
        found.append(f"They do not have {' or '.join(details[:_MOST_WORDS])}.")
    elif moved := sorted(support.moved_figures):
        found.append(f"They have the figure {moved[0]:.15g} only in another row.")
    elif words := support.as_written(support.new_words)[:_MOST_WORDS]:
        found.append(f"They do not have the word{'s' * (len(words) > 1)} {', '.join(words)}.")
    return found or ["They have its words, but do not appear to say the same."]


def _conflict(field: Field) -> str:
    value = {True: "true", False: "false", None: "unknown"}[field.holds]
    return f'The record has "{spaced(field.name)}" as {value}.'
