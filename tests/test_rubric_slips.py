"""What a rubric says is read as written, or else there is a warning or a refusal."""

import re
import warnings
from pathlib import Path

import pytest
from support import ROOT, ROW, prompt_of

import judgekit as jk

HEAD = "name: a\nquestion: Is it kind?\n"
YES_NO = "name: a\nlabels: [yes, no]\n"


@pytest.fixture(autouse=True)
def no_other_warning():
    with warnings.catch_warnings(action="error", category=UserWarning):
        yield


@pytest.fixture
def load(tmp_path):
    def read(text):
        (tmp_path / "a.yaml").write_text(text)
        return jk.Rubric.load(tmp_path / "a.yaml")

    return read


@pytest.mark.parametrize("path", [*ROOT.glob("rubrics/*.yaml"), *ROOT.glob("examples/*.yaml")])
def test_no_shipped_rubric_warns(path):
    jk.Rubric.load(path)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"question": "Is {{ params.shop }} named?"}, "question of a has {{ params.shop }}"),
        ({"question": "Is it {% if x %}kind{% endif %}?"}, "{% if x %}"),
        ({"question": "Is {answer} kind?"}, "{answer}"),
        ({"description": "For ${shop}."}, "the description has ${shop}"),
        ({"labels": {"yes": {"score": 1, "description": "{{shop}}"}, "no": 0}}, "of yes has"),
        ({"cues": {"c": "Does {{ answer }} name {params.shop}?"}}, "cue c has {params.shop}"),
        ({"cues": {"c": {"ask": "{{ answer }}", "replies": ["{{ shop }}", "no"]}}}, "cue c"),
    ],
)
def test_template_syntax_warns_once(fields, named):
    plain = {"question": "Kind?", "labels": ["yes", "no"], "params": {"shop": "Acme"}}
    with pytest.warns(UserWarning, match=re.escape(named)) as caught:
        jk.Rubric(name="a", **plain | fields)
    assert len(caught) == 1


def test_braces_and_dollars_in_prose_do_not_warn():
    question = 'Is it {"answer": {"n": 1}}, from /users/{id}, for $5 or $HOME?'
    jk.Rubric(name="a", question=question, labels=["yes", "no"], cues={"c": "{{ answer }}?"})


def test_the_command_warns_and_the_request_stays_as_written(cli, provider):
    warnings.simplefilter("always", UserWarning)
    Path("a.yaml").write_text(YES_NO + "question: Is {{ shop }} in ticket #42?\n")
    result = cli("rubrics", "a.yaml")
    assert (result.returncode, result.stderr.count("warning:")) == (0, 2)
    jk.Judge("a.yaml", "openai:m")(ROW)
    assert "Is {{ shop }} in ticket\n" in prompt_of(provider.requests[0])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("question: Is ticket #42 named?", 3),
        ("question: Is it tagged? #urgent counts.", 3),
        ("question: Is ticket # 42 named?", 3),
        ("question: Does it give the # of items", 3),
        ("question: Nennt sie die # der Tickets?", 3),
        ("question: Is the ticket\n  #42 named?", 4),
        ("question: #1 rule\n  is it kind?", 3),
        ("question: Kind?\ndescription: For channel #help", 4),
        ("question: Kind?\ncues:\n  c: Is {{ answer }} in #help?", 5),
        ("question: Kind?\nparams:\n  catalogue:\n  - #leave", 6),
        ("question: Kind?\nparams:\n  room: Room #4", 5),
    ],
)
def test_a_text_that_a_hash_cuts_short_warns(load, text, line):
    with pytest.warns(UserWarning, match=rf"a\.yaml: line {line}: .*quote"):
        load(f"{YES_NO}{text}\n")


def test_ordinary_comments_do_not_warn(load):
    load("""\
#no space
name: a # the name
description: Tone of replies # second draft
question: Is it kind? # see ticket 42.
#question: Is it nice?
each: claim #todo
params:
  shop: Acme  #the shop
  most: 5 #words
  names:
    - leave # the first
    #- pay
labels: #two
  yes:
    score: 1 #best
    description: "Names #42" #quoted
  no:
    description: Rude  # as agreed with the team.
    # A note of its own.
    score: 0
cues:
  c: |
    Is {{ answer }} in #help?
""")


