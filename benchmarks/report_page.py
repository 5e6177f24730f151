"""How long a report of 5,000 cases takes to write, open, filter and search.

usage: python benchmarks/report_page.py       (needs `chromium` on the PATH)

The cases are a dev split of ours, repeated under new ids, with its labels. A scripted provider
answers the questions. Each time in the browser runs until the frame with the result is drawn.
"CPU" is that of the page's main thread, which a busy machine changes far less.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import judgekit as jk

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from pages import chromium
from support import ROOT, Provider, read_lines, write_lines

CASES, REPEATS = 5000, 5

# Acts, waits for the text, and gives the milliseconds. With no action, they run from navigation.
TIMED = """async ([action, selector, pattern]) => {
  const start = action ? performance.now() : 0;
  if (action?.type) {
    const search = document.getElementById("search");
    search.value = action.type;
    search.dispatchEvent(new Event("input"));
  } else if (action) document.querySelector(action.click).click();
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  do {
    await frame();
    if (performance.now() - start > 60000) throw new Error(`${selector} never had ${pattern}`);
  } while (!new RegExp(pattern).test(document.querySelector(selector)?.textContent));
  return performance.now() - start;
}"""
NARROWED = ("#count", r"^[\d,]+ of")


def write_run(name, folder):
    cases = read_lines(ROOT / "calibration" / name / "dev.jsonl")
    with Provider() as provider:
        os.environ.update(OPENAI_BASE_URL=provider.url, OPENAI_API_KEY="none")
        verdicts = [verdict.to_dict() for verdict in jk.Judge(name, "openai:scripted").map(cases)]
    for file, rows in (("cases.jsonl", cases), ("verdicts.jsonl", verdicts)):
        repeated = enumerate(islice(cycle(rows), CASES))
        write_lines(folder / file, (row | {"id": f"case-{n}"} for n, row in repeated))


def visit(browser, address):
    with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
        tools, used = page.context.new_cdp_session(page), [0]
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def timed(action, *result):
            waited = page.evaluate(TIMED, [action, *result])
            metrics = {
                m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]
            }
            used.append(1000 * metrics["TaskDuration"])
            return waited, used[-1] - used[-2]

        page.goto(f"{address}#cases&case=case-{CASES - 1}", wait_until="commit")
        yield "open, at the last case", timed(None, "#case h2", f"case-{CASES - 1}")
        yield "filter", timed({"click": ".toggle"}, *NARROWED)
        timed({"click": ".toggle"}, "#case h2", "^case-0$")
        yield "next case", timed({"click": "[aria-label='Next case']"}, "#case h2", "^case-1$")
        yield "first search, typed at once", timed({"type": "monday"}, *NARROWED)
        yield "a later search", timed({"type": "zzzz"}, "#count", "^0 of")


def measure(browser, name, folder):
    write_run(name, folder)
    command = "-m judgekit report verdicts.jsonl --cases cases.jsonl -o page.html".split()  # noqa: SIM905
    start, before = time.perf_counter(), os.times().children_user
    subprocess.run([sys.executable, *command], cwd=folder, check=True, capture_output=True)
    written = f"{time.perf_counter() - start:.1f} s (CPU {os.times().children_user - before:.1f} s)"
    cases, page = ((folder / file).stat().st_size / 1e6 for file in ("cases.jsonl", "page.html"))
    print(f"{name}: {cases:.1f} MB of cases; a page of {page:.1f} MB, written in {written}")
    visits = [dict(visit(browser, (folder / "page.html").as_uri())) for _ in range(REPEATS)]
    for action in visits[0]:
        waited, used = map(median, zip(*(times[action] for times in visits), strict=True))
        print(f"  {action}: {waited:.0f} ms (CPU {used:.0f} ms)", flush=True)


if __name__ == "__main__":
    with contextmanager(chromium)() as browser:
        print(f"Chromium {browser.version}; medians of {REPEATS}; load {os.getloadavg()[0]:.1f}")
        for name in ("redundant_tool_call", "routed_answer"):
            with tempfile.TemporaryDirectory() as folder:
                measure(browser, name, Path(folder))
