// The printed pages beside the text. Each is drawn when it comes near, as sharp as the screen is.
import { shape } from "./room.js";

/** A box is its left, top, right and bottom, in points. @typedef {{page: number, box: number[]}} Place */

const WIDTH_STEP = 200;

export class Pages {
  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.pane = pane;
    this.isTurning = false;
    this.labels = (pane.dataset.labels ?? "").split("|");
    /** @type {Map<number, {width: number, size: Promise<number[]>}>} */
    this.loaded = new Map();
    this.sheets = Array.from({ length: Number(pane.dataset.count) }, (_, index) => {
      const sheet = Object.assign(document.createElement("div"), { className: "sheet" });
      sheet.dataset.name = this.nameOf(index + 1);
      sheet.append(document.createElement("img"), shape("svg", { "aria-hidden": "true" }));
      return sheet;
    });
    pane.append(...this.sheets);
    const watcher = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          if (isIntersecting) this.load(this.numberOf(target));
      },
      { root: pane, rootMargin: "100% 0px" },
    );
    for (const sheet of this.sheets) watcher.observe(sheet);
  }

  /** @param {Element} sheet */
  numberOf(sheet) {
    return [...this.pane.children].indexOf(sheet) + 1;
  }

  /** @param {number} page */
  nameOf(page) {
    const label = this.labels[page - 1];
    return label && label !== String(page) ? `${page} (printed ${label})` : String(page);
  }

  /** Returns the page's width and height in points. @param {number} page */
  load(page) {
    const width =
      WIDTH_STEP *
      Math.ceil((this.sheets[page - 1].clientWidth * Math.max(devicePixelRatio, 2)) / WIDTH_STEP);
    const known = this.loaded.get(page);
    if (known && known.width >= width) return known.size;
    const size = this.draw(page, width);
    this.loaded.set(page, { width, size });
    return size;
  }

  /** @param {number} page @param {number} width */
  async draw(page, width) {
    const sheet = this.sheets[page - 1];
    const response = await fetch(`${location.pathname}/page/${page}?width=${width}`);
    const size = (response.headers.get("Page-Size") ?? "612 792").split(" ").map(Number);
    const [image, overlay] = sheet.children;
    image.setAttribute("alt", response.ok ? `Page ${page}` : "This page cannot be drawn.");
    if (response.ok) image.setAttribute("src", URL.createObjectURL(await response.blob()));
    overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    // Most pages are shaped like the first that is seen.
    if (!this.pane.style.getPropertyValue("--shape"))
      this.pane.style.setProperty("--shape", size.join("/"));
    sheet.style.setProperty("--shape", size.join("/"));
    return size;
  }

  /** Replaces the marks of a kind, and scrolls to the first. @param {Place[]} places @param {string} kind */
  async show(places, kind) {
    const shown = places.filter(({ page }) => this.sheets[page - 1]);
    for (const old of this.pane.querySelectorAll(`.${kind}`)) old.remove();
    for (const { page, box } of shown.filter(({ box }) => box.length)) {
      const [left, top, right, bottom] = box;
      const mark = {
        class: kind,
        x: left - 1,
        y: top,
        width: right - left + 2,
        height: bottom - top,
        rx: 1,
      };
      this.sheets[page - 1].lastElementChild?.append(shape("rect", mark));
    }
    if (!shown.length) return;
    const [{ page, box }] = shown;
    this.isTurning = true;
    const [, height] = await this.load(page);
    this.isTurning = false;
    const sheet = this.sheets[page - 1];
    const above = box.length
      ? (box[1] / height) * sheet.clientHeight - this.pane.clientHeight / 3
      : -16;
    this.pane.scrollTop = sheet.offsetTop + above;
  }

  /** Turns to the place that is being read, unless one of its pages is in view. @param {Place} place @param {number} lastPage */
  keepUp(place, lastPage) {
    const top = this.pane.scrollTop;
    const isInView = this.sheets
      .slice(place.page - 1, lastPage)
      .some(
        (sheet) =>
          sheet.offsetTop < top + 0.6 * this.pane.clientHeight &&
          sheet.offsetTop + sheet.clientHeight > top + 0.3 * this.pane.clientHeight,
      );
    if (!isInView && !this.isTurning) this.show([{ page: place.page, box: [] }], "pointed");
  }

  /** Where on a page a click was. @param {MouseEvent} event @param {HTMLElement} sheet */
  async pointOf(event, sheet) {
    const page = this.numberOf(sheet);
    const [width] = await this.load(page);
    const frame = sheet.getBoundingClientRect();
    const scale = width / frame.width;
    return {
      page,
      x: (event.clientX - frame.left) * scale,
      y: (event.clientY - frame.top) * scale,
    };
  }
}