@pytest.mark.parametrize(
    "labels",
    [
        "[1.1, 1.10, 1.2]",
        "[1, 1.0, 2]",
        "[1, '1', 2]",
        "[yes, Yes, no]",
        "{1.1: 1, 1.10: 0, 2: 0}",
        "{1: 1, 1.0: 0, 2: 0}",
        "{true: 1, 1: 0, 2: 0}",
        "{1: 1, '1': 0, 2: 0}",
    ],
)
def test_labels_that_would_merge_are_refused_once(load, labels):
    warnings.filterwarnings("ignore", ".*is read as")
    with pytest.raises(jk.JudgekitError) as error:
        load(f"{HEAD}labels: {labels}\n")
    assert len(re.findall("quote them|differ only", str(error.value))) == 1


@pytest.mark.parametrize("labels", [[1.1, 1.10, 2], [1, 1.0, 2], {1: 1, "1": 0, 2: 0}])
def test_labels_that_would_merge_are_refused_in_python(labels):
    with pytest.raises(jk.JudgekitError, match=r"quote them|differ only"):
        jk.Rubric(name="a", question="Which?", labels=labels)


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        ("[1.1, '1.10', 1.2]", {"1.1": 1.1, "1.10": 1.1, "1.2": 1.2}),
        ("[true, 1, 0]", {"true": 1, "1": 1, "0": 0}),
        ("{a: 1.00, b: {score: .50}}", {"a": 1, "b": 0.5}),
        ("[Yes, No]", {"Yes": 1, "No": 0}),
        ("[NO, YES]", {"NO": 0, "YES": 1}),
        ("[True, FALSE]", {"true": 1, "false": 0}),
        ("['True', 'False']", {"True": 1, "False": 0}),
    ],
)
def test_labels_and_their_scores(load, labels, scores):
    rubric = load(f"{HEAD}labels: {labels}\n")
    assert {name: label.score for name, label in rubric.labels.items()} == scores


@pytest.mark.parametrize("labels", ["[1.10, 1.2]", "{1.10: 1, 1.2: 0}"])
def test_a_respelled_label_warns(load, labels):
    with pytest.warns(UserWarning, match="line 3: 1.10 is read as 1.1; quote"):
        assert list(load(f"{HEAD}labels: {labels}\n").labels) == ["1.1", "1.2"]


def test_a_condition_that_would_name_another_label_is_refused(load):
    rules = "outcome: [{label: 1.1, any: {a: 1.10}}, {label: '1.10'}]\n"
    with pytest.raises(jk.JudgekitError, match=r"line 4: 1\.10 is read as 1\.1, which is another"):
        load(f"{HEAD}labels: [1.1, '1.10']\n{rules}")


@pytest.mark.parametrize(
    ("value", "wanted", "label"), [(1.0, 1, "no"), (2, 2.0, "no"), ("1.10", "1.1", "yes")]
)
def test_a_numeric_parameter_is_compared_as_a_number(value, wanted, label):
    outcome = [{"label": "no", "all": {"params.level": wanted}}, {"label": "yes"}]
    rubric = jk.Rubric(
        name="a", check="answered", labels=["yes", "no"], params={"level": value}, outcome=outcome
    )
    assert jk.Judge(rubric)(ROW).label == label


def test_yes_and_no_may_be_named_in_any_letter_case(load, provider):
    rubric = load("""\
name: a
labels: [Yes, No]
criteria:
  answered: {check: answered, labels: [YES, NO]}
  kind: {question: Kind, labels: [Yes, No], when: {answered: Yes}, cues: {c: "{{ answer }}"}}
outcome: [{label: no, any: {kind: NO}}, {label: yes}]
examples: [{items: [{role: assistant, text: Go.}], answers: {kind: no}}]
""")
    provider.say('{"label": "no"}')
    verdict = jk.Judge(rubric, "openai:m")(ROW)
    assert (verdict.label, verdict.score, verdict.criteria["answered"].label) == ("No", 0, "YES")


def test_a_fault_in_the_labels_is_told_once(load):
    with pytest.raises(jk.JudgekitError) as error:
        load(f"{HEAD}labels: [Good, Bad]\n")
    assert str(error.value).count("give each label a score") == 1
