"""The embedded model: it scores each allowed label by likelihood and generates nothing."""

import asyncio
from collections.abc import Mapping, Sequence

from judgekit._errors import ModelError
from judgekit.models.local import runtime
from judgekit.models.local.prompts import MOST_LABELS, Choice, cue_choices, question_choice
from judgekit.models.local.runtime import Runtime
from judgekit.models.protocol import Answer, Failure, Reply, Request
from judgekit.results.verdict import Usage
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.facts.views import Focus
from judgekit.rubric.fitted import softmax

MAX_TOKENS = 2048  # the longest input that Flan-T5 was tuned on
_OWN_QUESTION = ""

Asked = dict[str, list[Choice]]  # by cue
Scored = Mapping[tuple[str, ...], dict[str, float]]  # by Choice.key


class LocalModel:
    small = True

    def __init__(self, model: str) -> None:
        self.model, self.name = model, f"local:{model}"

    def prepare(self) -> None:
        runtime.load(self.model)

    async def answer(self, request: Request) -> Reply | Failure:
        model = runtime.load(self.model)
        asked = {
            question.name: [_choices(question.criterion, focus, model) for focus in question.items]
            for question in request.questions
        }
        choices: dict[tuple[str, ...], Choice] = {}
        tokens: dict[tuple[str, ...], list[int]] = {}
        for name, items in asked.items():
            for choice in (c for item in items for group in item.values() for c in group):
                choices[choice.key], tokens[choice.key] = choice, model.encode(choice.prompt)
                if (length := len(tokens[choice.key])) > MAX_TOKENS:
                    cause = (
                        f"{name} needs {length} tokens and {self.name} reads at most {MAX_TOKENS}; "
                        "use a hosted model (openai:NAME or anthropic:NAME) or narrow `sees`"
                    )
                    return Failure("too_long", cause, Usage())
        loop = asyncio.get_running_loop()
        scoring = (
            loop.run_in_executor(model.workers, _score, model, tokens[key], choice)
            for key, choice in choices.items()
        )
        scored = dict(zip(choices, await asyncio.gather(*scoring), strict=True))
        answers = {
            question.name: [_answer(question.criterion, i, scored) for i in asked[question.name]]
            for question in request.questions
        }
        usage = Usage(requests=1, input_tokens=sum(map(len, tokens.values())))
        lacking = model.unreadable("".join(choice.prompt for choice in choices.values()))
        warning = (
            f"{self.name} cannot read some characters ({lacking[:12]}); it is made for English"
        )
        return Reply(answers, usage, [warning] if lacking else [])


def _choices(criterion: Criterion, focus: Focus, model: Runtime) -> Asked:
    if criterion.cues:
        return {name: list(cue_choices(cue, focus)) for name, cue in criterion.cues.items()}
    if len(criterion.labels) > MOST_LABELS:
        raise ModelError(f"the embedded model takes {MOST_LABELS} labels at most; use a hosted one")
    return {_OWN_QUESTION: [question_choice(criterion, focus, model.first_piece)]}


def _score(model: Runtime, tokens: Sequence[int], choice: Choice) -> dict[str, float]:
    pieces = {word: model.encode(word)[0] for words in choice.replies.values() for word in words}
    chances = softmax(dict(zip(pieces, model.logits(tokens, [*pieces.values()]), strict=True)))
    return {label: sum(chances[word] for word in words) for label, words in choice.replies.items()}


def _answer(criterion: Criterion, asked: Asked, scored: Scored) -> Answer:
    if not criterion.cues:
        (choice,) = asked[_OWN_QUESTION]
        chances = scored[choice.key]
        label = max(chances, key=chances.__getitem__)
        return Answer(label, evidence=choice.evidence, probabilities=chances)
    strongest = {
        name: max(choices, key=lambda choice: scored[choice.key]["yes"])
        for name, choices in asked.items()
        if choices
    }
    cues = {name: scored[choice.key]["yes"] for name, choice in strongest.items()}
    chances = _unfitted(criterion, cues)
    return Answer(
        max(chances, key=chances.__getitem__),
        probabilities=chances,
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
