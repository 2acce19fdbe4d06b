// What all pages share: formulas, messages, confirmations, and adding to the library.

/** @typedef {{summary: string, troubles: string[], link?: string, title?: string}} Outcome */

const PROGRESS_MS = 500;
const BRIEF_MS = 5000;
let fading = 0;

/** An element that the page is known to have. @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector @param {ParentNode} root */
export function parts(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** The element around an event's target that matches, if any. @param {Event} event @param {string} selector */
export function around(event, selector) {
  return /** @type {HTMLElement | null} */ (
    event.target instanceof Element ? event.target.closest(selector) : null
  );
}

/** @param {string} name @param {Record<string, string | number>} attributes */
export function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** A comma after a formula moves into it, so that no line begins with it. @param {HTMLElement} formula */
function keepPunctuation(formula) {
  const next = formula.nextSibling;
  const [marks] = (next instanceof Text && /^[,.;:)]+/.exec(next.data)) || [];
  if (!marks || !(next instanceof Text)) return;
  next.deleteData(0, marks.length);
  formula.dataset.text += marks;
  formula.querySelector(".base:last-child")?.append(marks);
}

/** A formula that KaTeX cannot read stays as its LaTeX. @param {ParentNode} root */
export function typeset(root) {
  const katex = Reflect.get(window, "katex");
  for (const element of parts(".math:not([data-text])", root)) {
    const latex = element.textContent ?? "";
    const displayMode = element.classList.contains("display");
    element.dataset.text = `$${latex}$`;
    try {
      katex.render(latex, element, { displayMode, strict: false, trust: false, maxSize: 20 });
      keepPunctuation(element);
    } catch {
      element.textContent = latex;
    }
  }
}

/** Shows a message until it is clicked, or for a moment. @param {string} text */
export function say(text, isBrief = false) {
  clearTimeout(fading);
  part("#status").textContent = text;
  if (isBrief) fading = setTimeout(say, BRIEF_MS, "");
}

/** @param {Response} response @returns {Promise<Outcome>} */
async function outcomeOf(response) {
  if (response.ok) return response.json();
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  return {
    summary: "",
    troubles: [page.querySelector("#failure")?.textContent ?? JSON.parse(text).error.message],
  };
}

/** Adds an identifier, a URL or a file, and shows how that goes. @param {string | File} source */
export async function add(source, label = "") {
  const name = source instanceof File ? source.name : source;
  const job = String(1 + Math.floor(Math.random() * 2 ** 30));
  const query = new URLSearchParams({
    job,
    label,
    [source instanceof File ? "name" : "source"]: name,
  });
  const start = Date.now();
  let isDone = false;
  say(`Adding ${name} …`);
  const watch = setInterval(async () => {
    const progress = await (await fetch(`/progress?job=${job}`)).text();
    const seconds = Math.round((Date.now() - start) / 1000);
    if (!isDone) say(`Adding ${name} … ${seconds} s\n${progress}`.trim());
  }, PROGRESS_MS);
  const body = source instanceof File ? source : null;
  const headers = { "Content-Type": "application/octet-stream" };
  const outcome = await fetch(`/add?${query}`, { method: "POST", body, headers })
    .then(outcomeOf)
    .catch(
      () => /** @type {Outcome} */ ({ summary: "", troubles: ["The server did not answer."] }),
    );
  isDone = true;
  clearInterval(watch);
  const head = outcome.link ? `Added ${outcome.title}` : outcome.summary;
  say([head, ...outcome.troubles].join("\n").trim(), !outcome.troubles.length);
  return outcome;
}

/** Once the work is stored, its buttons become links to it. @param {HTMLButtonElement} button */
async function addByButton(button) {
  button.disabled = true;
  const { link } = await add(button.dataset.add ?? "");
  button.disabled = false;
  if (!link) return;
  for (const same of parts("[data-add]").filter(
    (other) => other.dataset.add === button.dataset.add,
  )) {
    const opener = Object.assign(document.createElement("a"), {
      href: link,
      className: "button small",
      textContent: "Open",
    });
    same.replaceWith(opener);
    if (same === button) opener.focus();
  }
}

document.addEventListener("click", (event) => {
  const adder = around(event, "[data-add]");
  const question = around(event, "[data-confirm]")?.dataset.confirm;
  if (adder instanceof HTMLButtonElement) addByButton(adder);
  if (question && !confirm(question)) event.preventDefault();
  if (around(event, "#status") && getSelection()?.isCollapsed) say("");
});

typeset(document);
