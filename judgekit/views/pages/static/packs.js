// The cases' details, which lie in the page as compressed packs until they are needed.

const packs = [...document.querySelectorAll("script.pack")];
const rows = data.rows;
rows.forEach((row, position) => (row.position = position));

function unpack(pack) {
  const text = atob(pack.textContent);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

async function detailsOf(row) {
  const details = await unpack(packs[Math.floor(row.position / data.packCases)]);
  return details[row.position % data.packCases];
}

// These fields hold the page's own words, which would match every case.
const UNSEARCHED = new Set(
  "source by status usage measures model order criteria criterion tone place".split(" "),
);

function words(value, found = []) {
  if (typeof value === "string") found.push(value);
  else if (Array.isArray(value)) for (const inner of value) words(inner, found);
  else if (value && typeof value === "object") {
    words(
      value.criteria?.map((criterion) => criterion.explanation),
      found,
    );
    const ownWord = (key) => UNSEARCHED.has(key) || (key === "kind" && "index" in value);
    for (const key in value) if (!ownWord(key)) words(value[key], found);
  }
  return found;
}

let indexing;

/** Give each row its `text` to search. A pack at a time, so the page keeps answering. */
function indexed() {
  indexing ??= (async () => {
    for (const [number, pack] of packs.entries()) {
      for (const [offset, details] of (await unpack(pack)).entries()) {
        const row = rows[number * data.packCases + offset];
        const labels = row.outcomes.map((outcome) => outcome.label);
        row.text = words([row.id, labels, details]).join("\n").toLowerCase();
      }
      await new Promise((resume) => {
        const { port1, port2 } = new MessageChannel(); // a timer would crawl in a hidden tab
        port1.onmessage = resume;
        port2.postMessage(null);
      });
    }
  })();
  return indexing;
}
