"""The embedded model: it scores each allowed label by likelihood and generates nothing."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from typing import Any

from judgekit._errors import ModelError
from judgekit._math import softmax
from judgekit.facts.item_facts import ItemFacts
from judgekit.models.local import runtime
from judgekit.models.local.prompts import (
    MOST_LABELS,
    Choice,
    cue_choices,
    question_choice,
    tell_apart,
)
from judgekit.models.local.runtime import Runtime
from judgekit.models.protocol import Answer, Call, Failure, Reply, Request
from judgekit.results.verdict import Usage
from judgekit.rubric.criterion import Criterion

MAX_TOKENS = 2048  # the longest input that Flan-T5 was tuned on
_OWN_QUESTION = ""

Asked = dict[str, list[Choice]]  # by cue


class LocalModel:
    small = True

    def __init__(self, model: str) -> None:
        self.model, self.name = model, f"local:{model}"

    def prepare(self) -> None:
        runtime.load(self.model)

    def texts(self, request: Request) -> dict[str, str]:
        model = runtime.load(self.model)
        prompts = {
            choice.prompt: f"{question.name} {cue}".strip()
            for question in request.questions
            for item in question.items
            for cue, choices in _choices(question.criterion, item, model).items()
            for choice in choices
        }
        return {f"{n}, {title}": prompt for n, (prompt, title) in enumerate(prompts.items(), 1)}

    @property
    def endpoint(self) -> str:
        return f"local {runtime.load(self.model).version}"

    def cost(self, usage: Usage) -> float:
        return 0.0

    def encode(self, request: Request) -> Call | Failure:
        model = runtime.load(self.model)
        asked = {
            question.name: [_choices(question.criterion, item, model) for item in question.items]
            for question in request.questions
        }
        tokens: dict[str, list[int]] = {}  # by prompt: cues that share one share its run
        wanted: dict[str, list[int]] = defaultdict(list)
        for name, items in asked.items():
            for choice in (c for cues in items for group in cues.values() for c in group):
                tokens[choice.prompt] = model.encode(choice.prompt)
                if (length := len(tokens[choice.prompt])) > MAX_TOKENS:
                    cause = (
                        f"{name} needs {length} tokens and {self.name} reads at most {MAX_TOKENS}; "
                        "use a hosted model (openai:NAME or anthropic:NAME) or narrow `sees`"
                    )
                    return Failure("too_long", cause, Usage())
                wanted[choice.prompt] += chain(*_pieces(model, choice).values())
        usage = Usage(requests=1, input_tokens=sum(map(len, tokens.values())))
        runs = {prompt: (tokens[prompt], sorted(set(wanted[prompt]))) for prompt in tokens}

        def decode(text: str) -> Reply:
            pairs = zip(runs.items(), json.loads(text), strict=True)
            logits = {p: dict(zip(own, found, strict=True)) for (p, (_, own)), found in pairs}
            chances = partial(_chances, model, logits)
            answers = {
                q.name: [_answer(q.criterion, item, chances) for item in asked[q.name]]
                for q in request.questions
            }
            lacking = model.unreadable("".join(tokens))[:12]
            warning = f"{self.name} cannot read some characters ({lacking}); it is made for English"
            return Reply(answers, usage, [warning] if lacking else [])

        return Call({"prompts": list(runs.values())}, decode, usage)

    async def send(self, body: dict[str, Any]) -> str:
        model = runtime.load(self.model)
        return json.dumps(await asyncio.gather(*(model.logits(*run) for run in body["prompts"])))


def _chances(
    model: Runtime, logits: Mapping[str, Mapping[int, float]], choice: Choice
) -> dict[str, float]:
    pieces = _pieces(model, choice)
    each = softmax({piece: logits[choice.prompt][piece] for piece in chain(*pieces.values())})
    return {label: sum(each[piece] for piece in own) for label, own in pieces.items()}


def _choices(criterion: Criterion, item: ItemFacts, model: Runtime) -> Asked:
    if criterion.cues:
        return {name: list(cue_choices(cue, item)) for name, cue in criterion.cues.items()}
    if len(criterion.labels) > MOST_LABELS:
        raise ModelError(f"the embedded model takes {MOST_LABELS} labels at most; use a hosted one")
    return {_OWN_QUESTION: [question_choice(criterion, item, model.openings)]}


def _pieces(model: Runtime, choice: Choice) -> dict[str, list[int]]:
    """The tokens that open each label's replies."""
    replies = list(chain(*choice.replies.values()))
    if not tell_apart(replies, model.openings):
        raise ModelError(f"the model cannot tell the replies {replies} apart by their first token")
    return {label: list(chain(*map(model.openings, own))) for label, own in choice.replies.items()}


def _answer(
    criterion: Criterion, asked: Asked, chances: Callable[[Choice], dict[str, float]]
) -> Answer:
    if not criterion.cues:
        (choice,) = asked[_OWN_QUESTION]
        own = chances(choice)
        return Answer(max(own, key=own.__getitem__), evidence=choice.evidence, probabilities=own)
    strongest = {
        name: max(choices, key=lambda choice: chances(choice)["yes"])
        for name, choices in asked.items()
        if choices
    }
    cues = {name: chances(choice)["yes"] for name, choice in strongest.items()}
    combined = _unfitted(criterion, cues)
    return Answer(
        max(combined, key=combined.__getitem__),
        probabilities=combined,
        cues=cues,
        cue_evidence={name: choice.evidence for name, choice in strongest.items()},
    )


def _unfitted(criterion: Criterion, cues: Mapping[str, float]) -> dict[str, float]:
    """The first cue's label holds if some cue speaks for it and none against."""
    label = next(iter(criterion.cues.values())).means
    (other,) = set(criterion.labels) - {label}

    def strongest(side: str) -> float:
        return max((p for name, p in cues.items() if criterion.cues[name].means == side), default=0)

    chance = strongest(label) * (1 - strongest(other))
    return {label: chance, other: 1 - chance}
