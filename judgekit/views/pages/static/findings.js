// A verdict's failing findings: under their steps in the run, and listed beside it.

const LISTED_FINDINGS = 5;
const findingsFor = (verdict, name) => verdict.findings.filter((one) => one.criterion === name);

/** The verdict's own findings. A panel with no majority has only its members', so those are added. */
function findingsToMark(verdict) {
  if (!verdict) return [];
  const undecided = !verdict.criteria.some((criterion) => criterion.by === "model");
  const ofMembers = (undecided ? verdict.parts : []).flatMap((part) =>
    part.criteria
      .filter((criterion) => criterion.by === "model")
      .flatMap(({ name }) => findingsFor(part, name))
      .map((finding) => Object.assign(finding, { judge: part.order ?? part.model })),
  );
  return [...verdict.findings, ...ofMembers].map((finding, number) =>
    Object.assign(finding, { number, marked: true }),
  );
}

/** A finding's note under its step, and one under the user's message that caused it. */
function notesOf(finding) {
  const { index, number, tone, range, word, explanation, cause } = finding;
  const view = findingView(finding, { "data-notes": number });
  const onclick = () => view.scrollIntoView({ block: "nearest" });
  const notes = [{ index, number, tone, range, view, onclick, title: `${word}: ${explanation}` }];
  if (cause?.source === "messages") {
    const led = ["This message led to ", findingLink(finding), " ", findingBadge(finding)];
    notes.push({ index: cause.index, view: h("p.note.cause", { "data-tone": "middling" }, led) });
  }
  return notes;
}

/** An item that the raters labelled otherwise. If the judge passed it, only this says why. */
function differenceNote({ criterion, index, range, given, judge, explanation }) {
  const told = opened.findings.some(
    (one) => one.index === index && one.explanation === explanation,
  );
  const labels = `${criterion}: given ${given ?? "a tie"}, judge ${judge}`;
  const view = h(
    "div.note.finding.disputed",
    { "data-tone": "plain" },
    h("header", {}, h("span.flag", {}, "≠ disagreement"), labels),
    range && h("q", {}, range.text),
    explanation !== "" && !told && h("p.aside", { dir: "auto" }, `The judge: ${explanation}`),
  );
  return { index, view };
}

const findingBadge = ({ tone, word, criterion }) =>
  h(`span.badge.${tone}`, { title: criterion }, word);
const findingLink = (finding) => button("link", () => goToFinding(finding), finding.place);

/** `inRun` has the attributes of the copy under the step. Any other copy links to that. */
function findingView(finding, inRun) {
  const { judge, tone, counts, role, range, explanation, evidence, cause } = finding;
  return h(
    "div.note.finding",
    { "data-tone": tone, ...inRun },
    h(
      "header",
      {},
      findingBadge(finding),
      inRun ? judge && h("small", {}, judge) : findingLink(finding),
      role !== "" && h("span.flag", {}, role),
      !counts && h("small", {}, "did not decide the verdict"),
    ),
    range && h("q", {}, range.text),
    explanation !== "" && h("p", { dir: "auto" }, explanation),
    cause && quoteLink(cause, "caused by "),
    evidence.map((quote) => quoteLink(quote)),
  );
}

function findingsList(findings) {
  const views = (count) => findings.slice(0, count).map((finding) => findingView(finding));
  const all = `Show all ${number(findings.length)}`;
  const more = findings.length > LISTED_FINDINGS && button("fold", () => fill(list, views()), all);
  const list = h("div.findings", {}, views(LISTED_FINDINGS), more);
  return list;
}

function goToFinding(finding) {
  opened.finding = finding.number ?? opened.finding;
  goToNote(finding);
}

/** To the finding that matters most, such as the first wrong step. */
function jumpLink() {
  const [first] = opened.findings;
  if (!first?.counts) return null;
  return button("jump", () => goToFinding(first), `Go to ${first.place} `, findingBadge(first));
}
