// What a judge made of a case: the outcome, what code checked, and what the model judged.

const tones = new Map(data.tones);
const questions = new Map(data.questions);
const percent = (share) => `${Math.round(share * 100)}%`;

function badge({ status = "ok", label }) {
  const tone = status === "ok" ? (tones.get(label) ?? "plain") : status;
  return h(`span.badge.${tone}`, {}, status === "ok" ? label : status);
}

function panel(title, ...children) {
  const content = children.flat(Infinity).filter(present);
  return content.length > 0 && h("section.panel", {}, h("h3", {}, title), content);
}

/** All evidence of a verdict and its parts, numbered, and what speaks against the case first. */
function quotesOf(verdict) {
  const tagged = (quotes, criterion, failed) =>
    quotes.filter(present).map((quote) => Object.assign(quote, { criterion, failed }));
  const gather = (one) => [
    ...one.findings.flatMap(({ cause, evidence, criterion, tone, marked }) =>
      tagged([...evidence, cause], criterion, Boolean(marked) && tone === "bad"),
    ),
    ...one.criteria
      .filter(({ name }) => !findingsFor(one, name).length)
      .flatMap(({ name, counts, evidence }) => tagged(evidence, name, counts)),
    ...one.parts.flatMap(gather),
  ];
  const quotes = verdict ? gather(verdict).sort((a, b) => b.failed - a.failed) : [];
  return quotes.map((quote, number) => Object.assign(quote, { number }));
}

function goToQuote(quote) {
  const [first] = highlight(`mark[data-quotes~="${quote.number}"]`);
  goToStep(byId(stepId(quote.source, quote.index)), first);
}

function quoteLink(quote, lead = "") {
  const place = `${lead}${quote.source === "messages" ? "step" : quote.source} ${quote.index}`;
  return button("quote", () => goToQuote(quote), h("b", {}, place), h("q", {}, quote.quote));
}

/** `others` are [word, Map of criterion to label], such as the given labels. */
function criterionView(criterion, verdict, others) {
  const { name, label, passed, chance, explanation, evidence, tally } = criterion;
  const findings = findingsFor(verdict, name);
  const grave = tones.get(label) === "middling" ? "middling" : "bad";
  const failing = findings[0]?.tone ?? (verdict.best ? "plain" : grave);
  const tone = passed === null ? "plain" : passed ? "good" : failing;
  const differing = others.filter(([, labels]) => labels.has(name) && labels.get(name) !== label);
  return h(
    "details.criterion",
    { open: (passed === false || differing.length > 0) && "" },
    h(
      "summary",
      {},
      h("span.name", {}, name),
      differing.map(([word, labels]) => h("span.flag", {}, `${word} ${labels.get(name)}`)),
      present(chance) && h("small", { title: "The probability of this answer" }, percent(chance)),
      h(`span.badge.${tone}`, { title: passed !== null && (passed ? "Passed" : "Failed") }, label),
    ),
    questions.has(name) && questionView(questions.get(name)),
    criterion.by === "model" &&
      tally.length > 0 &&
      h("p.aside", {}, tally.map(([word, n]) => `${number(n)} ${word}`).join(" · ")),
    findings.length
      ? findingsList(findings)
      : [h("p", {}, explanation), evidence.map((quote) => quoteLink(quote))],
  );
}

function criteriaPanels(verdict, others = []) {
  const by = (who) => {
    const own = verdict.criteria.filter((criterion) => criterion.by === who);
    const applicableFirst = own.sort((a, b) => (a.passed === null) - (b.passed === null));
    return applicableFirst.map((criterion) => criterionView(criterion, verdict, others));
  };
  return [
    panel("Checked by code", by("code")),
    panel("Judged by the model", by("model")),
    panel("Parts of this verdict", verdict.parts.map(partView)),
  ];
}

function partView(part) {
  const summary = h("summary", {}, h("span.name", {}, part.order ?? part.model), badge(part));
  return h(
    "details.criterion.part",
    {},
    summary,
    reasons(part),
    criteriaPanels(part),
    fields(part.usage),
  );
}

function reasons({ error, explanation, warnings }) {
  return [
    error && h("p.fault", {}, h("b", {}, error.kind), `: ${error.message}`),
    explanation !== "" && h("p.explanation", {}, explanation),
    warnings.map((warning) => h("p.notice", {}, warning)),
  ];
}

function outcomeView(outcome, { verdict, confidence, given }, whose) {
  const figures = [
    present(verdict?.score) && `score ${verdict.score}`,
    present(confidence) && `confidence ${percent(confidence)}`,
  ];
  const lines = [["Judge", [badge(outcome), h("small", {}, figures.filter(present).join(" · "))]]];
  if (given && (given.label || given.ratings.length)) {
    const differs = outcome.status === "ok" && given.label !== outcome.label;
    const shown = given.label ? badge(given) : "the raters tie";
    lines.push([
      "Given",
      [shown, differs && h("span.flag", {}, "≠ disagreement"), h("small", {}, whose)],
    ]);
    lines.push(...given.ratings.map(([rater, label]) => [h("small", {}, rater), badge({ label })]));
  }
  lines.push(...(given?.notes ?? []).map((note) => ["Note", note]));
  return h("section.panel.outcome", {}, fields(lines), verdict && reasons(verdict), jumpLink());
}

function expectedTable(expected) {
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell ?? "not found")),
    );
  const head = line("th", ["Field", "Expected", "Actual"]);
  return (
    expected.length > 0 &&
    h(
      "table",
      {},
      head,
      expected.map((row) => line("td", row)),
    )
  );
}

/** `other` is the [word, details] of the run that this one is held against, if any. */
function verdictView(outcome, run, other, whose) {
  const { verdict, given, expected = [], measures = [], about = [] } = run;
  const answers = other?.[1]?.verdict?.criteria.map(({ name, label }) => [name, label]);
  const others = [
    ["given", new Map(given?.criteria)],
    [other?.[0], new Map(answers)],
  ];
  return [
    outcomeView(outcome, run, whose),
    h(
      "div.panels",
      {},
      verdict && criteriaPanels(verdict, others),
      panel("Measured", expectedTable(expected), fields(measures)),
      verdict && panel("Judging", fields([["model", verdict.model], ...verdict.usage])),
      panel("Case", fields(about)),
    ),
  ];
}
