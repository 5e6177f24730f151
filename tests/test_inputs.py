"""Cases under other names and in tables, limits, and `show`."""

import csv
import io
import json
import sys
import tracemalloc
import zipfile
from xml.etree.ElementTree import ParseError

import conversation as same
import numpy as np
import openpyxl
import pandas as pd
import pytest
from support import ROW, TONE, prompt_of, says, user, write_lines

import judgekit as jk
from judgekit.files import limits

ROWS = [
    {"task": "007", "traj": same.chat()[:-1], "out": {"text": same.ANSWER}, "gold": "Oslo"},
    {"task": "8", "traj": [user("Café?")], "out": {"text": '-1, "or" so\nI think'}, "gold": None},
]
FIELDS = {"id": "task", "messages": "traj", "answer": "out.text", "reference": "gold"}


def essence(cases):
    return [(case.id, case.transcript, case.reference) for case in cases]


def as_json_cells(frame):
    return frame.map(lambda cell: json.dumps(cell) if isinstance(cell, list | dict) else cell)


SAVERS = {
    "a.jsonl": lambda frame, path: write_lines(path, ROWS),
    "a.json": lambda frame, path: frame.to_json(path, orient="records", indent=1),
    "python.csv": lambda frame, path: frame.to_csv(path),
    "json.csv": lambda frame, path: as_json_cells(frame).to_csv(path, sep=";", encoding="cp1252"),
    "flat.tsv": lambda _, path: pd.json_normalize(ROWS).to_csv(path, sep="\t", encoding="utf-16"),
    "a.xlsx": lambda frame, path: as_json_cells(frame).to_excel(path, index=False, startrow=2),
}


@pytest.mark.parametrize("name", [*SAVERS, "a frame"])
def test_named_fields_give_the_same_cases_from_any_file(tmp_path, name):
    source = frame = pd.DataFrame(ROWS)
    if name in SAVERS:
        SAVERS[name](frame, source := tmp_path / name)
    assert essence(jk.read_cases(source, fields=FIELDS)) == [
        ("007", jk.Transcript(same.chat()), ("Oslo",)),
        ("8", jk.Transcript([user("Café?"), says('-1, "or" so\nI think')]), ()),
    ]


def test_a_tables_columns_may_be_in_any_letter_case_or_nested(tmp_path):
    text = (
        'Runs\n\nID,Question,Answer,Known flake,expected.reads,Context\n01,Q,[1],TRUE,"[""a""]",c\n'
    )
    (tmp_path / "a.csv").write_text(text)
    fields = {"known_flake": True, "expected": {"reads": ["a"]}, "context": "c"}
    expected = jk.Case(id="01", question="Q", answer="[1]", **fields)
    assert list(jk.read_cases(tmp_path / "a.csv")) == [expected]


def test_a_nested_column_may_be_in_any_letter_case_but_keeps_a_raters_name(tmp_path):
    header = "Answer,Expected.Status,RUN_USAGE.INPUT_TOKENS,Run Usage.Latency S,Labels.Ann B"
    (tmp_path / "a.csv").write_text(f"{header}\nA,ok,12,1.5,yes\n")
    usage = {"input_tokens": 12, "latency_s": 1.5}
    fields = {"expected": {"status": "ok"}, "run_usage": usage, "labels": {"Ann B": "yes"}}
    assert list(jk.read_cases(tmp_path / "a.csv")) == [jk.Case(id="1", answer="A", **fields)]


def test_a_spreadsheets_serial_date_is_not_taken_for_seconds(tmp_path):
    (tmp_path / "a.csv").write_text("role,content,Timestamp\nuser,Q,46024.416667\n")
    (found,) = jk.read_cases(tmp_path / "a.csv")
    assert "row 2: timestamp 46024.416667 may be days or seconds" in found.cause
    (tmp_path / "a.csv").write_text("role,content,Timestamp\nuser,Q,1767348000\n")
    (case,) = jk.read_cases(tmp_path / "a.csv")
    assert case.transcript.messages[0].timestamp.isoformat() == "2026-01-02T10:00:00+00:00"


