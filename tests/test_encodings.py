"""Files that are not UTF-8: the `encoding` option, and the warning without it."""

import io
import json
import sys
import warnings

import conversation as same
import pytest
from support import user

import judgekit as jk

pytestmark = pytest.mark.filterwarnings("error")
TOWNS = ["Łódź", "Plzeň"]


def text_of(suffix, answers):
    rows = [{"id": n, "question": "Q", "answer": answer} for n, answer in enumerate(answers, 1)]
    if suffix == "json":
        return json.dumps(rows, ensure_ascii=False, indent=1)
    if suffix in ("jsonl", "txt"):
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    table = "id,question,answer\n" + "".join(f"{r['id']},Q,{r['answer']}\n" for r in rows)
    return table.replace(",", "\t") if suffix == "tsv" else table


def saved(folder, suffix, answers, encoding):
    path = folder / f"cases.{suffix}"
    path.write_bytes(text_of(suffix, answers).encode(encoding))
    return path


def answers_in(source, **options):
    return [case.transcript.messages[-1].content for case in jk.read_cases(source, **options)]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "txt"])
@pytest.mark.parametrize(
    ("encoding", "answers"),
    [("cp1250", TOWNS), ("cp1251", ["Москва"]), ("shift_jis", ["表示"]), ("utf-16-le", TOWNS)],
)
def test_a_stated_encoding_is_used(tmp_path, suffix, encoding, answers):
    assert answers_in(saved(tmp_path, suffix, answers, encoding), encoding=encoding) == answers


def test_the_encoding_applies_to_a_folder_and_to_standard_input(tmp_path, monkeypatch):
    path = saved(tmp_path, "jsonl", TOWNS, "cp1250")
    assert answers_in(tmp_path, encoding="cp1250") == TOWNS
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert answers_in("-", encoding="cp1250") == TOWNS


def test_the_encoding_applies_to_the_file_that_continues_a_trajectory(tmp_path):
    first = {**same.atif(), "continued_trajectory_ref": "b.json"}
    second = {**same.atif(), "steps": [{"source": "agent", "message": "Łódź"}]}
    for name, part in (("a.json", first), ("b.json", second)):
        (tmp_path / name).write_text(json.dumps(part, ensure_ascii=False), encoding="cp1250")
    assert answers_in(tmp_path, encoding="cp1250") == ["Łódź"]


def test_a_stated_encoding_is_never_overruled(tmp_path):
    assert answers_in(saved(tmp_path, "csv", ["é"], "utf-8"), encoding="cp1252") == ["Ã©"]
    assert answers_in(saved(tmp_path, "csv", TOWNS, "utf-8-sig"), encoding="utf-8") == TOWNS


@pytest.mark.parametrize("suffix", ["csv", "json", "jsonl", "txt"])
def test_windows_1252_is_read_with_one_warning(tmp_path, suffix):
    path = saved(tmp_path, suffix, ["Köln", "Besançon"], "cp1252")
    with pytest.warns(UserWarning, match="is not UTF-8 and was read as Windows-1252") as caught:
        assert answers_in(path) == ["Köln", "Besançon"]
    (message,) = (str(each.message) for each in caught if each.category is UserWarning)
    assert str(path) in message and "encoding= or --encoding" in message


def test_the_command_says_that_it_guessed_the_encoding(cli, tmp_path):
    path = saved(tmp_path, "csv", ["Déjà fermé."], "mac_roman")
    with warnings.catch_warnings(action="default"):
        assert "is not UTF-8 and was read as Windows-1252" in cli("show", path).stderr
    stated = cli("show", path, "--encoding", "mac_roman")
    assert "Déjà fermé." in stated.stdout and stated.stderr == ""


def test_standard_input_is_left_open(monkeypatch):
    file = io.BufferedReader(io.BytesIO(text_of("jsonl", TOWNS).encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
    assert answers_in("-") == TOWNS and not file.closed


def test_another_script_is_refused_with_the_options_name(tmp_path):
    with pytest.raises(jk.JudgekitError, match=r"line 2: not UTF-8.*--encoding"):
        answers_in(saved(tmp_path, "csv", ["Москва"], "cp1251"))


def test_a_rubric_file_is_told_to_be_saved_as_utf8(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("name: a\nquestion: Köln?\nlabels: [yes, no]\n", encoding="cp1252")
    with pytest.warns(UserWarning, match="if that is wrong, save it as UTF-8"):
        jk.Rubric.load(path)


@pytest.mark.parametrize("encoding", ["polish", "base64", ""])
def test_an_unknown_encoding_is_refused_at_once(encoding):
    with pytest.raises(jk.JudgekitError, match="unknown encoding"):
        jk.read_cases([[user("Q")]], encoding=encoding)


def test_bytes_that_do_not_decode_are_an_error(tmp_path):
    table = saved(tmp_path, "csv", ["Oslo", "Łódź"], "cp1250")
    with pytest.raises(jk.JudgekitError, match=r"cases\.csv, line 3: not utf-8 text"):
        answers_in(table, encoding="utf-8")
    with pytest.raises(jk.JudgekitError, match=r"cases\.csv is not utf-32 text"):
        answers_in(table, encoding="utf-32")
    lines = saved(tmp_path, "jsonl", ["Łódź", "Oslo"], "cp1250")
    bad, good = jk.read_cases(lines, encoding="utf-8")
    assert "line 1: not utf-8 text" in bad.cause and good.id == "2"
