// A document's page: citations that show their entries, and the way between the text and the pages.
import { offerCopying } from "./copying.js";
import { Pages } from "./pages.js";
import { around, part, parts } from "./room.js";

const pane = document.getElementById("pages");
const pages = pane && new Pages(pane);
const popup = part("#popup");
/** @type {HTMLElement | null} */
let opener = null;

/** @param {HTMLElement} block */
function placeOf(block) {
  return { page: Number(block.dataset.page), box: block.dataset.box?.split(" ").map(Number) ?? [] };
}

/** On a narrow screen, puts the pages over the text or takes them away. @param {boolean} showsPages */
function flip(showsPages) {
  document.body.classList.toggle("flipped", showsPages);
  part("#flip").setAttribute("aria-pressed", String(showsPages));
}

/** @param {HTMLElement} link @param {(Element | null | undefined)[]} originals */
function openPopup(link, originals) {
  popup.replaceChildren();
  for (const original of originals)
    popup
      .appendChild(document.createElement("p"))
      .append(...(original?.cloneNode(true).childNodes ?? []));
  popup.style.top = `${link.getBoundingClientRect().bottom - part("main").getBoundingClientRect().top + 6}px`;
  popup.hidden = false;
  popup.focus({ preventScroll: true });
  popup.scrollIntoView({ block: "nearest" });
  opener = link;
}

/** Labels may start again on each page, so the note is the first with its label after the mark. @param {HTMLElement} mark */
function noteOf(mark) {
  const label = mark.getAttribute("href")?.replace("#note-", "");
  const notes = parts(".footnote").filter((note) => note.dataset.note === label);
  return (
    notes.find((note) => mark.compareDocumentPosition(note) & Node.DOCUMENT_POSITION_FOLLOWING) ??
    notes.at(-1)
  );
}

/** The block at a point, or else the nearest above it in its column, or else the last before the page.
 * @param {{page: number, x: number, y: number}} point */
function blockAt({ page, x, y }) {
  const blocks = parts("article [data-page]");
  const onPage = blocks.filter((block) => placeOf(block).page === page);
  const above = onPage.filter((block) => {
    const [left, top, right] = placeOf(block).box;
    return left - 8 <= x && x <= right + 8 && top - 4 <= y;
  });
  above.sort((a, b) => placeOf(b).box[1] - placeOf(a).box[1]);
  const nextColumn = onPage.find(
    (block) => placeOf(block).box[2] >= x && placeOf(block).box[0] <= x,
  );
  const runningOn = blocks
    .slice(0, nextColumn ? blocks.indexOf(nextColumn) : 0)
    .reverse()
    .find((block) => block.matches("p:not(.footnote)"));
  return (
    above[0] ??
    runningOn ??
    onPage[0] ??
    blocks.find((block) => Number(block.dataset.lastPage) >= page && placeOf(block).page < page)
  );
}

/** @param {HTMLElement | undefined} block */
function reveal(block) {
  block?.scrollIntoView({ block: "center" });
  block?.classList.add("flash");
  block?.addEventListener("animationend", () => block.classList.remove("flash"));
}

/** @param {MouseEvent} event @param {Pages} printed @param {HTMLElement} sheet */
async function findInText(event, printed, sheet) {
  const point = await printed.pointOf(event, sheet);
  const block = blockAt(point);
  if (!block && document.querySelector("article > .turn a")) location.search = `page=${point.page}`;
  flip(false);
  reveal(block);
}

document.addEventListener("click", (event) => {
  const citation = around(event, "article .citation");
  const mark = around(event, "article .note-mark");
  const block = around(event, "a, button") ? null : around(event, "article [data-page]");
  const sheet = around(event, ".sheet");
  const heading = around(event, ".tree a[href^='#']");
  popup.hidden ||= !around(event, "#popup");
  if (citation || mark) event.preventDefault();
  if (citation)
    openPopup(
      citation,
      (citation.dataset.entries ?? "")
        .trim()
        .split(" ")
        .map((id) => document.getElementById(`entry-${id}`)),
    );
  if (mark && noteOf(mark)) openPopup(mark, [noteOf(mark)]);
  if (block && getSelection()?.isCollapsed) pages?.show([placeOf(block)], "pointed");
  if (heading) pages?.show([placeOf(part(heading.getAttribute("href") ?? ""))], "pointed");
  if (sheet && pages) findInText(event, pages, sheet);
  if (around(event, "#flip")) flip(!document.body.classList.contains("flipped"));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || popup.hidden) return;
  popup.hidden = true;
  opener?.focus();
});

function followReading() {
  const links = parts(".tree a[href^='#']");
  const current = links
    .filter(
      (link) => part(link.getAttribute("href") ?? "").getBoundingClientRect().top < innerHeight / 3,
    )
    .at(-1);
  for (const link of links) link.toggleAttribute("aria-current", link === current);
  const block = parts("article [data-page]").find(
    (other) => other.getBoundingClientRect().bottom > innerHeight / 2,
  );
  if (block) pages?.keepUp(placeOf(block), Number(block.dataset.lastPage ?? block.dataset.page));
}

async function openAtPlace() {
  const quoted = pane?.dataset.boxes?.split(",").filter(Boolean) ?? [];
  const places = quoted
    .map((text) => text.split(" ").map(Number))
    .map(([page, ...box]) => ({ page, box }));
  const page = Number(new URLSearchParams(location.search).get("page"));
  const isReturn =
    /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0])
      .type !== "navigate";
  if (places.length) flip(true);
  const first = document.getElementById(location.hash.slice(1)) ?? parts("article [data-page]")[0];
  pages?.show(
    places.length ? places : [{ page: page || Number(first?.dataset.page), box: [] }],
    "quoted",
  );
  await document.fonts.ready;
  if (isReturn) return;
  document.querySelector("article mark")?.scrollIntoView({ block: "center" });
  if (page) reveal(blockAt({ page, x: -1, y: -1 }));
}

part(".tree").toggleAttribute("open", getComputedStyle(part(".tree summary")).display === "none");
addEventListener("resize", () => {
  if (getComputedStyle(part(".tree summary")).display === "none")
    part(".tree").toggleAttribute("open", true);
});
addEventListener("scroll", followReading, { passive: true });
offerCopying(pages?.labels ?? []);
openAtPlace();