def test_a_judge_takes_a_frame_as_it_is(provider):
    frame = pd.DataFrame([ROW, {**ROW, "answer": None}], index=pd.Index(["a", "b"], name="id"))
    verdicts = jk.Judge(TONE, "openai:gpt-test").map(frame)
    assert [(v.id, v.status) for v in verdicts] == [("a", "ok"), ("b", "error")]


def test_a_table_with_a_row_for_each_message_is_grouped(tmp_path):
    lines = ["Session ID,role,content", "1,user,a", "2,user,b", "1,assistant,c", "2,assistant,d"]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    found = [(c.id, [m.content for m in c.messages.messages]) for c in jk.read_cases(tmp_path)]
    assert found == [("1", ["a", "c"]), ("2", ["b", "d"])]


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("reference=gld", "did you mean 'gold'"),
        ("answer=out.txt", "unknown field 'out.txt'"),
        ("traj=messages", "write ours=yours"),
        ("answer", "--field takes"),
    ],
)
def test_a_slip_in_a_field_stops_the_run_before_any_request(cli, provider, field, message):
    write_lines("a.jsonl", ROWS)
    options = ["--field", "messages=traj", "--field", field, "--model", "openai:gpt-test"]
    done = cli("score", "a.jsonl", "--rubric", TONE, *options)
    assert (done.returncode, provider.requests) == (2, [])
    assert message in done.stderr


def test_show_prints_each_call_with_its_result_and_the_rows_that_are_no_case(cli):
    write_lines("a.jsonl", [same.anthropic(), {"output": "\x1b[2J"}, {"answer": "\x1b[2J"}])
    done = cli("show", "a.jsonl")
    assert done.returncode == 3 and "\x1b" not in done.stdout
    assert "case 1 (anthropic; messages 8, tool calls 3, with a result 3)" in done.stdout
    assert "[4] tool, failure of get in [2]\nError: station down" in done.stdout
    assert "a.jsonl, line 2: a case needs" in done.stdout


def test_show_prints_the_prompt_that_is_sent(cli, provider, hosted):
    write_lines("a.jsonl", [ROW, same.chat()])
    options = ["a.jsonl", "--rubric", "redundant_tool_call"]
    shown = cli("show", *options).stdout
    first, second = map(json.loads, cli("show", *options, "--json").stdout.splitlines())
    assert provider.requests == []
    cli("score", *options, "--model", hosted)
    asked = [*first["requests"], *second["requests"]]
    sent = {prompt_of(body).strip() for body in provider.requests}
    assert sent == {f"{request['system']}\n{request['user']}".strip() for request in asked}
    assert all(request["user"] in shown for request in asked)


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_a_line_over_the_limit_is_one_error(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    write_lines(tmp_path / name, [{"answer": "x" * 3000}, ROW] * 2)
    found = list(jk.read_cases(tmp_path / name))
    assert [case.id for case in found] == ["1", "2", "3", "4"]
    assert all(f"line {n}: longer than the limit of 1,000" in found[n - 1].cause for n in (1, 3))


@pytest.mark.parametrize("name", ["a.json", "a.txt", "a", "-"])
@pytest.mark.parametrize("layout", ["[{}]", "\n[{}]\n", "[\n{}\n]"])
def test_a_json_documents_line_may_be_as_long_as_the_document(tmp_path, monkeypatch, name, layout):
    def read(count):
        data = layout.format(",".join([json.dumps(ROW)] * count)).encode()
        (tmp_path / name).write_bytes(data)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return [texts(case)[-1][1] for case in jk.read_cases(name)]

    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2**20)
    assert read(100) == [ROW["answer"]] * 100
    with pytest.raises(jk.JudgekitError, match="more than 1 MiB, which is the limit"):
        read(20_000)


def workbook(path, styled=()):
    book = openpyxl.Workbook()
    for row in [["id", "answer", None, "note"], *([n, f"A{n}"] for n in range(300))]:
        book.active.append(row)
    for place in styled:
        book.active[place].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    return path


