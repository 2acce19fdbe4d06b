// The library's citations on a time line. Each year is a band as wide as its papers need, with the most
// cited in the middle. All citations are drawn while they are few; else those of the paper pointed at.
import { around, part, shape } from "./room.js";

/** @typedef {{link: string, title: string, name: string, year: number, cites: number[]}} Paper */
/** @typedef {Paper & {citers: number[], x: number, y: number, radius: number}} Dot */

const MOST_DRAWN = 150;
const MOST_NAMED = 40;
const AXIS = 28;
const MARGIN = 30;
const LETTER = 6.6;
const frame = document.getElementById("graph");

/** @type {Dot[]} */
const dots = JSON.parse(frame?.dataset.papers ?? "[]").map((/** @type {Paper} */ paper) => ({
  ...paper,
  citers: [],
}));
for (const [index, dot] of dots.entries())
  for (const cited of dot.cites) dots[cited].citers.push(index);
const ranked = [...dots].sort(
  (a, b) => b.citers.length - a.citers.length || b.cites.length - a.cites.length,
);
const years = [...new Set(dots.map((dot) => dot.year))].sort((a, b) => a - b);
const bands = years.map((year) => ranked.filter((dot) => dot.year === year));

/** Gives each dot its place, and returns the edges of the bands. @param {number} width @param {number} height */
function layOut(width, height) {
  /** @param {number} cell */
  const columnsAt = (cell) =>
    bands.map((band) => Math.ceil(band.length / Math.floor(height / cell)));
  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  let cell = 72;
  while (cell > 9 && sum(columnsAt(cell)) * cell > width) cell--;
  const columns = columnsAt(cell);
  const step = Math.max(cell, width / sum(columns));
  const most = Math.max(1, ranked[0].citers.length);
  const edges = [MARGIN];
  for (const [index, band] of bands.entries()) {
    const rows = Math.ceil(band.length / columns[index]);
    const leading = Math.min(height / (rows + 1), Math.max(cell, 130));
    for (const [rank, dot] of band.entries()) {
      const row = Math.floor(rank / columns[index]);
      const fromMiddle = Math.ceil(row / 2) * (row % 2 ? -1 : 1) + (index % 2 ? 0.45 : 0);
      dot.x = edges[index] + ((rank % columns[index]) + 0.5) * step;
      dot.y = height / 2 + fromMiddle * leading;
      dot.radius = Math.min(cell / 2 - 0.5, 14) * (0.3 + 0.7 * (dot.citers.length / most) ** 0.75);
    }
    edges.push(edges[index] + columns[index] * step);
  }
  return edges;
}

/** @param {Dot} from @param {Dot} to */
function arc(from, to, kind = "") {
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) / 5,
    y: (from.y + to.y) / 2 - Math.abs(to.x - from.x) / 5,
  };
  return shape("path", {
    class: kind,
    d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`,
  });
}

/** Writes the texts that do not run into an earlier one. @param {{text: string, x: number, y: number}[]} labels */
function spaced(labels, kind = "") {
  /** @type {typeof labels} */
  const kept = [];
  for (const label of labels) {
    const isClear = kept.every(
      (other) =>
        Math.abs(other.y - label.y) > 18 ||
        Math.abs(other.x - label.x) > ((other.text.length + label.text.length) * LETTER) / 2 + 8,
    );
    if (isClear) kept.push(label);
  }
  return kept.map(({ text, x, y }) =>
    Object.assign(shape("text", { class: kind, x, y }), { textContent: text }),
  );
}

/** @param {Element} layer @param {Dot} dot */
function highlight(layer, dot) {
  /** @param {number[]} indexes @param {string} kind */
  const drawn = (indexes, kind) =>
    indexes
      .map((index) => dots[index])
      .flatMap((other) => [
        kind === "cites" ? arc(dot, other, kind) : arc(other, dot, kind),
        shape("circle", { class: kind, cx: other.x, cy: other.y, r: other.radius }),
      ]);
  layer.replaceChildren(...drawn(dot.cites, "cites"), ...drawn(dot.citers, "cited"));
  part("#pointed").textContent =
    `${dot.title} (${dot.year || "no year"}) · cites ${dot.cites.length} · cited by ${dot.citers.length}`;
}

/** @param {HTMLElement} holder */
function draw(holder) {
  const height = Math.max(320, Math.min(innerHeight - 260, 240 + 20 * dots.length));
  const edges = layOut(holder.clientWidth - 2 * MARGIN, height);
  const svg = shape("svg", {
    width: Math.floor(edges[bands.length] + MARGIN),
    height: height + AXIS,
  });
  const layer = shape("g", { "pointer-events": "none" });
  svg.append(shape("line", { x1: 0, x2: "100%", y1: height + 6, y2: height + 6 }));
  const citations = dots.flatMap((dot) => dot.cites.map((index) => [dot, dots[index]]));
  if (citations.length <= MOST_DRAWN) svg.append(...citations.map(([from, to]) => arc(from, to)));
  for (const [rank, dot] of ranked.entries()) {
    const link = shape("a", {
      href: dot.link,
      "aria-label": dot.title,
      tabindex: rank < MOST_NAMED ? 0 : -1,
    });
    link.append(
      shape("circle", {
        cx: dot.x,
        cy: dot.y,
        r: dot.radius,
        stroke: "transparent",
        "stroke-width": 6,
      }),
    );
    for (const type of ["pointerenter", "focus"])
      link.addEventListener(type, () => highlight(layer, dot));
    svg.append(link);
  }
  const named = ranked.slice(0, dots.length > MOST_DRAWN ? MOST_NAMED / 2 : MOST_DRAWN);
  svg.append(
    layer,
    ...spaced(
      named.map(({ name, x, y, radius }) => ({ text: name.slice(0, 14), x, y: y + radius + 13 })),
    ),
    ...spaced(
      years.map((year, index) => ({
        text: String(year || "?"),
        x: (edges[index] + edges[index + 1]) / 2,
        y: height + AXIS - 4,
      })),
      "year",
    ),
  );
  holder.replaceChildren(svg);
}

document.addEventListener("change", (event) =>
  /** @type {HTMLFormElement | null} */ (around(event, "#filter"))?.submit(),
);
if (frame) {
  draw(frame);
  addEventListener("resize", () => draw(frame));
}
