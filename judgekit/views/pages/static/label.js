// The labelling page. It moves on only when the server has said that a label is on disk.

const token = new URLSearchParams(location.search).get("token");
const choices = [...document.querySelectorAll(".choice")];
let answers = data.answers; // this rater's, oldest first; a skip has the label null
let position = null;
let revisiting = []; // the skipped cases that are still to be shown again
let busy = false;
let savingMarks = null; // while marks are being saved, a promise of whether that worked
let marksUnsaved = false;
const drafts = new Map(); // by position, the notes that an undo took off the screen

async function request(method, path, body) {
  const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(30_000) };
  const response = await fetch(`${path}?token=${token}`, options).catch(() => {
    throw new Error(
      "The server does not answer. Start judgekit label again and open its new link.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const answerAt = (wanted) => answers.find((answer) => answer.position === wanted);
const finished = () => answers.filter((answer) => !answer.unfinished);

/** The server refuses to replace an answer that this page has not heard of. It then catches up. */
async function change(method, wanted, answer) {
  try {
    answers = await request(method, `/answers/${wanted}`, { ...answer, was: answerAt(wanted) });
  } catch (error) {
    answers = await request("GET", "/answers").catch(() => answers);
    byId("note").value ||= answerAt(position)?.note ?? "";
    showProgress();
    throw error;
  }
}

/** One action at a time: a key that came too early would label a case that nobody has seen. */
async function act(...stages) {
  if (busy) return;
  setBusy(true);
  if ((await savingMarks) !== false) await attempt(...stages);
  setBusy(false);
}

async function attempt(...stages) {
  byId("failure").hidden = true;
  for (const [failure, work] of stages) {
    try {
      await work();
    } catch (error) {
      fill(byId("failure"), h("b", {}, failure), ` ${error.message}`).hidden = false;
      byId("failure").scrollIntoView({ block: "nearest" });
      return false;
    }
  }
  return true;
}

/** In the background, so that marking never waits. Marks made meanwhile go in one more request. */
function saveMarks() {
  marksUnsaved = true;
  fill(byId("saved"), "Saving…");
  savingMarks ??= attempt(["Marks not saved.", storeMarks]).finally(() => (savingMarks = null));
}

async function storeMarks() {
  while (marksUnsaved) {
    marksUnsaved = false;
    const { label = null, unfinished = true } = answerAt(position) ?? {};
    const own = { label, unfinished, note: byId("note").value, item_labels: marksGiven() };
    await change(unfinished && !own.item_labels.length ? "DELETE" : "PUT", position, own);
  }
  showProgress(`✓ Saved: ${counted(marking.marks.size, "mark")}`);
}

function setBusy(value) {
  busy = value;
  document.querySelector("main").ariaBusy = value;
}

const skipped = () => finished().filter((answer) => answer.label === null);
const described = (answer) => `case ${answer.position + 1}, ${answer.label ?? "skipped"}`;

function showProgress(message = "") {
  const [done, skips] = [finished().length, skipped().length];
  const tally = `${number(done - skips)} of ${number(data.total)} labelled`;
  Object.assign(byId("progress"), { max: data.total, value: done });
  fill(byId("tally"), tally, skips > 0 && `, ${number(skips)} skipped`);
  fill(byId("saved"), message);
  byId("undo").disabled = !done && !marking.earlier.length;
}

function nextPosition() {
  if (revisiting.length) return revisiting.shift();
  const done = new Set(finished().map((answer) => answer.position));
  return [...Array(data.total).keys()].find((n) => !done.has(n)) ?? null;
}

function setPosition(value) {
  position = value;
  for (const control of [...choices, byId("skip"), byId("note")]) control.disabled = value === null;
}

async function open(wanted, note = drafts.get(wanted) ?? answerAt(wanted)?.note) {
  let shown;
  try {
    shown = wanted === null ? null : await request("GET", `/cases/${wanted}`);
  } finally {
    setPosition(shown ? wanted : null);
    const draw = (notes) => shown && fill(byId("case"), caseView(wanted, shown, notes));
    startMarking(shown?.criteria ?? [], answerAt(wanted)?.item_labels ?? [], draw);
    byId("undo").disabled = !finished().length;
  }
  if (!shown) fill(byId("case"), endView());
  byId("note").value = note ?? "";
  byId("case").focus({ preventScroll: true });
  byId("case").scrollTop = 0;
}

function caseView(wanted, { steps, expected, params, notes }, items) {
  return [
    h("h2", {}, `Case ${number(wanted + 1)} `, h("small", {}, `of ${number(data.total)}`)),
    notes.map((note) => h("p.notice", {}, note)),
    stepsView(steps, [], items),
    Object.entries({ Expected: expected, "Parameters for this case": params }).map(
      ([title, pairs]) =>
        pairs.length > 0 && h("section.given", {}, h("h3", {}, title), fields(pairs)),
    ),
  ];
}

function endView() {
  const revisit = () => {
    revisiting = skipped().map((answer) => answer.position);
    act(showNext);
  };
  return h(
    "div.empty",
    {},
    h("h2", {}, "No case is left"),
    h("p", {}, `Your labels are in ${data.file}. Stop the server with Ctrl+C and close this page.`),
    skipped().length > 0 &&
      button("", revisit, `Go through ${counted(skipped().length, "skipped case")}`),
  );
}

const showNext = ["The next case could not be shown.", () => open(nextPosition())];

function answer(label) {
  if (position === null) return;
  const save = async () => {
    await change("PUT", position, { label, note: byId("note").value, item_labels: marksGiven() });
    drafts.delete(position);
    showProgress(`✓ Saved: ${described({ position, label })}`);
  };
  act(["Not saved.", save], showNext);
}

function undo() {
  if (marking.earlier.length) return undoMark();
  const last = finished().at(-1);
  if (!last) return;
  const remove = async () => {
    const reopened = { ...last, label: null, unfinished: true };
    await change(last.item_labels.length ? "PUT" : "DELETE", last.position, reopened);
    drafts.set(position, byId("note").value);
    if (skipped().some((skip) => skip.position === position)) revisiting.unshift(position);
    showProgress(`Undone: ${described(last)}`);
  };
  act(
    ["Not undone.", remove],
    ["The case could not be shown.", () => open(last.position, last.note)],
  );
}

/** The second click of a double click would act on a case that nobody has seen. */
const onClick = (control, action) =>
  control.addEventListener("click", ({ detail }) => detail > 1 || action());

choices.forEach((choice, n) => onClick(choice, () => answer(data.labels[n])));
onClick(byId("skip"), () => answer(null));
onClick(byId("undo"), undo);
byId("note").addEventListener("keydown", ({ key, isComposing }) => {
  if (["Enter", "Escape"].includes(key) && !isComposing)
    byId("case").focus({ preventScroll: true });
});

// A key that is held down counts once.
const SHORTCUTS = [...document.querySelectorAll("[aria-keyshortcuts]")].map((control) => [
  control.getAttribute("aria-keyshortcuts"),
  (event) => void (event.repeat || (control.matches("input") ? control.focus() : control.click())),
]);
onKeys(new Map([...MARK_KEYS, ...SHORTCUTS]));
showProgress();
act(showNext);
