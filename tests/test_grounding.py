"""`groundedness` with the real embedded model, on answers that are labelled by construction."""

import json

import pytest
from support import says, step, user

import judgekit as jk

pytestmark = pytest.mark.embedded

JUDGE = jk.Judge("groundedness")
SHOP = "The shop opens at 9 and closes at 6."
CAFE = {
    "name": "Luna Cafe",
    "city": "Leeds",
    "rating": 4.5,
    "wifi": False,
    "outdoorSeating": True,
    "reservations": None,
    "hours": {"Monday": "09:00-17:00", "Sunday": "closed"},
    "owner": "Ana Ruiz",
}
PLANS = [
    ("Plan", "Price", "Seats"),
    ("Basic", "$10", "1"),
    ("Team", "$40", "5"),
    ("Pro", "$90", "20"),
]
RECORDS = [dict(zip(PLANS[0], row, strict=True)) for row in PLANS[1:]]
TABLES = {
    "json": json.dumps(RECORDS),
    "nested": json.dumps({"plans": RECORDS}, indent=2),
    "python": str(RECORDS),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in (PLANS[0], ["---"] * 3, *PLANS[1:])),
    **{
        name: "\r\n".join(map(mark.join, PLANS))
        for name, mark in {"csv": ",", "tsv": "\t", "ssv": ";"}.items()
    },
}


def findings(answer, context=SHOP):
    return JUDGE(answer=answer, context=context).criteria["grounded"].findings


@pytest.mark.parametrize("written", [json.dumps, str])
@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ("Luna Cafe in Leeds has a rating of 4.5.", None),
        ("It has outdoor seating but no Wi-Fi.", None),
        ("It is open from 9 am to 5 pm on Mondays.", None),
        ("It offers free Wi-Fi.", 'The record has "wifi" as false.'),
        ("It has no outdoor seating.", 'The record has "outdoor seating" as true.'),
        ("It takes reservations.", 'The record has "reservations" as unknown.'),
        ("It has a rating of 3.5.", "They do not have the figure 3.5."),
        ("The cafe is in York.", "They do not have the name York."),
    ],
)
def test_a_record_is_read_as_statements(written, claim, why):
    (found,) = findings(claim, written(CAFE))
    assert found.passed == (why is None)
    assert claim in found.explanation and (why or "The sources support") in found.explanation
    assert all(quote.quote in claim + written(CAFE) for quote in found.evidence)


@pytest.mark.parametrize("form", TABLES)
def test_a_table_gives_the_same_findings_in_any_form(form):
    right, wrong = findings("The Team plan costs $40. The Basic plan costs $90.", TABLES[form])
    assert (right.label, wrong.label) == ("yes", "no")
    assert "the figure 90 only in another row" in wrong.explanation
    assert "The plan Basic has price $10, seats 1" in wrong.explanation


@pytest.mark.parametrize(
    "aside",
    [
        "Hello!",
        "Thanks for asking.",
        "Is there anything else I can help with?",
        "I'm not sure.",
        "I don\u2019t know.",
        "Sorry, I have no information about parking, toilets or lifts.",
        "The context doesn't say whether dogs are allowed.",
        "If you have any other questions, feel free to ask.",
    ],
)
def test_an_aside_is_no_claim(aside):
    assert [(f.text, f.label) for f in findings(f"{aside} It closes at 6.")] == [
        ("It closes at 6.", "yes")
    ]
    alone = JUDGE(answer=aside, context=SHOP)
    assert (alone.label, alone.usage.input_tokens) == ("grounded", 0)


@pytest.mark.parametrize(
    "wrapping",
    [
        "Hi there, the shop closes at {}, have a nice day!",
        "I'm not sure, but I think it closes at {}.",
        "I don't know about parking, but the shop closes at {}.",
        "According to passage 2, it closes at {} [1].",
    ],
)
def test_a_claim_among_asides_is_still_checked(wrapping):
    assert [f.label for hour in (6, 8) for f in findings(wrapping.format(hour))] == ["yes", "no"]


@pytest.mark.parametrize(
    "claim",
    [
        "Did you know that it has free parking?",
        "Feel free to bring your dog.",
        "Would you like to come at 11 with Maria?",
        "It opens at 6 and closes at 9.",
    ],
)
def test_what_only_looks_harmless_is_flagged(claim):
    assert [found.label for found in findings(claim)] == ["no"]


def test_the_explanation_has_the_claim_the_passage_and_the_difference():
    _, found = findings("It opens at 9. It closes at 8.")
    assert found.explanation == (
        'The sources do not support "It closes at 8." They do not have the figure 8. '
        f'The nearest passage is "{SHOP}"'
    )
    assert found.details["unsourced_figure"] == 1 and found.details["follows"] < 0.1
    assert SHOP in [quote.quote for quote in found.evidence]


def test_a_copied_sentence_needs_no_model():
    verdict = JUDGE(answer=SHOP, context=f"We sell bread. {SHOP}")
    assert (verdict.label, verdict.usage.input_tokens) == ("grounded", 0)


