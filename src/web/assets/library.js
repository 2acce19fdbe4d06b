// The library's page. As a query is typed, the same page is fetched for it and its results swapped in.
import { add, around, part, parts, typeset } from "./room.js";

const PAUSE_MS = 120;
const search = /** @type {HTMLFormElement | null} */ (document.querySelector("#search"));
const adder = /** @type {HTMLFormElement} */ (part("#add"));
const chooser = /** @type {HTMLInputElement} */ (part("#files"));
let waiting = 0;
let latest = 0;

async function refresh() {
  const turn = ++latest;
  const text = await (await fetch(location.href)).text();
  const results = new DOMParser().parseFromString(text, "text/html").querySelector("#results");
  if (turn !== latest || !results) return;
  part("#results").replaceWith(results);
  typeset(results);
}

function followForm() {
  const fields = [...new FormData(search ?? undefined)].filter(
    ([, value]) => value && value !== "added",
  );
  const query = new URLSearchParams(
    fields.map(([name, value]) => [name, String(value)]),
  ).toString();
  history.replaceState(null, "", query ? `/?${query}` : "/");
  refresh();
}

/** What is added under a label's filter gets that label. @param {(string | File)[]} sources */
async function addAll(sources) {
  let hasAdded = false;
  for (const source of sources) {
    const outcome = await add(source, new URLSearchParams(location.search).get("label") ?? "");
    hasAdded ||= /indexed|cached/.test(outcome.summary);
  }
  if (!hasAdded) return;
  adder.reset();
  if (search) refresh();
  else location.reload();
}

search?.addEventListener("input", () => {
  clearTimeout(waiting);
  waiting = setTimeout(followForm, PAUSE_MS);
});
search?.addEventListener("submit", (event) => event.preventDefault());

adder.addEventListener("submit", (event) => {
  event.preventDefault();
  addAll([String(new FormData(adder).get("source"))]);
});
part("#choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => addAll([...(chooser.files ?? [])]));

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.documentElement.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.documentElement.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.documentElement.classList.remove("dropping");
  const link = event.dataTransfer?.getData("text/uri-list");
  const files = [...(event.dataTransfer?.files ?? [])];
  addAll(files.length || !link ? files : [link]);
});

document.addEventListener("click", (event) => {
  if (around(event, "[data-select-all]"))
    for (const box of parts("#selection [type=checkbox]")) Object.assign(box, { checked: true });
  if (around(event, "#selection button"))
    Object.assign(part("#selection [name=next]"), { value: location.pathname + location.search });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || around(event, "input, select")) return;
  event.preventDefault();
  search?.querySelector("input")?.focus();
});