@pytest.mark.parametrize("styled", [["XFD1"], ["XFD7", "XFD900"], ["A100000"]])
def test_empty_cells_with_a_style_take_no_memory(tmp_path, styled):
    def read(path):
        tracemalloc.start()
        try:
            return list(jk.read_cases(path)), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    plain, usual = read(workbook(tmp_path / "plain.xlsx"))
    cases, peak = read(workbook(tmp_path / "styled.xlsx", styled))
    assert cases == plain and len(cases) == 300 and peak < usual + 2**21


@pytest.mark.parametrize("error", [MemoryError(), ParseError("out of memory: line 1, column 0")])
@pytest.mark.parametrize("wrapped", [False, True])
def test_a_lack_of_memory_is_not_called_damage(tmp_path, monkeypatch, error, wrapped):
    def load(*_, **__):
        wrapper = TypeError("expected <class 'str'>")
        wrapper.__context__ = error
        raise wrapper if wrapped else error

    monkeypatch.setattr(openpyxl, "load_workbook", load)
    with pytest.raises(jk.JudgekitError, match=r"a\.xlsx: there is not enough memory"):
        list(jk.read_cases(workbook(tmp_path / "a.xlsx")))


@pytest.mark.parametrize("name", ["a.eval", "a.xlsx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("samples/1_epoch_1.json", " " * 2**21)
    with pytest.raises(jk.JudgekitError, match="unpacks to more than 1 MiB"):
        list(jk.read_cases(tmp_path / name))


@pytest.mark.parametrize(
    "alias", ["[{0}, {0}, {0}, {0}]", "{{<<: [{0}, {0}, {0}, {0}]}}"], ids=["lists", "merges"]
)
def test_yaml_aliases_that_multiply_are_refused(tmp_path, alias):
    levels = [f"  k{n}: &k{n} {alias.format(f'*k{n - 1}')}" for n in range(1, 20)]
    (tmp_path / "a.yaml").write_text("\n".join(["params:", "  k0: &k0 {a: 1}", *levels]))
    with pytest.raises(jk.JudgekitError, match="limit of 100,000 values"):
        jk.Rubric.load(tmp_path / "a.yaml")


def test_lines_are_read_only_as_cases_are_wanted():
    def endless():
        while True:
            yield ROW

    cases = jk.read_cases(endless(), fields={"reference": "question"})
    assert next(cases).reference == (ROW["question"],)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_verdicts_as_a_table_keep_text_as_text(cli, provider, suffix):
    ids = ["=1+1", "+1", "-1", "@a", "007"]
    write_lines("a.jsonl", [*({**ROW, "id": id} for id in ids), {"id": "bad\x00"}])
    done = cli("score", "a.jsonl", "--rubric", TONE, "--model", "openai:t", "-o", f"v.{suffix}")
    assert done.returncode == 3
    if suffix == "xlsx":
        cells = list(openpyxl.load_workbook("v.xlsx").active.iter_rows())
        assert {row[0].data_type for row in cells} == {"s"}
        rows = [[cell.value for cell in row] for row in cells]
    else:
        with open(f"v.{suffix}", encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
            rows = list(csv.reader(file, delimiter="," if suffix == "csv" else "\t"))
        ids = [id if id == "007" else f"'{id}" for id in ids]
    assert rows[0][:3] == ["id", "status", "label"]
    assert [row[:3] for row in rows[1:6]] == [[id, "ok", "polite"] for id in ids]
    assert rows[6][1] == "error" and not any(rows[6][2:4])


def texts(case):
    return [(message.role, message.content) for message in case.transcript.messages]


QA = [("user", "Q"), ("assistant", "A")]
REPLY = {"choices": [{"message": says("A")}]}


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        ({"input": "raw", "model": "m", "question": "Q", "answer": "A"}, {}),
        ({"prompt": "Q", **REPLY}, {"question": "prompt"}),
        ({"task": "Q", "messages": [says("A")]}, {"question": "task"}),
        ({"question": [user("Q")], "answer": REPLY}, {}),
        ({"question": "Q", "answer": [{"type": "text", "text": "A"}]}, {}),
        ({"messages": [user("Q"), says("A")], "out": "A"}, {"answer": "out"}),
        ({"question": ["Q"], "answer": ["A"]}, {}),
        ({"q": {"0": "Q"}, "answer": {"0": "A"}}, {"question": "q"}),
    ],
)
def test_a_question_and_its_answer_are_found_in_any_shape(row, fields):
    assert [texts(case) for case in jk.read_cases([row], fields=fields)] == [QA]


@pytest.mark.parametrize("run", [same.atif(), {"messages": same.chat()}], ids=["atif", "chat"])
def test_a_named_answer_ends_the_run_and_an_unnamed_one_is_mentioned(run):
    (named,) = jk.read_cases([{**run, "out": "B", "label": "x"}], fields={"answer": "out"})
    assert (named.transcript, named.label) == (jk.Transcript([*same.chat(), says("B")]), "x")
    unnamed = jk.Case(**run, answer="B").transcript
    assert unnamed == jk.Transcript(same.chat()) and "answer is not used" in unnamed.notes[0]


@pytest.mark.parametrize(
    ("rows", "path"),
    [
        ([{"session_id": 1, **user("Q")}, {"session_id": 1, **says("A")}], "content"),
        ([{"version": 2}, says("Hello"), says("?"), user("Q")], "content"),
        ([{"Role": "User", "Text": "Q"}, {"Role": "Bot", "Text": "A"}], "text"),
        ([{"message": user("Q")}, {"message": says("A")}], "message.content"),
        ([{"type": "human", "content": "Q"}, {"type": "ai", "content": "A"}], "content"),
    ],
)
def test_the_turns_of_a_conversation_are_not_taken_for_answers(cli, rows, path):
    done = cli("show", write_lines("a.jsonl", rows), "--field", f"answer={path}", "--limit", 1)
    assert (done.returncode, done.stdout) == (2, "") and "rows are the messages" in done.stderr


@pytest.mark.parametrize(
    ("rows", "path"),
    [
        ([says("A"), says("A")], "content"),
        ([{"role": role, "content": "A"} for role in ("user", "nurse")], "content"),
        ([{"role": role, "question": "Q", "out": "A"} for role in ("user", "agent")], "out"),
        ([{"type": kind, "text": "A"} for kind in ("human", "ai")], "text"),
    ],
)
def test_rows_with_a_role_may_still_be_cases(rows, path):
    cases = jk.read_cases(rows, fields={"answer": path})
    assert [texts(case)[-1] for case in cases] == [("assistant", "A")] * 2


def test_a_broken_row_among_messages_costs_only_the_conversations_beside_it(tmp_path):
    pair = [user("Q"), {**says("A"), "label": "yes"}]
    write_lines(tmp_path / "a.jsonl", [{**m, "conversationId": n} for n in (1, 2) for m in pair])
    (tmp_path / "a.jsonl").write_text((tmp_path / "a.jsonl").read_text()[:-9])
    whole, cut = jk.read_cases(tmp_path / "a.jsonl")
    assert (texts(whole), whole.label, cut.id) == (QA, "yes", "2") and "line 4" in cut.cause


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("a.csv", "answer\n'-' is a hyphen\n", ["'-' is a hyphen"]),
        ("a.csv", 'answer\n"  x = 1\n  y = 2"\n', ["  x = 1\n  y = 2"]),
        ("a.tsv", 'id\tanswer\n1\t"open\n2\tsize 5"\n', ['"open', 'size 5"']),
    ],
)
def test_a_cells_text_is_kept(tmp_path, name, text, answers):
    (tmp_path / name).write_text(text)
    assert [texts(case)[-1][1] for case in jk.read_cases(tmp_path / name)] == answers


def test_an_array_as_pandas_writes_it_is_a_list(tmp_path):
    frame = pd.DataFrame({"case_id": [7], "answer": "A", "reference": [np.array(["a", "b c"])]})
    frame.to_csv(tmp_path / "a.csv")
    assert [(c.id, c.reference) for c in jk.read_cases(tmp_path)] == [("7", ("a", "b c"))]
