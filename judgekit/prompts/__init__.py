"""Turn a case's questions into a model's request, and the model's output into answers."""

from collections.abc import Callable, Sequence

from judgekit.models.protocol import Failure, Generate, ModelInfo
from judgekit.prompts.classify import classify_prompts
from judgekit.prompts.generate import GeneratePrompts
from judgekit.prompts.questions import Prompt, Questionnaire


def prompts_for(model: ModelInfo) -> Callable[[Questionnaire], Sequence[Prompt | Failure]]:
    """Return the function that writes this model's prompts, for use with one rubric.

    It gives a prompt for each window, or a Failure for one that is too long to send.
    """
    return GeneratePrompts(model) if Generate in model.accepts else classify_prompts
