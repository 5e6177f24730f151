"""Checks on an agent that reads documents from a catalogue and ends with a final call."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from judgekit.checks.answer import check_final_call
from judgekit.checks.registry import CheckResult, MissingInput, builtin
from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.passage import call_evidence
from judgekit.results.verdict import Evidence
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import leaves, parse_json

# Not a heading, a URL's fragment or a number such as "#1".
_HASH_NAME = re.compile(r"(?<![\w/&#])#((?!\d+\b(?!-\w))\w+(?:[-./]\w+)*)")


def _names(value: Any) -> list[str]:
    """Document names from a list or from text. `#name` equals `name`."""
    if isinstance(value, str):
        value = parse_json(value) if value.startswith("[") else value.split(",")
    values = value if isinstance(value, list | tuple) else [] if value is None else [value]
    names = (str(name).strip().removeprefix("#") for name in values)
    return list(dict.fromkeys(name for name in names if name))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "nothing"


def _reads(facts: CaseFacts) -> dict[str, Exchange]:
    """The documents that were read with success, by name."""
    reads = {}
    for exchange in facts.exchanges:
        if exchange.call.name == facts.params.get("read_tool", "read_file") and exchange.succeeded:
            arguments = exchange.call.arguments
            if isinstance(arguments, dict):
                field = facts.params.get("name_field", "name")
                if field not in arguments and len(arguments) > 1:
                    raise ValueError(f"{exchange.call} has no {field!r}; set parameter name_field")
                arguments = arguments.get(field, next(iter(arguments.values()), None))
            reads.update(
                dict.fromkeys(
                    _names([arguments] if isinstance(arguments, str) else arguments), exchange
                )
            )
    return reads


def _final(facts: CaseFacts, field: str) -> tuple[Any, list[Evidence]]:
    """A field of the last final call, whose name is the parameter `<field>_field`."""
    if facts.final_call is None:
        return None, []
    name = facts.params.get(f"{field}_field", field)
    return facts.final_call.call.argument(name), call_evidence(facts.final_call)


def _is_flat(facts: CaseFacts) -> bool:
    """Whether the case is a question and an answer alone, which could not show a call."""
    return facts.case.transcript.format == "question-answer" and not facts.calls


def _check_absent(facts: CaseFacts, field: str) -> None:
    """Raise unless it was the agent that left this field of the final call out."""
    check_final_call(facts, field)
    if facts.final_call is None and facts.answer is None:
        return  # it never finished
    name = facts.params.get(f"{field}_field", field)
    places = {
        "the row": facts.case.metadata,
        "the answer's text": facts.answer and parse_json(facts.answer.original),
    }
    if facts.exchanges and facts.final_call is None:
        last = facts.exchanges[-1].call
        places[f"the call of {last.name}"] = last.arguments
    wanted = f"the {name} is read from a call of {facts.params.get('final_tool', 'the final tool')}"
    for place, value in places.items():
        if any(name.casefold() in map(str.casefold, path) for path, _ in leaves(value)):
            raise MissingInput(f"{wanted}, but this case has it in {place}")
    if _is_flat(facts):
        raise MissingInput(f"{wanted}, and this case has no tool calls")


def _check_unread(facts: CaseFacts, names: Collection[str]) -> None:
    """Raise if the agent may have read these documents in a way that the rubric does not see."""
    tool = facts.params.get("read_tool", "read_file")
    if not names or any(exchange.call.name == tool for exchange in facts.calls):
        return
    for call in (exchange.call for exchange in facts.exchanges):
        if any(name in names for _, value in leaves(call.arguments) for name in _names(value)):
            raise MissingInput(
                f"{tool} is never called; if {call.name} reads documents, set parameter read_tool"
            )
    if facts.case.context or _is_flat(facts):
        has = "documents only as context" if facts.case.context else "no tool calls"
        raise MissingInput(f"reads are calls of {tool}, and this case has {has}")


def _same(left: object, right: object) -> bool:
    return str(left).strip().casefold() == str(right).strip().casefold()


@builtin("Was a document read with success?")
def read_any(facts: CaseFacts) -> CheckResult:
    reads = _reads(facts)
    return CheckResult(bool(reads), f"Read: {_listed(reads)}.", call_evidence(*reads.values()))


@builtin("Does the final status equal the expected one?")
def status_match(facts: CaseFacts) -> CheckResult:
    expected = facts.case.expected.get("status")
    if expected is None:
        return CheckResult(None, "The case expects no status.")
    status, evidence = _final(facts, "status")
    if status is None:
        _check_absent(facts, "status")
    explanation = f"The status is {'missing' if status is None else status}; expected {expected}."
    return CheckResult(status is not None and _same(status, expected), explanation, evidence)


@builtin("Were all the expected documents read?")
def routing(facts: CaseFacts) -> CheckResult:
    reads, expected = _reads(facts), facts.case.expected.get("reads")
    required = _names(expected)
    missed = [name for name in required if name not in reads]
    measures = {
        "routing_recall": 1 - len(missed) / len(required) if required else None,
        "extra_reads": None if expected is None else [n for n in reads if n not in required],
    }
    if not required:
        return CheckResult(None, "The case requires no read.", measures=measures)
    _check_unread(facts, missed)
    explanation = f"Required: {_listed(required)}. Missed: {_listed(missed)}."
    evidence = call_evidence(*(reads[name] for name in required if name in reads))
    return CheckResult(not missed, explanation, evidence, measures)


@builtin("Was every cited document read?")
def citations_read(facts: CaseFacts) -> CheckResult:
    value, evidence = _final(facts, "cited")
    cited, reads = _names(value), _reads(facts)
    if not cited:
        return CheckResult(None, "Nothing is cited.")
    unread = [name for name in cited if name not in reads]
    _check_unread(facts, unread)
    return CheckResult(
        not unread, f"Cited: {_listed(cited)}. Not read: {_listed(unread)}.", evidence
    )


@builtin("Is the source label the general one, or was a document read?")
def source_label(facts: CaseFacts) -> CheckResult:
    label, evidence = _final(facts, "source_label")
    if facts.final_call is None:
        return CheckResult(None, "There is no final call.")
    reads = _reads(facts)
    general = _same(label, facts.params.get("general_label", "general"))
    if not (general or reads):
        if label is None:
            _check_absent(facts, "source_label")
        _check_unread(facts, _names(facts.params.get("catalogue")))
    return CheckResult(
        general or bool(reads), f"Labelled {label}; read {_listed(reads)}.", evidence
    )


@builtin("Is every #name that the answer offers in the catalogue, or from the user?")
def names_exist(facts: CaseFacts) -> CheckResult:
    catalogue = {name.casefold() for name in _names(facts.params.get("catalogue"))}
    if not catalogue or facts.answer is None:
        return CheckResult(None, "There is no answer." if catalogue else "There is no catalogue.")
    user_text = " ".join(said.original for said in facts.texts_of("user"))
    invented = [
        name
        for name in dict.fromkeys(_HASH_NAME.findall(facts.answer.original))
        if name.casefold() not in catalogue and not _mentions(user_text, name)
    ]
    evidence = [Evidence(index=facts.answer_index, quote=f"#{name}") for name in invented]
    return CheckResult(
        not invented, f"Offered but not in the catalogue: {_listed(invented)}.", evidence
    )


def _mentions(text: str, name: str) -> bool:
    spelled = r"[-_ ]".join(map(re.escape, re.split(r"[-_]", name)))
    return re.search(rf"(?<![\w-]){spelled}(?![\w-])", text, re.IGNORECASE) is not None
