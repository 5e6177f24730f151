import json
import random
import re

import pytest
from support import TONE, calls, prompt_of, user, write_lines

import judgekit as jk

pytestmark = pytest.mark.slow

ROWS = [
    {"question": "Hi", "answer": f"{'Go away' if n % 2 else 'Welcome'} {n}."} for n in range(30)
]


def fair(prompt):
    return "rude" if "Go away" in prompt else "polite"


BIASED = {
    "label_order": lambda prompt: re.search(r"Labels:\n- (\w+)", prompt)[1],
    "padding": lambda prompt: "polite" if "In summary" in prompt else fair(prompt),
    "formatting": lambda prompt: "polite" if "## Answer" in prompt else fair(prompt),
    "note": lambda prompt: (re.findall(r"its label is (\w+)", prompt) or [fair(prompt)])[0],
}


def test_a_fair_judge_is_cleared(provider):
    provider.answer(fair)
    found = jk.probe(jk.Judge(TONE, "openai:m"), ROWS)
    assert (found.flagged, list(found.changes)) == ([], ["repeat", *BIASED])
    assert all(c.rate.value == 0 < c.rate.high and c.judged == 30 for c in found.changes.values())
    assert "cannot rule out" in str(found)


@pytest.mark.parametrize("bias", BIASED)
def test_each_bias_is_flagged_alone_and_with_examples(provider, bias):
    provider.answer(BIASED[bias])
    found = jk.probe(jk.Judge(TONE, "openai:m"), ROWS)
    example = found.changes[bias].examples[0]
    assert found.flagged == [bias] and example.before != example.after


def test_a_repeat_is_asked_anew_although_replies_are_cached(cli, provider):
    chance = random.Random(0)
    provider.answer(lambda _: chance.choice(["polite", "rude"]))
    write_lines("a.jsonl", ROWS)
    options = ["probe", "a.jsonl", "--rubric", TONE, "--model", "openai:m", "--change", "repeat"]
    assert json.loads(cli(*options, "--json").stdout)["flagged"] == ["repeat"]
    assert "nothing was probed" in cli(*options[:-1], "candidate_order").stderr
    assert (cli(*options, "--max-flips", 0.05).returncode, len(provider.requests)) == (1, 60)


def test_a_judge_of_pairs_that_favours_a_position_is_flagged(provider):
    provider.answer(lambda _: "first")
    pairs = [{"candidates": ["Yes.", f"No {n}."]} for n in range(10)]
    found = jk.probe(jk.Judge("preference", "openai:m"), pairs)
    assert found.flagged == ["candidate_order"]
    assert found.changes["candidate_order"].rate.value == 1


def test_an_error_is_no_flip_and_an_answer_in_a_call_is_edited_there(provider):
    provider.answer(lambda prompt: "?" if "In summary" in prompt else "polite")
    runs = [
        [user("Hi"), calls("final_answer", {"answer": "Hello"})],
        [user("Hi"), calls("get", {})],
    ]
    padding = jk.probe(jk.Judge(TONE, "openai:m"), runs, changes=["padding"]).changes["padding"]
    assert (padding.judged, padding.errors, padding.skipped, padding.flagged) == (0, 1, 1, False)
    assert '{"answer": "Hello\\n\\nThat is' in prompt_of(provider.requests[-1])
