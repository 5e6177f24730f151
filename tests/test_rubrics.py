import pytest
from support import ROOT, ROW, TONE, says, user

import judgekit as jk

BUILT_IN = [
    "answer_correctness",
    "answer_quality",
    "groundedness",
    "redundant_tool_call",
    "routed_answer",
    "task_success",
]
SOUND = """\
name: mine
params: {strict: false}
labels: {good: 1, bad: 0}
criteria:
  answered: {check: answered}
  kind: {question: Is it kind?, when: {answered: yes}}
outcome:
  - {label: bad, any: {kind: no}}
  - {label: good}
""".replace("Is it kind?", '"Is it kind?"')


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    return jk.Rubric.load(tmp_path / "mine.yaml")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_rubric_is_fitted_for_the_embedded_model_and_prints_as_a_file(
    name, cli, tmp_path
):
    rubric = jk.Rubric.load(name)
    fitted = rubric.fitted[jk.Judge(name).model]
    assert fitted.criteria.keys() == rubric.questions.keys()
    assert all(part.endswith(":dev") for part in fitted.sets)
    assert load(tmp_path, cli("rubrics", name).stdout).model_dump() == rubric.model_dump()
    assert name in cli("rubrics").stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("outcome:", "outcomes:", "unknown key 'outcomes'; did you mean 'outcome'?"),
        ("when:", "wehn:", "criteria.kind: unknown key 'wehn'"),
        ("check: answered", "check: nope", "criteria.answered: unknown check 'nope'"),
        ("{label: bad,", "{label: awful,", "outcome.0.label: unknown label 'awful'"),
        ("{kind: no}", "{kind: maybe}", "outcome.0.any.kind: unknown label 'maybe'"),
        ("{kind: no}", "{knid: no}", "outcome.0.any: unknown criterion 'knid'"),
        ("{kind: no}", "{params.loose: true}", "outcome.0.any: unknown parameter 'loose'"),
        ("  - {label: good}\n", "", "outcome.0: the rules leave a gap"),
        (", any: {kind: no}", "", "outcome.0: has no condition"),
        ("{answered: yes}", "{kind: yes}", "criteria.kind.when: unknown check criterion 'kind'"),
        ("when:", "sees: [sky], when:", "criteria.kind: unknown view in `sees` 'sky'"),
        ("when:", "each: word, when:", "criteria.kind: unknown `each` 'word'"),
        ("when:", "cues: {a: '{{ secret }}'}, when:", "unknown view in a cue 'secret'"),
        ("when:", "cues: {a: '{{ answer'}, when:", "cues.a.ask: not a valid template"),
        (
            "{good: 1, bad: 0}",
            "{good: 1, bad: 0, Good: 1}",
            "labels: 'good' and 'Good' differ only",
        ),
        ("{good: 1, bad: 0}", "{good: 1, bad: low}", "labels.bad: give a number"),
        ("{good: 1, bad: 0}", "[good, bad]", "labels: give each label a score"),
        (
            "{good: 1, bad: 0}",
            "{good: 1, good: 0}",
            "line 3: not valid YAML: the key 'good' appears",
        ),
        ("name: mine", "format: 2\nname: mine", "format: 2 is not 1"),
        ("{good: 1, bad: 0}", "5", "labels: Input should be"),
        ("{kind: no}", "{kind: []}", "outcome.0.any.kind"),
        ("{strict: false}", "{strict: !!bool a}", "does not fit its tag"),
        ("{strict: false}", "&p {strict: *p}", "nested more than 100"),
        ("when:", "cues: {a: '{{ answer.text }}'}, when:", "cues.a.ask: not a valid template"),
        ("name: mine", "name: [mine", "not valid YAML"),
        (
            "outcome:",
            "fitted: {m: {criteria: {kind: {yes: {x: 1}}}}}\noutcome:",
            "unknown feature 'x'",
        ),
    ],
)
def test_a_faulty_rubric_is_refused_with_file_key_and_cause(tmp_path, old, new, message):
    with pytest.raises(jk.JudgekitError) as error:
        load(tmp_path, SOUND.replace(old, new))
    assert str(tmp_path / "mine.yaml") in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unquoted_yes_and_no_are_labels(tmp_path, encoding):
    rubric = load(
        tmp_path, "name: ok\r\nquestion: Is it ok?\r\nlabels: {yes: 1, no: 0}\r\n", encoding
    )
    assert list(rubric.labels) == ["yes", "no"]


