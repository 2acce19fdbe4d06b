// Usage: node visit.js VISIT ADDRESS [ARGUMENT...]
// Makes one of the visits below in headless Chromium; tests/e2e/test_room_browser.py sets them up.
// Any error on the console, any dialog that is not ours and any request to another host fails it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [name, address, ...given] = process.argv.slice(2);
const { origin } = new URL(address);
const HALVING = "Halving reads the middle spine and discards the half that cannot hold the book";

const titles = (page) => page.locator("#results .title").allTextContents();
const shows = (page, text) => page.getByText(text).first().waitFor();

async function openPaper(page) {
  await page.getByRole("link", { name: "Finding a Book on a Shelf" }).first().click();
  await page.locator(".sheet img[src]").first().waitFor();
}

const VISITS = {
  async add(page, url, file) {
    await shows(page, "Your library is empty");
    await page.getByLabel("What to add").fill(url);
    await page.keyboard.press("Enter");
    await shows(page, "1 document");
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "sequel.pdf"));
        return transfer;
      },
      [...readFileSync(file)],
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await shows(page, "2 documents");
    assert.match((await titles(page)).join("|"), /^When Books Are Put Back.*\|Finding a Book/);
    await page.getByLabel("What to add").fill(`${url}.missing`);
    await page.keyboard.press("Enter");
    await page.locator("#status").getByText("404").waitFor();
  },

  async search(page) {
    await page.keyboard.press("/");
    await page.keyboard.type("zoolo");
    await page.locator(".snippet mark").getByText("zoology").waitFor();
    assert.deepEqual(await titles(page), []);
    await page.locator(".snippet").first().click();
    assert.match(await page.locator("article mark").textContent(), /^It also ignores.*middle/);
    await page.goBack();
    assert.equal(await page.getByLabel("Search").inputValue(), "zoolo");
    await page.getByLabel("Search").fill("instance books");
    await shows(page, "Titles and authors");
    assert.deepEqual(await titles(page), ["When Books Are Put Back Wrongly: A Second Example"]);
  },

  async read(page) {
    await openPaper(page);
    assert.equal(await page.locator(".formula .katex").count(), 1);
    assert.deepEqual(await page.locator("tr").last().locator("td").allTextContents(), [
      "Halving",
      "4",
      "7",
      "10",
    ]);
    await page.locator("figure img").scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.querySelector("figure img").naturalWidth > 100);

    await page.getByText("Order turns a long search").click();
    const place = page.locator(".sheet:nth-child(2) .pointed");
    await place.waitFor();
    await page.waitForFunction(() => document.querySelector("#pages").scrollTop > 0);
    await place.click({ force: true });
    assert.match(await page.locator("article .flash").textContent(), /^Order turns/);
    assert.match(
      await page.locator("#citers + ul").textContent(),
      /When Books.*fastest way to search/s,
    );
  },

  async copy(page) {
    await openPaper(page);
    await page.getByText("A shelf of one book takes one look").selectText();
    await page.getByRole("button", { name: "Copy with citation" }).click();
    await shows(page, "Copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /^“A shelf of one book .* states\.” \(Example and Sample, p\. 2\) http/);
    await page.goto(copied.split(" ").at(-1));
    await shows(page, "Exact.");
  },

  async cite(page) {
    await page.getByRole("link", { name: "When Books" }).click();
    await page.locator(".citation").first().focus();
    await page.keyboard.press("Enter");
    await page.locator("#popup").getByRole("link", { name: "Open" }).click();
    await page.getByRole("heading", { name: "Finding a Book on a Shelf" }).waitFor();
    await page.locator(".citation").getByText("4").click();
    await page.locator("#popup").getByRole("button", { name: "Fetch" }).click();
    await page.locator("#popup").getByRole("link", { name: "Open" }).click();
    await page.getByRole("heading", { name: "Quicksort" }).waitFor();
  },

  async quote(page) {
    await openPaper(page);
    const link = (words) => `${page.url().split("?")[0]}?quote=${encodeURIComponent(words)}`;
    await page.goto(link(HALVING));
    await shows(page, "Exact.");
    assert.equal((await page.locator("article mark").allTextContents()).join(""), HALVING);
    assert.equal(await page.locator(".sheet:first-child .quoted").count(), 2);
    await page.goto(link(HALVING.replace("middle", "last")));
    assert.match(await page.locator("#verdict").textContent(), /Near.*last middle/s);
    await page.goto(link("Owls sort their books by colour"));
    await shows(page, "Absent.");
    assert.equal(await page.locator("mark, .quoted").count(), 0);
  },

  async file(page) {
    await page.getByLabel("Select Finding").check();
    await page.getByLabel("Label for the selection").fill("to read & keep");
    await page.getByRole("button", { name: "Add label" }).click();
    await page.getByRole("link", { name: "to read & keep" }).click();
    await shows(page, "1 document");
    await page.getByLabel("Select Finding").check();
    await page.getByRole("button", { name: "BibTeX" }).click();
    await shows(page, "Example, Ada and Sample, Bo");
    await page.goto(origin);
    await page.getByLabel("Select Finding").check();
    await page.getByRole("button", { name: "Remove" }).click();
    await shows(page, "1 document");
    assert.deepEqual(await titles(page), ["When Books Are Put Back Wrongly: A Second Example"]);
  },

  async graph(page) {
    await page.getByRole("link", { name: "Graph" }).click();
    await page.locator("#graph a").first().focus();
    assert.match(await page.locator("#pointed").textContent(), /^Finding a Book.*cited by 1$/);
    assert.match(await page.locator("aside").textContent(), /Quicksort.*cited by 2/s);
  },

  async phone(page) {
    await page.setViewportSize({ width: 360, height: 700 });
    const paper = await page.getByRole("link", { name: "Finding" }).getAttribute("href");
    for (const path of ["/", "/?q=shelf", "/graph", paper]) {
      await page.goto(origin + path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
    }
    await page.getByRole("button", { name: "Printed page" }).click();
    await page.locator(".sheet img[src]").first().waitFor();
  },

  async hostile(page) {
    const links = await page
      .locator("#results .title")
      .evaluateAll((all) => all.map((link) => link.href));
    for (const url of [
      origin,
      `${origin}/?q=onerror`,
      `${origin}/graph`,
      ...links,
      `${links[0]}?quote="><img src=x onerror=alert(1)>`,
    ]) {
      await page.goto(url);
      await page.waitForLoadState("networkidle");
      assert.match(await page.locator("body").innerHTML(), /&lt;img src=x onerror/, url);
      const planted =
        "body script, iframe, [onerror], [onclick], main img, a[href*='script:' i], .katex a";
      assert.equal(await page.locator(planted).count(), 0, url);
    }
  },
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
try {
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== origin && faults.push(request.url()),
  );
  page.on("dialog", (dialog) => {
    if (dialog.type() !== "confirm") faults.push(dialog.message());
    dialog.accept();
  });
  await page.goto(address);
  assert.equal(page.url(), `${origin}/`, "the token has left the address");
  await VISITS[name](page, ...given);
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
