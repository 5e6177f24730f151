"""Slips: what a rubric may hold, but its author hardly meant. Each becomes a warning."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import yaml
from yaml.constructor import SafeConstructor

from judgekit.facts.item_facts import VIEWS
from judgekit.facts.text import terms
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.labels import Label
from judgekit.rubric.yaml_io import TAG

_JINJA = r"\{\{[^{}]*\}\}|\{%[^{}]*%\}"
# Braces and dollars occur in prose too, so these count only around a parameter or a view.
_FIELD = re.compile(r"\$?\{ *([\w.]+) *\}|\$(\w+(?:\.\w+)*)|%\(([\w.]+)\)s")
_COMMENT = re.compile(r"(\s+)#+(.*)")
_SENTENCE_ENDS = (*".?!", "\u3002", "\uff1f")

Keys = tuple[str | int | None, ...]  # the way to a node; None ends the way to a key


def placeholders(
    description: str,
    labels: Mapping[str, Label],
    criteria: Mapping[str, Criterion],
    params: Collection[str],
) -> list[str]:
    """Template syntax that nothing fills in."""
    texts = [("the description", description)]
    for own in (labels, *(criterion.options for criterion in criteria.values())):
        texts += [(f"the description of {name}", label.description) for name, label in own.items()]
    for name, criterion in criteria.items():
        texts.append((f"the question of {name}", criterion.question or ""))
        for key, cue in criterion.cues.items():
            texts += [(f"cue {key}", t) for t in (re.sub(_JINJA, "", cue.ask), *cue.replies)]
    found, known = [], {"params", *params, *VIEWS}
    for where, text in dict.fromkeys(texts):
        fields = (f[0] for f in _FIELD.finditer(text) if f[f.lastindex or 0].split(".")[0] in known)
        if first := next(iter(re.findall(_JINJA, text) or fields), None):
            found.append(
                f"{where} has {first}, which is not filled in: only a cue's prompt is a template, "
                "and only for views such as {{ answer }}; write out what you mean"
            )
    return found


def misread(text: str, root: yaml.Node) -> Iterator[str]:
    """Where YAML reads other than what is written. Raises ValueError if that swaps two labels."""
    scalars = list(_scalars(root, (), root))
    labels = {node.value for keys, node, _ in scalars if _declares_label(keys)}
    quoted = {node.value for keys, node, _ in scalars if _declares_label(keys) and node.style}
    for keys, node, owner in scalars:
        if node.tag in (f"{TAG}int", f"{TAG}float"):
            read = str(SafeConstructor().construct_object(node))
            if _is_quantity(keys) or read == node.value:
                continue
            slip = f"line {node.start_mark.line + 1}: {node.value} is read as {read}"
            if node.value in quoted and read in labels:
                raise ValueError(f"{slip}, which is another label; quote it")
            yield f"{slip}; quote it to keep its spelling, or write {read}"
        elif node.tag in (f"{TAG}str", f"{TAG}null") and not node.style:
            yield from _cut_short(text, keys, node, owner)


def _scalars(node: Any, keys: Keys, owner: Any) -> Iterator[tuple[Keys, Any, Any]]:
    """Each scalar, with the way to it and the nearest key."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield (*keys, None), key, key
            yield from _scalars(value, (*keys, key.value), key)
    elif isinstance(node, yaml.SequenceNode):
        for position, value in enumerate(node.value):
            yield from _scalars(value, (*keys, position), owner)
    else:
        yield keys, node, owner


def _declares_label(keys: Keys) -> bool:
    return keys[-2:-1] == ("labels",) and not isinstance(keys[-1], str)


def _is_quantity(keys: Keys) -> bool:
    match keys:
        case ("format" | "params" | "fitted", *_):
            return True
        case (*_, "labels", str()) | (*_, "labels", str(), "score"):
            return True
    return False


def _cut_short(text: str, keys: Keys, node: Any, owner: Any) -> Iterator[str]:
    """The comments around unquoted free text that read like a part of it."""
    match keys:
        case (*_, None):
            return
        case ("params", *_) | ("name",):
            prose = False
        case (*_, "question" | "description" | "ask" | "text") | (*_, "cues" | "replies", _):
            prose = True
        case _:
            return
    listed, end = isinstance(keys[-1], int), node.end_mark.index
    indent = node.start_mark.column if listed else owner.start_mark.column + 1
    for start in [end] if listed else sorted({owner.end_mark.index + len(":"), end}):
        if not (comment := _COMMENT.match(text, start)):
            continue
        gap, rest = comment.groups()
        kept = node.value if start == end else ""
        ended = kept.endswith(_SENTENCE_ENDS)
        if "\n" in gap and len(gap.rpartition("\n")[2]) < indent:
            continue  # not indented as a text that goes on would be
        if rest[:1].strip():  # as in #42
            cut = len(gap) == 1 or (not ended and ("\n" in gap or rest[0].isdigit()))
        else:  # as in "the # of items" and "ticket # 42"
            rest, last = rest.strip(), "".join(kept.split()[-1:])
            goes_on = rest[:1].isdigit() or (rest[:1].islower() and rest.endswith(_SENTENCE_ENDS))
            dangles = last.isalpha() and not terms(last)
            cut = prose and gap == " " and bool(kept) and not ended and (goes_on or dangles)
        if cut:
            line = text.count("\n", 0, comment.start(2)) + 1
            yield (
                f"line {line}: YAML drops {comment[0].strip()[:40]!r} as a comment; "
                "if it belongs to the text, quote the whole text"
            )