def test_a_scale_is_ordered_labels(tmp_path, provider):
    rubric = load(tmp_path, "name: stars\nquestion: How good?\nlabels: [1, 2, 3, 4, 5]\n")
    provider.say('{"label": 4.0}')
    verdict = jk.Judge(rubric, "openai:m")(ROW)
    assert (verdict.label, verdict.score) == ("4", 4)


def test_a_rubric_made_in_python_saves_and_loads(tmp_path):
    rubric = jk.Rubric(name="ok", question="Is it ok?", labels={"yes": 1, "no": 0})
    assert load(tmp_path, rubric.to_yaml()).model_dump() == rubric.model_dump()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rubric": "groundednes"}, "did you mean 'groundedness'"),
        ({"rubric": "absent.yaml"}, "absent.yaml: no such file"),
        ({"rubric": TONE, "params": {"x": 1}}, "unknown parameter 'x'"),
        (
            {"rubric": "redundant_tool_call", "params": {"require_explanation": "perhaps"}},
            "neither",
        ),
        ({"rubric": TONE, "model": "gpt-6-luna"}, "write openai:NAME"),
    ],
)
def test_a_judge_refuses_what_it_cannot_use(arguments, message):
    with pytest.raises(jk.JudgekitError, match=message):
        jk.Judge(**arguments)


def test_a_users_check_decides_and_its_exception_costs_one_case():
    @jk.register_check("short")
    def short(case, params):
        count = len(case.transcript.messages[1].content.split())
        return count <= params["words"], f"{count} words."

    rubric = jk.Rubric(name="short", check="short", labels=["yes", "no"], params={"words": 3})
    rows = [[user("Hi"), says("Hello")], [says("Hi")], ROW, {**ROW, "rubric_params": {"words": 9}}]
    verdicts = jk.Judge(rubric).map(rows)
    assert [v.label for v in verdicts] == ["yes", None, "no", "yes"]
    assert verdicts[0].explanation == "1 words."
    assert "check short raised IndexError" in verdicts[1].error.message


def test_the_hash_follows_the_wording_and_the_parameters(tmp_path, provider):
    def hash_of(text, **params):
        judge = jk.Judge(load(tmp_path, text), "openai:m", params=params)
        return judge(ROW).provenance.rubric_hash

    assert hash_of(SOUND) == hash_of(f"# a comment\n{SOUND}")
    changed = [hash_of(SOUND.replace("kind?", "nice?")), hash_of(SOUND, strict=True)]
    assert len({hash_of(SOUND), *changed}) == 3


@pytest.mark.parametrize(
    ("labels", "message"), [("{great: 2, good: 1, bad: 0}", "outcome: missing"), ("5", "labels")]
)
def test_a_lone_criterion_needs_the_rubrics_labels_or_an_outcome(tmp_path, labels, message):
    text = (
        f"name: x\nlabels: {labels}\ncriteria: {{x: {{question: q, labels: {{good: 1, bad: 0}}}}}}"
    )
    with pytest.raises(jk.JudgekitError, match=message):
        load(tmp_path, text)


def test_labels_that_look_like_old_yaml_numbers_stay_text(tmp_path):
    rubric = load(tmp_path, "name: x\nquestion: q\nlabels:\n  010: 1\n  1:30: 0.5\n  off: 0\n")
    assert list(rubric.labels) == ["010", "1:30", "off"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rubric_may_be_saved_in_any_usual_encoding(tmp_path, encoding):
    text = "name: a\r\nquestion: Is the café\u2019s reply kind?\r\nlabels: [yes, no]\r\n"
    (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
    assert (
        jk.Rubric.load(tmp_path / "a.yaml").criteria["a"].question
        == "Is the café\u2019s reply kind?"
    )


def test_a_built_in_rubric_gets_its_fitted_numbers_from_the_file_beside_it(tmp_path):
    path = ROOT / "rubrics" / "groundedness.yaml"
    built_in = jk.Rubric.load("groundedness")
    assert (
        "fitted:" not in path.read_text() and jk.Rubric.load(path).fitted == built_in.fitted != {}
    )
    (tmp_path / "copy.yaml").write_text(path.read_text())
    (tmp_path / "whole.yaml").write_text(built_in.to_yaml())
    assert jk.Rubric.load(tmp_path / "copy.yaml").fitted == {}
    assert jk.Rubric.load(tmp_path / "whole.yaml") == built_in
