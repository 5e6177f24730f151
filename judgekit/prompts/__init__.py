"""Turn a case's questions into a model's request, and the model's output into answers."""

from collections.abc import Callable

from judgekit.models.protocol import Generate, ModelInfo
from judgekit.prompts.classify import classify_prompt
from judgekit.prompts.generate import GeneratePrompts
from judgekit.prompts.questions import Prompt, Questionnaire


def prompts_for(model: ModelInfo) -> Callable[[Questionnaire], Prompt]:
    """Return the function that writes this model's prompts, for use with one rubric."""
    return GeneratePrompts() if Generate in model.accepts else classify_prompt
