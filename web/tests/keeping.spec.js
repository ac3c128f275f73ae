/** Work is never lost, an old answer never passes for a new one, and the page recovers. */

import {
  PHONE,
  button,
  expect,
  loadList,
  open,
  openTab,
  pasteOnTile,
  test,
  tiles,
  total,
} from "./helpers.js";

/** Opens the page, types a board of four tiles, and rolls another in its place. */
async function typeThenRoll(page, typed) {
  const grid = page.locator("#words-grid");
  await open(page);
  await grid.fill(typed);
  await expect(tiles(page)).toHaveCount(4);
  await button(page, "Roll dice").click();
  await expect(grid).not.toHaveValue(typed);
}

/** Follows a link to a board, edits it, and waits for the address to hold the edit. */
async function followThenEdit(page, linked, edited) {
  const grid = page.locator("#words-grid");
  await open(page, `tab=words&grid=${linked}`);
  await expect(grid).toHaveValue(linked);
  // Only a new focus begins a step to undo.
  await grid.blur();
  await grid.fill(edited);
  await expect(page).toHaveURL(new RegExp(edited));
}

test("Back and Ctrl+Z bring back a typed board @firefox", async ({ page }) => {
  await open(page);
  await tiles(page).first().click({ force: true });
  await page.keyboard.type("perslatgsineters");
  for (const undo of [
    () => page.evaluate(() => history.back()),
    () => page.keyboard.press("Control+z"),
  ]) {
    await button(page, "Roll dice").click();
    await expect(page.locator("#words-grid")).not.toHaveValue("pers/latg/sine/ters");
    await undo();
    await expect(page.locator("#words-grid")).toHaveValue("pers/latg/sine/ters");
    await expect(total(page, "words")).toHaveText("1,233 words, 4,073 points");
  }
});

test("a reload keeps the list, the other tabs and the order form", async ({ page }) => {
  await open(page);
  await page.locator("#words-grid").fill("ca/ts");
  await loadList(page, "cat");
  await expect(total(page, "words")).toHaveText("1 word, 1 point");
  await loadList(page, "cat\nact");
  await expect(total(page, "words")).toHaveText("2 words, 2 points");
  await page.getByLabel("Fewest words").fill("7");
  await expect(page).toHaveURL(/list=list.txt/);
  const link = page.url();
  await openTab(page, "Walks");
  await expect(page).toHaveURL(/tab=walks/);
  await page.reload();
  await expect(total(page, "walks")).toHaveText("899 walks");
  await openTab(page, "Words");
  await expect(total(page, "words")).toHaveText("2 words, 2 points");
  await expect(page.getByLabel("Fewest words")).toHaveValue("7");

  await button(page, "Back to English").click();
  await expect(page).not.toHaveURL(/list=/);
  await page.goto(link);
  await expect(page.locator("#list-notice")).toContainText("needs the word list “list.txt”");
});

test("no tab opens until the kept word list is read", async ({ page }) => {
  // This holds back every answer from IndexedDB until the test releases it.
  await page.addInitScript(() => {
    const released = new Promise((resolve) => (window.releaseStorage = resolve));
    Object.defineProperty(IDBRequest.prototype, "onsuccess", {
      set(handler) {
        window.isStorageAsked = true;
        this.addEventListener("success", () => released.then(handler));
      },
    });
  });
  await page.goto("./#tab=walks");
  await page.waitForFunction(() => window.isStorageAsked);
  await openTab(page, "Candy");
  await expect(page.locator("#candy")).toBeHidden();
  await page.evaluate(() => window.releaseStorage());
  await expect(total(page, "walks")).toHaveText("899 walks");
});

test("an undone roll stays undone, and an edited link gives way to what it displaced", async ({
  page,
}) => {
  const grid = page.locator("#words-grid");
  await typeThenRoll(page, "ca/ts");
  await openTab(page, "Walks");
  await openTab(page, "Words");
  await button(page, "Undo").click();
  await expect(grid).toHaveValue("ca/ts");

  await followThenEdit(page, "ab/cd", "ab/ce");
  // A later visit has none of the steps that this browser tab keeps.
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(tiles(page)).toHaveCount(4);
  await button(page, "Undo").click();
  await expect(grid).toHaveValue("ca/ts");
});

