// The open case: its run to step through, beside its verdict.

const opened = { row: null, run: null, quotes: [], quote: -1, findings: [], finding: -1 };

async function showCase(row, run) {
  if (opened.row === row && opened.run === run) return;
  Object.assign(opened, { row, run, quotes: [], quote: -1, findings: [], finding: -1 });
  const details = await detailsOf(row);
  if (opened.row !== row || opened.run !== run) return;
  const own = details.runs[run];
  const other = run > 0 ? ["was", details.runs[run - 1]] : ["later", details.runs[1]];
  const steps = details.transcripts[own.transcript];
  opened.findings = findingsToMark(own.verdict);
  opened.quotes = quotesOf(own.verdict);
  const notes = [...opened.findings.flatMap(notesOf), ...(own.differing ?? []).map(differenceNote)];
  const verdict = verdictView(row.outcomes[run], own, other, data.whose[run]);
  const body = [
    h(
      "div.run",
      { tabindex: -1 },
      steps ? stepsView(steps, opened.quotes, notes) : noTranscript(own),
    ),
    h("aside.verdict", { "aria-label": "Verdict" }, verdict),
  ];
  const focused = byId("case").contains(document.activeElement);
  fill(byId("case"), caseHeader(row, run), h("div.case-body", {}, body));
  byId("case").scrollTop = 0;
  if (focused) focusCase();
}

/** On the run, so that Space and Page Down scroll it. */
function focusCase() {
  (document.querySelector(".run") ?? byId("case")).focus({ preventScroll: true });
}

function showNoCase(message) {
  Object.assign(opened, { row: null, quotes: [], findings: [] });
  fill(byId("case"), h("p.empty", {}, message));
}

function noTranscript({ unreadable }) {
  const advice =
    "This page has no transcript for the case. To add it, give judgekit report --cases.";
  return h("p.empty", {}, unreadable ? `This row could not be read: ${unreadable}` : advice);
}

function caseHeader(row, run) {
  const runLink = (name, n) =>
    h(
      row.outcomes[n].status === "missing" ? "span" : "a",
      { "aria-current": n === run && "true", href: changed({ case: row.id, run: n + 1 }) },
      h("small", {}, name),
      badge(row.outcomes[n]),
    );
  const move = (by, label, sign) =>
    h("button", { type: "button", "aria-label": label, onclick: () => moveCase(by) }, sign);
  return h(
    "header.case-header",
    {},
    button("back", closeCase, "‹ Cases"),
    h("h2", {}, h("a", { href: address({ case: row.id }), title: "A link to this case" }, row.id)),
    row.flaky && h("span.flag", {}, row.flaky),
    data.runs.length > 1 && h("nav.runs", { "aria-label": "Runs" }, data.runs.map(runLink)),
    h("span.moves", {}, move(-1, "Previous case", "←"), move(1, "Next case", "→")),
  );
}

function nextFinding() {
  const { findings } = opened;
  if (findings.length) goToFinding(findings[(opened.finding + 1) % findings.length]);
}

function nextQuote() {
  if (opened.quotes.length) goToQuote(opened.quotes[++opened.quote % opened.quotes.length]);
}
