// Selecting text offers to copy it with its citation, and a link that marks it.
import { part, parts, say } from "./room.js";

const LONGEST_WHOLE = 200;
const WORDS_AT_AN_END = 5;

/** @param {Node} node @param {string} selector */
function holderOf(node, selector) {
  return (node instanceof Element ? node : node.parentElement)?.closest(selector);
}

/** The text as it is stored, with formulas as LaTeX. @param {Range} range */
function textOf(range) {
  const whole = range.cloneRange();
  const first = holderOf(whole.startContainer, "[data-text]");
  const last = holderOf(whole.endContainer, "[data-text]");
  if (first) whole.setStartBefore(first);
  if (last) whole.setEndAfter(last);
  const copy = whole.cloneContents();
  for (const element of parts("[data-text], .marker", copy))
    element.replaceWith(element.dataset.text ?? "");
  for (const cell of parts("td, th", copy)) cell.append(" ");
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** @param {string} text @param {string} page */
function linkTo(text, page) {
  const words = text.split(" ");
  const isWhole = text.length <= LONGEST_WHOLE || words.length <= 2 * WORDS_AT_AN_END;
  const query = new URLSearchParams({
    quote: isWhole ? text : words.slice(0, WORDS_AT_AN_END).join(" "),
  });
  if (!isWhole) query.set("to", words.slice(-WORDS_AT_AN_END).join(" "));
  if (!isWhole && page) query.set("p", page);
  return `${location.origin}${location.pathname}?${query}`;
}

function selectedRange() {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  return range && part("article").contains(range.startContainer) ? range : null;
}

/** A paragraph that runs over pages gives them all. @param {string[]} labels the numbers that the pages print */
export function offerCopying(labels) {
  const button = part("#copy");
  document.addEventListener("selectionchange", () => {
    const lines = selectedRange()?.getClientRects();
    button.hidden = !lines?.length;
    if (!lines?.length) return;
    const frame = part("main").getBoundingClientRect();
    const last = lines[lines.length - 1];
    button.style.top = `${last.bottom - frame.top + 8}px`;
    button.style.left = `${Math.max(0, Math.min(last.right - frame.left, frame.width - button.offsetWidth - 16))}px`;
  });
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", async () => {
    const range = selectedRange();
    if (!range) return;
    const block = holderOf(range.startContainer, "[data-page]");
    const { page = "", lastPage = "" } = block instanceof HTMLElement ? block.dataset : {};
    const printed = [page, lastPage]
      .filter(Boolean)
      .map((number) => labels[Number(number) - 1] || number);
    const place = page && `, ${lastPage ? "pp." : "p."} ${printed.join("–")}`;
    const text = textOf(range);
    const cited = `“${text}” (${part("main").dataset.citation}${place}) ${linkTo(text, page)}`;
    // A page that is neither on this machine nor on HTTPS has no clipboard.
    await navigator.clipboard?.writeText(cited);
    say(
      navigator.clipboard ? "Copied, with its citation and link." : cited,
      Boolean(navigator.clipboard),
    );
  });
}
