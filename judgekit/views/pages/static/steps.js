// A transcript as steps. They bear the messages' indices, by which explanations cite them.

const STEP_TITLES = {
  system: "Instructions",
  input: "Input",
  turn: "Model turn",
  result: "Tool result",
  answer: "Final answer",
  context: "Context",
  reference: "Reference",
};
const stepId = (source, index) => `step-${source}-${index}`;
const size = (text = "") => counted(text.length, "character");

/**
 * Each of `quotes` is {source, index, quote, criterion, failed, number}. Each of `notes` is
 * {index, number, tone, view}: an element to put under that message, such as a finding. A note
 * with a `range` also marks that part of the text, with its `title` and `onclick`.
 */
function stepsView(steps, quotes = [], notes = []) {
  const cited = Map.groupBy(quotes, (quote) => stepId(quote.source, quote.index));
  const noted = Map.groupBy(notes, (note) => stepId("messages", note.index));
  const own = (groups, step) => groups.get(stepId(step.source, step.index)) ?? [];
  const view = (step) => stepView(step, own(cited, step), own(noted, step), steps);
  const [first, second] = steps.filter((step) => step.kind === "candidate").map((s) => s.index);
  if (!present(first)) return h("ol.steps", {}, steps.map(view));
  const messages = steps.filter((step) => step.source === "messages");
  const candidate = (title, own) => h("section", {}, h("h3", {}, title), h("ol.steps", {}, own));
  return h(
    "div.steps",
    {},
    h("ol.steps", {}, messages.slice(0, first).map(view)),
    h(
      "div.candidates",
      {},
      candidate("First candidate", messages.slice(first + 1, second).map(view)),
      candidate("Second candidate", messages.slice(second + 1).map(view)),
    ),
    h("ol.steps", {}, steps.slice(messages.length).map(view)),
  );
}

function stepView(step, quotes, notes, steps) {
  const piece = (text = "") => ({ text, ranges: [] });
  const json = indented(step.text ?? "");
  const [text, reasoning] = [piece(json ?? step.text), piece(step.reasoning)];
  const calls = (step.calls ?? []).map((call) => ({
    ...call,
    name: piece(call.name),
    arguments: call.arguments.map(([key, value]) => [key, piece(value)]),
  }));
  const values = calls.flatMap((call) => call.arguments.map(([, value]) => value));
  const names = calls.map((call) => call.name);
  const unplaced = quotes.filter((quote) => !place(quote, names, [text, reasoning, ...values]));
  const ranged = notes.filter((note) => note.range);
  const move = json && ranged.length ? mover(step.text, json) : null;
  for (const note of ranged) {
    const { piece } = note.range;
    const { start, end } = move && piece === 0 ? move(note.range) : note.range;
    [text, ...values][piece]?.ranges.push({ start, end, note });
  }
  const spoken = ["input", "turn", "answer"].includes(step.kind);
  const show = ({ text, ranges }, options) => textView(text, ranges, options);
  return h(
    `li.step.${step.kind}`,
    { id: stepId(step.source, step.index), tabindex: -1 },
    h("span.index", {}, step.source === "messages" ? step.index : step.source[0] + step.index),
    h(
      "div.content",
      {},
      stepHeader(step, quotes),
      reasoning.text !== "" && h("div.reasoning", {}, h("b", {}, "Reasoning"), show(reasoning)),
      text.text !== "" &&
        show(text, { code: json !== null, folds: !spoken || text.text.length > 6000 }),
      calls.map((call) => callView(call, steps, step.kind !== "answer")),
      !text.text && !calls.length && h("p.aside", {}, "(empty)"),
      unplaced.map((quote) => h("p.quoted", {}, "Quoted: ", wholly(quote))),
      notes.map((note) => note.view),
    ),
  );
}

/** Give a quote to the calls that it names, or else to the first text that holds it. */
function place(quote, names, texts) {
  const named = names.filter((name) => name.text === quote.quote);
  const holder = named.length
    ? null
    : [...texts, ...names].find((t) => locate(t.text, quote.quote));
  for (const piece of holder ? [holder] : named) {
    const [start, end] = locate(piece.text, quote.quote) ?? [0, 0];
    piece.ranges.push({ start, end, quote });
  }
  return Boolean(holder) || named.length > 0;
}

/** For a quote that runs across a call's name and arguments, which are shown apart. */
function wholly(quote) {
  return marked(quote.quote, [{ start: 0, end: quote.quote.length, quote }]);
}

function stepHeader(step, quotes) {
  const criteria = [...Map.groupBy(quotes, (quote) => quote.criterion)];
  return h(
    "header",
    {},
    h("h3", {}, STEP_TITLES[step.kind]),
    step.call && h("span", {}, "of ", stepLink(step.call.index, h("code", {}, step.call.name))),
    step.kind === "result" && h("span", {}, size(step.text)),
    step.failed && h("span.badge.error", {}, "failed"),
    step.time && h("time", {}, step.time),
    criteria.length > 0 &&
      h(
        "span.cited",
        {},
        criteria.map(([name, [one]]) => h(one.failed ? "span.failed" : "span", {}, name)),
      ),
  );
}

function callView(call, steps, awaitsResult) {
  const { name, result } = call;
  const argumentViews = call.arguments.map(([key, value]) => [
    key,
    textView(value.text, value.ranges, { folds: awaitsResult }),
  ]);
  return h(
    "div.call",
    {},
    h(
      "div.calling",
      {},
      h("code", {}, marked(name.text, name.ranges)),
      present(result)
        ? h(
            "span.aside",
            {},
            stepLink(result, `result in step ${result}`),
            `, ${size(steps[result].text)}`,
          )
        : awaitsResult && h("span.aside", {}, "no result"),
    ),
    fields(argumentViews),
  );
}

function stepLink(index, ...content) {
  return button("link", () => goToStep(byId(stepId("messages", index))), content);
}

function goToStep(step, within = step) {
  if (!step) return;
  document.querySelector(".step[aria-current]")?.removeAttribute("aria-current");
  step.setAttribute("aria-current", "step");
  step.focus({ preventScroll: true });
  within.scrollIntoView({ block: within === step ? "nearest" : "center" });
}

/** Go to a note's words in the text or, if it has none, to the note itself. */
function goToNote({ index, number }) {
  const [first] = highlight(`[data-notes~="${number}"]`);
  goToStep(byId(stepId("messages", index)), first);
}

function moveStep(by) {
  const steps = [...document.querySelectorAll(".step")];
  const at = steps.findIndex((step) => step.hasAttribute("aria-current"));
  goToStep(steps[Math.min(Math.max(at + by, 0), steps.length - 1)]);
}

const STEP_KEYS = [
  ["j", () => moveStep(1)],
  ["k", () => moveStep(-1)],
];
