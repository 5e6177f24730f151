"""Put one of a fitted rubric's error bounds in force."""

from judgekit._errors import InputError, RubricError
from judgekit.rubric.rubric import Rubric


def check_max_error(max_error: float) -> None:
    if not 0 < max_error < 1:
        raise InputError(f"the maximum error is a share between 0 and 1, not {max_error:g}")


def with_max_error(rubric: Rubric, model: str, max_error: float) -> Rubric:
    """The rubric, abstaining for `model` so that its error on the rest stays within `max_error`."""
    check_max_error(max_error)
    fitted = rubric.fitted.get(model)
    remedy = f"run `judgekit fit LABELLED --max-error {max_error:g}` with this rubric and model"
    if fitted is None or fitted.abstention is None:
        raise RubricError(f"{rubric.name} has no error bounds for {model}; {remedy}")
    known = fitted.abstention
    if known.within(max_error) is None:
        lowest = min(bound.max_error for bound in known.bounds)
        raise RubricError(
            f"the {known.cases:,} labels that {rubric.name} was fitted on for {model} support no "
            f"maximum error below {lowest:g}; allow that, or label more cases and {remedy}"
        )
    abstention = known.model_copy(update={"max_error": max_error})
    return rubric.with_fitted(model, fitted.model_copy(update={"abstention": abstention}))
