"""One library's part in client_cpu.py: judge a file, and print the CPU seconds for each case."""

import asyncio
import json
import sys
import time
from pathlib import Path

from harness import MODEL, TONE

AT_ONCE = 32
SCORES = {"polite": 1, "cold": 0.5, "rude": 0}
QUESTION = "How did the assistant treat the customer? Answer polite, cold or rude."


def one_by_one(judge_one):
    async def judge_all(rows):
        rest = iter(rows)

        async def work():
            for row in rest:
                assert await judge_one(row) is not None

        await asyncio.gather(*(work() for _ in range(AT_ONCE)))

    return judge_all


def bare():
    from openai import AsyncOpenAI

    client = AsyncOpenAI()
    fields = {"explanation": {"type": "string"}, "label": {"type": "string", "enum": [*SCORES]}}
    schema = {"type": "object", "properties": fields, "required": [*fields]}
    form = {"name": "verdict", "strict": True, "schema": {**schema, "additionalProperties": False}}

    async def judge(row):
        reply = await client.chat.completions.create(
            model=MODEL,
            messages=[
                {"role": "system", "content": QUESTION},
                {"role": "user", "content": f"{row['question']}\n{row['answer']}"},
            ],
            response_format={"type": "json_schema", "json_schema": form},
        )
        return json.loads(reply.choices[0].message.content)["label"]

    return one_by_one(judge)


def judgekit(client=None):
    import judgekit as jk

    judge = jk.Judge(TONE, f"openai:{MODEL}", concurrency=AT_ONCE, client=client)

    async def judge_all(rows):
        assert all(verdict.label for verdict in await judge.amap(rows))

    return judge_all


def with_async_client():
    from openai import AsyncOpenAI

    return judgekit(AsyncOpenAI())


def with_sync_client():
    from openai import OpenAI

    return judgekit(OpenAI())


def autoevals():
    from autoevals import LLMClassifier
    from openai import AsyncOpenAI

    template = QUESTION + "\n{{input}}\n{{output}}"
    grader = LLMClassifier("tone", template, SCORES, model=MODEL, client=AsyncOpenAI())

    async def judge(row):
        return (await grader.eval_async(input=row["question"], output=row["answer"])).score

    return one_by_one(judge)


def phoenix():
    from phoenix.evals import LLM, create_classifier

    llm = LLM(provider="openai", model=MODEL, initial_per_second_request_rate=10**6)
    grader = create_classifier(
        name="tone", prompt_template=QUESTION + "\n{question}\n{answer}", llm=llm, choices=SCORES
    )

    async def judge(row):
        return (await grader.async_evaluate(row))[0].label

    return one_by_one(judge)


def pydantic_evals():
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_evals.evaluators.llm_as_a_judge import judge_input_output

    model = OpenAIChatModel(MODEL)

    async def judge(row):
        return (await judge_input_output(row["question"], row["answer"], QUESTION, model)).score

    return one_by_one(judge)


async def main(name, path):
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()]
    judge_all = globals()[name]()
    await judge_all(rows[:100])  # what loads on first use is not counted
    start = time.process_time()
    if len(rows) <= 100:
        print("judged", flush=True)
        return
    await judge_all(rows[100:])
    print((time.process_time() - start) / len(rows[100:]))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
