// The list of cases, and its filters. The address holds them all, so any view can be linked.

const PAGE_ROWS = 100;
const latest = (row) => row.outcomes.at(-1);
const earlier = (row) => row.outcomes.at(-2);
const FILTERS = {
  label: (row, label) => latest(row).label === label,
  status: (row, status) => latest(row).status === status,
  given: (row, label) => (row.counted ?? [row.given]).includes(label),
  set: (row, name) => (row.set ?? "") === name,
  disagrees: (row) => row.disagrees,
  differs: (row) => row.differs,
  flaky: (row) => row.flaky,
  change: (row, kind) => (kind === "any" ? row.change : row.change === kind),
  was_label: (row, label) => earlier(row)?.label === label,
  was_status: (row, status) => earlier(row)?.status === status,
};
const MENUS = [
  ["label", "Label", [...tones.keys()]],
  ["given", "Given", rows.some((row) => row.given || row.counted) ? [...tones.keys()] : []],
  ["set", "Set", [...new Set(rows.map((row) => row.set ?? ""))]],
].filter(([, , options]) => options.length > 1);
const TOGGLES = [
  ["disagrees", "1", "Disagreement"],
  ["differs", "1", "Differ on items"],
  ["status", "error", "Error"],
  ["status", "abstained", "Abstained"],
  ["flaky", "1", "Flaky"],
  ["change", "any", "Changed"],
]
  .map(([name, value, title]) => {
    const count = rows.filter((row) => FILTERS[name](row, value)).length;
    return { name, value, title, count };
  })
  .filter(
    ({ count, title }) =>
      count || title === "Error" || (title === "Disagreement" && data.whose.at(-1)),
  );

function matching(state) {
  const active = Object.entries(FILTERS).filter(([name]) => name in state);
  const terms = (state.q ?? "").toLowerCase().match(/"[^"]+"|\S+/g) ?? [];
  const wanted = terms.map((term) => term.replace(/^"(.+)"$/, "$1"));
  return rows.filter(
    (row) =>
      active.every(([name, keeps]) => keeps(row, state[name])) &&
      wanted.every((term) => row.text.includes(term)),
  );
}

const filterBy = (changes) => go({ ...changes, case: null, run: null, page: null });

/** The controls are made once, so that they keep the focus. Returns what brings them up to date. */
function makeControls() {
  const menus = MENUS.map(([name, title, options]) => {
    const onchange = ({ target }) => filterBy({ [name]: options[target.selectedIndex - 1] });
    const shown = ["any", ...options].map((option) => h("option", {}, `${title}: ${option}`));
    return h("select", { "aria-label": title, onchange }, shown);
  });
  const toggles = TOGGLES.map(({ name, value, title, count }) => {
    const flip = () => filterBy({ [name]: route()[name] === value ? null : value });
    return button("toggle", flip, title, " ", h("small", {}, number(count)));
  });
  const others = h("span", {});
  const clear = button("link", () => (location.hash = address({})), "Clear filters");
  fill(byId("controls"), menus, toggles, others, clear);
  return (state) => {
    MENUS.forEach(
      ([name, , options], n) => (menus[n].selectedIndex = options.indexOf(state[name]) + 1),
    );
    TOGGLES.forEach(({ name, value }, n) =>
      toggles[n].setAttribute("aria-pressed", state[name] === value),
    );
    const active = Object.keys(FILTERS).filter((name) => name in state);
    const hasControl = (name) =>
      MENUS.some(([own]) => own === name) ||
      TOGGLES.some((toggle) => toggle.name === name && toggle.value === state[name]);
    const chip = (name) => h("span.flag", {}, `${name.replace("_", " ")}: ${state[name]}`);
    fill(others, active.filter((name) => !hasControl(name)).map(chip));
    clear.hidden = !active.length && !state.q;
    if (byId("search").value !== (state.q ?? "")) byId("search").value = state.q ?? "";
  };
}

function rowView(row, isOpen) {
  const [before, now] = [earlier(row), latest(row)];
  const moved = before && (before.label !== now.label || before.status !== now.status);
  const link = h(
    "a",
    { href: changed({ case: row.id, run: null, page: null }), "aria-current": isOpen && "true" },
    h("b", {}, row.id),
    row.preview && h("span.preview", {}, row.preview),
    h(
      "span.marks",
      {},
      moved && [badge(before), "→"],
      badge(now),
      row.disagrees && h("span.flag", {}, row.given ? `≠ ${row.given}` : "≠ raters tie"),
      row.flaky && !moved && h("span.flag", {}, row.flaky),
    ),
  );
  return h("li", {}, link);
}

/** One page of the list: the one that was asked for, or else the one with the open case. */
function showList(found, open, askedPage) {
  const last = Math.max(0, Math.ceil(found.length / PAGE_ROWS) - 1);
  const ofOpen = Math.floor(Math.max(0, found.indexOf(open)) / PAGE_ROWS);
  const page = askedPage >= 1 ? Math.min(askedPage - 1, last) : ofOpen;
  const shown = found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const focused = document.querySelector(".listing").contains(document.activeElement);
  const all = counted(rows.length, "case");
  fill(byId("count"), found.length < rows.length ? `${number(found.length)} of ${all}` : all);
  fill(
    byId("list"),
    shown.map((row) => rowView(row, row === open)),
  );
  const turn = (to, title) =>
    to >= 0 && to <= last
      ? h("a", { href: changed({ page: to + 1 }) }, title)
      : h("span", {}, title);
  const place = `${page + 1} of ${last + 1}`;
  fill(byId("pager"), last > 0 && [turn(page - 1, "Previous"), place, turn(page + 1, "Next")]);
  const current = currentLink();
  current?.scrollIntoView({ block: "nearest" });
  if (focused) current?.focus();
}

function currentLink() {
  return byId("list").querySelector("[aria-current]") ?? byId("list").querySelector("a");
}