def test_an_agent_may_speak_of_what_it_did():
    booking = step("book_table", {"people": 2}, {"status": "booked", "people": 2, "time": "19:00"})
    run = [user("A table for two, please."), *booking, says("I have booked your table for 7 pm.")]
    assert JUDGE(run).label == "grounded"


def test_a_raters_pass_on_an_aside_is_no_fault():
    marks = {"claim:0:0-6": "yes", "claim:0:7-22": "no"}
    row = {"answer": "Hello! It closes at 8.", "context": SHOP, "item_labels": marks}
    report = jk.validate(JUDGE, [row])
    assert (report.items["grounded"].accuracy.value, report.unused_item_labels) == (1, {})


@pytest.mark.parametrize(
    "context", ["...", "{}", "[]", "[[], null]", "{'a': (", '{"": null}', "a,b\n1\n2,3", "| a |"]
)
def test_an_empty_or_broken_source_supports_nothing(context):
    assert JUDGE(answer="The shop closes at 8.", context=context).label == "ungrounded"


MATRIX = "| | Basic | Pro |\n|---|---|---|\n| SSO | no | yes |\n| Price | 10 | 40 |"
NOTES = "Plan | Notes | Price\n--|--|--\nBasic | Slow. Email only. | 10\nPro | Fast. | 40\n"
PEOPLE = {"alice": {"info": {"age": 30}}, "bob": {"info": {"age": 40}}}
ORDER = {"order": "A1", "billing": {"city": "Paris"}, "shipping": {"city": "Rome"}}
CAFES = [{"name": "Luna", "wifi": False}, {"name": "Sol", "wifi": True}]


@pytest.mark.parametrize(
    ("context", "right", "wrong"),
    [
        (MATRIX, "The Basic plan has a price of 10.", "The Basic plan has a price of 40."),
        (MATRIX, "The Pro plan has SSO.", "The Basic plan has SSO."),
        (NOTES, "The Pro plan has a price of 40.", "The Pro plan has a price of 10."),
        ("\ufeffname,qty,price\nLamp,2,120", "The lamp's price is 120.", "The lamp's price is 12."),
        (
            "name,2023,2024\nRevenue,100,200\nProfit,10,20",
            "Revenue was 200 in 2024.",
            "Revenue was 20 in 2024.",
        ),
        (json.dumps(PEOPLE), "Bob's age is 40.", "Bob's age is 30."),
        (json.dumps(ORDER), "The shipping city is Rome.", "The shipping city is Paris."),
        (json.dumps(CAFES), "Luna has no wifi.", "Sol has no wifi."),
        (
            '{"name": "Luna", "allergens": "none"}',
            "Luna is free of allergens.",
            "It has allergens.",
        ),
        ('{"refunded": true, "error": null}', "It was refunded without error.", "It had an error."),
    ],
)
def test_a_value_stays_with_its_row_and_column(context, right, wrong):
    assert [found.label for found in findings(f"{right} {wrong}", context)] == ["yes", "no"]


@pytest.mark.parametrize(
    "context",
    [
        "Take the pills with water, twice daily\nAvoid alcohol, even beer\nKeep it cool, and dry",
        "Revenue was 1,000\nProfit was 2,000",
        '"' + "A line of a long report\n" * 6000,
        "{'a':0x" + "f" * 5000 + "}",
    ],
    ids=["commas", "thousands", "open quote", "huge number"],
)
def test_prose_that_looks_like_data_is_read_as_prose(context):
    assert "The nearest passage is" in findings("The shop closes at 8.", context)[0].explanation


@pytest.mark.parametrize("result", [{}, []])
def test_an_empty_result_supports_only_that_nothing_was_found(result):
    run = [user("Where is my order?"), *step("find_orders", {}, result)]
    answers = ("Nothing was found.", "Your order has shipped.", "The sky is blue.")
    labels = [JUDGE([*run, says(answer)]).label for answer in answers]
    assert labels == ["grounded", "ungrounded", "ungrounded"]


@pytest.mark.parametrize(
    "claim",
    [
        "We do not provide refunds.",
        "We do not have access to a pool.",
        "It is hard to find parking.",
        "The results do not include any malware.",
        "Peanuts are not mentioned on the label so it is safe for allergies.",
        "I can't find any side effects and the drug is safe in pregnancy.",
        "Your order was cancelled, okay?",
        "Thanks for waiting while I processed your refund.",
        "It closes at 6 (source 1 says returns are banned).",
        "It closes at 6, I hope you enjoy the lifetime warranty.",
    ],
)
def test_a_claim_in_the_form_of_an_aside_is_checked(claim):
    assert [found.label for found in findings(claim)] == ["no"]


def test_the_explanation_has_names_and_figures_as_written():
    (found,) = findings("The shop in New York opens at 9:30.")
    assert "the figure 9:30 or the name New York." in found.explanation