test("an address that would be too long says so, and holds no older puzzle", async ({ page }) => {
  await open(page, "tab=words&grid=ab/cd");
  await page.locator("#words-grid").fill(`ca/ts${" ".repeat(40_000)}`);
  await expect(page.locator("#link-error")).toContainText("too long");
  await expect(page).toHaveURL(/#tab=words$/);
});

test("each tab withdraws its answer for an input that it refuses", async ({ page }) => {
  const faults = [
    ["words", "grid", "abc/de"],
    ["play", "grid", "abc/de"],
    ["search", "words", ""],
    ["walks", "grid", "abc/de"],
    ["candy", "grid", "abc/de"],
    ["level", "text", "moves = "],
  ];
  for (const [tab, field, text] of faults) {
    await open(page, `tab=${tab}`);
    for (const summary of await page.locator(`#${tab} summary`).all()) await summary.click();
    const input = page.locator(`#${tab}-${field}`);
    const good = await input.inputValue();
    await input.fill(text);
    await expect(total(page, tab)).toHaveText("No answer");
    await expect(page.locator(`#${tab}-reason`)).not.toBeEmpty();
    await expect(page.locator(`#${tab} .answer:not([inert])`)).toHaveCount(0);
    await input.fill(good);
    await expect(page.locator(`#${tab}-reason`)).toBeEmpty();
    await expect(page.locator(`#${tab} [inert]`)).toHaveCount(0);
  }
});

test("a failed download can be tried again", async ({ page, context }) => {
  for (const file of ["**/worker-*.js", "**/*.wasm", "**/english-*.txt"]) {
    await context.route(file, (route) => route.abort());
    await page.goto("about:blank");
    await open(page);
    await expect(page.locator("#words-reason")).toContainText("could not be downloaded");
    await context.unroute(file);
    await button(page, "Try again").click();
    await expect(total(page, "words")).toContainText("401 words");
  }
});

test("the worker starts afresh after a trap", async ({ page }) => {
  await open(page);
  await page.workers()[0].evaluate(() => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.locator("#words-grid").fill("ca/ts");
  await button(page, "Try again").click();
  await expect(total(page, "words")).toContainText("10 words");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("errors and results are in view", async ({ page }) => {
    await open(page, "tab=words&grid=pers/latg/sine/te");
    await expect(page.locator("#words-reason")).toBeInViewport();
    await open(page, "tab=words&grid=pers/latg/sine/ters");
    await expect(total(page, "words")).toContainText("1,233");
    await pasteOnTile(page, "abc\nde");
    await expect(page.locator("#words-reason")).toBeInViewport();
    await button(page, "Make me a board").tap();
    await expect(page.locator("#words-board")).toBeInViewport({ ratio: 1 });
  });

  test("counts are rounded, and large enough to read", async ({ page }) => {
    await open(page, `tab=walks&wrap=both&string=aaaaaaaa&grid=${"a".repeat(100)}`);
    await page.getByRole("slider").fill("8");
    const count = page.locator("#walks-board b").first();
    await expect(count).toHaveText("2.1M");
    await expect(count).toHaveCSS("font-size", "12px");
  });
});

test("a step can be undone after a reload", async ({ page }) => {
  const grid = page.locator("#words-grid");
  await typeThenRoll(page, "ca/ts");
  await page.reload();
  await expect(tiles(page)).toHaveCount(4);
  await button(page, "Undo").click();
  await expect(grid).toHaveValue("ca/ts");
});

test("after a reload, Undo goes from an edited link to the link, and then to one's own board", async ({
  page,
}) => {
  const grid = page.locator("#words-grid");
  await open(page);
  await grid.fill("ca/ts");
  await expect(page).toHaveURL(/ca\/ts/);
  await followThenEdit(page, "ab/cd", "ab/ce");
  await page.reload();
  await expect(tiles(page)).toHaveCount(4);
  for (const earlier of ["ab/cd", "ca/ts"]) {
    await button(page, "Undo").click();
    await expect(grid).toHaveValue(earlier);
  }
});
