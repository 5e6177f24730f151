"""Read a reply that answers item by item. One that leaves an item out is an error."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from judgekit._errors import first_few
from judgekit.facts.item_facts import ItemFacts
from judgekit.models.protocol import Failure, Generated
from judgekit.prompts.entries import PromptEntry, checked_quotes
from judgekit.prompts.logprobs import chances_in_order
from judgekit.prompts.questions import Answer, Answers, Question, Questionnaire
from judgekit.prompts.reply import BadReply, answer_in, check_prose, verdicts_in

Due = Mapping[str, Mapping[int, ItemFacts | None]]  # each question's items, by their numbers
Rows = dict[tuple[str, int], tuple[int, Answer]]  # each answer, with its position in the reply


def read_items(
    asked: Questionnaire, due: Due, entries: Sequence[PromptEntry], material: str, output: Generated
) -> Answers | Failure:
    try:
        verdicts, prose = verdicts_in(output.text, material, lambda found: "answers" in found)
        rows, *others = [_rows(verdict["answers"], asked, due, entries) for verdict in verdicts]
        if any(own[key][1].label != rows[key][1].label for own in others for key in rows):
            raise BadReply("the reply holds verdicts that disagree")
        options = [option for q in asked.questions for option in q.criterion.options]
        check_prose(prose, options, {answer.label for _, answer in rows.values()})
    except BadReply as error:
        return Failure("bad_reply", str(error))
    criteria = {question.name: question.criterion for question in asked.questions}
    written = {at: (a.label, criteria[name].options) for (name, _), (at, a) in rows.items()}
    chances = chances_in_order(output.logprobs, len(verdicts[0]["answers"]), written)
    return {
        q.name: [
            _labelled(q, asked, rows[q.name, n][1], chances.get(rows[q.name, n][0]))
            for n in due[q.name]
        ]
        for q in asked.questions
    }


def _rows(given: Any, asked: Questionnaire, due: Due, entries: Sequence[PromptEntry]) -> Rows:
    """Return the answers that are due, and drop others, such as for a step that is only shown."""
    if not isinstance(given, list) or not all(isinstance(fields, dict) for fields in given):
        raise BadReply("`answers` in the reply is not a list of objects")
    questions, rows = {question.name: question for question in asked.questions}, Rows()
    for position, fields in enumerate(given):
        name = next(iter(due)) if len(asked.criteria) == 1 else str(fields.get("question"))
        if name not in due:
            continue
        criterion, number = questions[name].criterion, str(fields.get("item")).removesuffix(".0")
        key = (
            name,
            (int(number) if number.isdecimal() and len(number) < 10 else -1)
            if criterion.by_item
            else 1,
        )
        if key[1] not in due[name]:
            continue
        answer = replace(
            answer_in(fields, name, criterion.options, entries), item=due[name][key[1]]
        )
        if criterion.blames_user and answer.item:
            answer = _with_cause(answer, answer.item, fields.get("user_cause"), entries)
        if rows.setdefault(key, (position, answer))[1].label != answer.label:
            raise BadReply(f"the reply gives {_named(name, answer.item)} two labels")
    if missing := [
        _named(name, item) for name in due for n, item in due[name].items() if (name, n) not in rows
    ]:
        raise BadReply(f"the reply has no answer for {first_few(missing)}")
    return rows


def _named(question: str, item: ItemFacts | None) -> str:
    return f"{item.key} of {question}" if item else question


def _with_cause(
    answer: Answer, item: ItemFacts, cited: Any, entries: Sequence[PromptEntry]
) -> Answer:
    quotes, dropped = checked_quotes(entries, cited)
    earlier = (quote for quote in quotes if quote.source == "messages" and quote.index < item.index)
    cause = next((q for q in earlier if item.facts.messages[q.index].role == "user"), None)
    return replace(answer, cause=cause, dropped_quotes=answer.dropped_quotes + dropped)


def _labelled(
    question: Question, asked: Questionnaire, answer: Answer, chances: Mapping[str, float] | None
) -> Answer:
    """Turn the option that the model chose, and the probabilities of the options, into labels."""
    criterion, params = question.criterion, asked.facts.params
    by_label: dict[str, float] = defaultdict(float, dict.fromkeys(criterion.labels, 0.0))
    for option, chance in (chances or {}).items():
        by_label[criterion.label_of(option, params)] += chance
    return replace(
        answer,
        label=criterion.label_of(answer.label, params),
        grade=answer.label if criterion.grades else None,
        probabilities=dict(by_label) if chances else None,
        from_logprobs=bool(chances),
    )
