"""One conversation, written in every format. It has parallel calls, a failure and a repeat."""

import json
from datetime import UTC, datetime

from support import says, system, user

RULES, ASKED, ANSWER = "Be brief.", "Rain in Oslo or Bern?", "It rains in Oslo."
# Each turn's calls, as (id, city, result). The second turn uses an id again.
TURNS = [
    [("a", "Oslo", "Rain"), ("b", "Bern", "Error: station down")],
    [("a", "Oslo", "Rain")],
]


def written(opening, call_turn, result, closing):
    messages = list(opening)
    for turn in TURNS:
        messages += call_turn([(id, {"city": city}) for id, city, _ in turn])
        messages += [result(id, text) for id, _, text in turn]
    return [*messages, closing]


def chat():
    def turn(calls):
        made = [
            {"id": id, "type": "function", "function": {"name": "get", "arguments": json.dumps(a)}}
            for id, a in calls
        ]
        return [{"role": "assistant", "content": None, "tool_calls": made}]

    def result(id, text):
        return {"role": "tool", "tool_call_id": id, "content": text}

    return written([system(RULES), user(ASKED)], turn, result, says(ANSWER))


def responses():
    def turn(calls):
        item = {"type": "function_call", "name": "get"}
        return [{**item, "call_id": id, "arguments": json.dumps(a)} for id, a in calls]

    def result(id, text):
        return {"type": "function_call_output", "call_id": id, "output": text}

    text = {"type": "output_text", "text": ANSWER, "annotations": []}
    closing = {"type": "message", "role": "assistant", "content": [text]}
    items = written([user(ASKED)], turn, result, closing)
    return {"model": "m", "instructions": RULES, "input": items}


def anthropic():
    def turn(calls):
        return [
            says([{"type": "tool_use", "id": id, "name": "get", "input": a} for id, a in calls])
        ]

    def result(id, text):
        return user([{"type": "tool_result", "tool_use_id": id, "content": text}])

    messages = written([user(ASKED)], turn, result, says([{"type": "text", "text": ANSWER}]))
    return {"system": [{"type": "text", "text": RULES}], "messages": messages}


def langchain():
    from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

    def turn(calls):
        return [AIMessage("", tool_calls=[{"id": id, "name": "get", "args": a} for id, a in calls])]

    opening = [SystemMessage(RULES), HumanMessage(ASKED)]
    return written(opening, turn, lambda id, t: ToolMessage(t, tool_call_id=id), AIMessage(ANSWER))


def inspect_log(samples=1):
    from inspect_ai import log, model
    from inspect_ai.tool import ToolCall

    def turn(calls):
        made = [ToolCall(id, "get", arguments) for id, arguments in calls]
        return [model.ChatMessageAssistant(content="", tool_calls=made)]

    def result(id, text):
        return model.ChatMessageTool(content=text, tool_call_id=id, function="get")

    opening = [model.ChatMessageSystem(content=RULES), model.ChatMessageUser(content=ASKED)]
    messages = written(opening, turn, result, model.ChatMessageAssistant(content=ANSWER))
    spec = log.EvalSpec(
        created=datetime(2026, 1, 1, tzinfo=UTC).isoformat(),
        task="weather",
        dataset=log.EvalDataset(),
        model="mockllm/model",
        config=log.EvalConfig(),
    )
    each = {"epoch": 1, "input": ASKED, "target": "Oslo", "messages": messages}
    made = [log.EvalSample(id=n, **each) for n in range(1, samples + 1)]
    return log.EvalLog(status="success", eval=spec, samples=made)


def atif():
    steps = [{"source": "system", "message": RULES}, {"source": "user", "message": ASKED}]
    for turn in TURNS:
        calls = [
            {"tool_call_id": id, "function_name": "get", "arguments": {"city": city}}
            for id, city, _ in turn
        ]
        results = [{"source_call_id": id, "content": text} for id, _, text in turn]
        steps.append({"source": "agent", "tool_calls": calls, "observation": {"results": results}})
    steps.append({"source": "agent", "message": ANSWER})
    return {"schema_version": "ATIF-v1.5", "session_id": "s", "steps": steps}


def genai_attributes(asked, said):
    def parts(message):
        if message["role"] == "tool":
            own = {"id": message["tool_call_id"], "response": message["content"]}
            return [{"type": "tool_call_response", **own}]
        calls = message.get("tool_calls", ())
        made = [{"type": "tool_call", "id": call["id"], **call["function"]} for call in calls]
        return made or [{"type": "text", "content": message["content"]}]

    return {
        f"gen_ai.{side}.messages": json.dumps([{"role": m["role"], "parts": parts(m)} for m in own])
        for side, own in (("input", asked), ("output", [said]))
    }


def openinference_attributes(asked, said):
    attributes = {"openinference.span.kind": "LLM"}
    for side, messages in (("input", asked), ("output", [said])):
        for n, message in enumerate(messages):
            own = {key: message.get(key) for key in ("role", "content", "tool_call_id")}
            for k, call in enumerate(message.get("tool_calls", ())):
                own[f"tool_calls.{k}.tool_call.id"] = call["id"]
                for key, value in call["function"].items():
                    own[f"tool_calls.{k}.tool_call.function.{key}"] = value
            prefix = f"llm.{side}_messages.{n}.message"
            attributes |= {f"{prefix}.{key}": value for key, value in own.items() if value}
    return attributes


def spans(attributes_of):
    """As OpenTelemetry's SDK records them: a span for each model call, below one for the run."""
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter, messages = TracerProvider(), InMemorySpanExporter(), chat()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    tracer, start = provider.get_tracer("weather"), 1_700_000_000 * 10**9
    with tracer.start_as_current_span("run", start_time=start):
        for n, message in enumerate(messages):
            if message["role"] == "assistant":
                own = attributes_of(messages[:n], message)
                tracer.start_span("chat", attributes=own, start_time=start + n * 10**9).end()
    return list(exporter.get_finished_spans())


def otlp(recorded):
    """The spans in OTLP's JSON."""
    encoded = [
        {
            "traceId": f"{span.context.trace_id:032x}",
            "spanId": f"{span.context.span_id:016x}",
            "parentSpanId": f"{span.parent.span_id:016x}" if span.parent else "",
            "name": span.name,
            "startTimeUnixNano": str(span.start_time),
            "endTimeUnixNano": str(span.end_time),
            "attributes": [
                {"key": key, "value": {"stringValue": v}} for key, v in span.attributes.items()
            ],
        }
        for span in recorded
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": encoded}]}]}
