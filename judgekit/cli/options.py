"""The options that the judging commands share."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit._errors import InputError
from judgekit.transcripts.files import JSON_SUFFIXES, Reader, read_cases
from judgekit.transcripts.formats.documents import FORMATS

RUBRIC_HELP = "A built-in rubric's name or a YAML file."

SetRubric = Annotated[
    str | None, Option("--rubric", help=f"{RUBRIC_HELP} A named set has its own.")
]
Params = Annotated[list[str] | None, Option("--param", metavar="K=V", help="A rubric parameter.")]
Input = Annotated[
    str, Argument(metavar="INPUT", help="A file of cases, a folder of them, or - for stdin.")
]
Fields = Annotated[
    list[str] | None,
    Option(
        "--field",
        metavar="OURS=YOURS",
        help="Where your rows keep a field, as in answer=output.text. May be repeated.",
    ),
]
Format = Annotated[str | None, Option(help=f"Read transcripts as one of: {', '.join(FORMATS)}.")]
Json = Annotated[bool, Option("--json", help="Put JSON, and nothing else, on stdout.")]


def pairs(option: str, given: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        if "=" not in pair:
            raise InputError(f"{option} takes KEY=VALUE, not {pair!r}")
        key, value = pair.split("=", 1)
        if found.setdefault(key, value) != value:
            raise InputError(f"{option} gives {key} two values: {found[key]!r} and {value!r}")
    return found


def reader(fields: list[str] | None, format: str | None) -> Reader:
    return partial(read_cases, fields=pairs("--field", fields), format=format)


def rubric_for(source: str, rubric: str | None) -> str:
    from judgekit.datasets.catalogue import catalogue

    if rubric is None and source not in catalogue():
        raise InputError(f"{source} is not a named set, so give --rubric")
    return rubric or catalogue()[source].rubric


def refuse_to_overwrite(output: Path | None, *sources: str) -> None:
    for source in map(Path, sources):
        if output and output.resolve().is_relative_to(source.resolve()):
            is_input = source.is_file() or output.suffix.lower() in JSON_SUFFIXES
            if is_input and source.exists():
                raise InputError(f"{output} is part of the input; write to another place")
