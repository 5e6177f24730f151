// The report's views and keys. An address is a view and its filters: #cases&label=correct&case=7

const views = [...document.querySelectorAll("[id^=view-]")];
const rowsById = new Map(rows.map((row) => [row.id.toWellFormed(), row])); // as a URL has it
const updateControls = makeControls();
let found = rows;
let shownView, shownCase;

function route() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function address(state) {
  const filters = Object.entries(state).filter(
    ([name, value]) => name !== "cases" && present(value),
  );
  return ["#cases", new URLSearchParams(filters).toString()].filter(Boolean).join("&");
}

function changed(changes) {
  return address({ ...route(), ...changes });
}

/** Small moves take no place in the browser's history. */
function go(changes) {
  history.replaceState(null, "", changed(changes));
  return show();
}

function showView(state) {
  const view = views.find(({ id }) => id.slice("view-".length) in state) ?? views[0];
  for (const other of views) other.hidden = other !== view;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = view.id === `view-${link.hash.slice(1)}` ? "page" : null;
  }
  if (shownView && view !== shownView) {
    scrollTo(0, 0);
    view.focus({ preventScroll: true });
  }
  shownView = view;
}

async function show() {
  const [hash, state] = [location.hash, route()];
  showView(state);
  if (!("cases" in state)) return;
  updateControls(state);
  if (state.q) {
    fill(byId("count"), "Searching…");
    await indexed();
    if (location.hash !== hash) return;
  }
  found = matching(state);
  const row = "case" in state ? rowsById.get(state.case) : found[0];
  if (state.case !== shownCase)
    byId("view-cases").classList.toggle("reading-case", "case" in state);
  shownCase = state.case;
  showList(found, row, Number.parseInt(state.page));
  if (!row)
    return showNoCase("case" in state ? `There is no case “${state.case}”.` : "No case matches.");
  const judged = row.outcomes.flatMap(({ status }, run) => (status === "missing" ? [] : run));
  await showCase(row, judged.includes(state.run - 1) ? state.run - 1 : judged.at(-1));
}

function moveCase(by) {
  const next = found[found.indexOf(opened.row) + by];
  if (next) go({ case: next.id, run: null, page: null });
}

/** A narrow screen shows either the case or the list. */
function closeCase() {
  byId("view-cases").classList.remove("reading-case");
  currentLink()?.focus();
}

function focusSearch() {
  if (!("cases" in route())) go({});
  byId("view-cases").classList.remove("reading-case");
  byId("search").select();
  byId("search").focus();
}

const inList = (by) => () => byId("list").contains(document.activeElement) && moveCase(by);
const CASE_KEYS = [
  ...STEP_KEYS,
  ["ArrowLeft", () => moveCase(-1)],
  ["ArrowRight", () => moveCase(1)],
  ["ArrowUp", inList(-1)],
  ["ArrowDown", inList(1)],
  ["e", nextQuote],
  ["f", nextFinding],
  ["Escape", closeCase],
].map(([key, action]) => [key, () => "cases" in route() && action()]);

onKeys(new Map([...CASE_KEYS, ["/", focusSearch]]));
byId("search").addEventListener("input", ({ target }) => filterBy({ q: target.value || null }));
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  closeCase();
});
byId("list").addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  byId("view-cases").classList.add("reading-case");
  focusCase();
});
addEventListener("hashchange", show);
show().then(() => requestAnimationFrame(() => setTimeout(indexed)));
