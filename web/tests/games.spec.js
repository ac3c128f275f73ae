/** The Play and Search tabs. */

import { PHONE, button, cell, drag, expect, open, swipe, test, total } from "./helpers.js";

const BOARD = "tab=play&grid=cat/xxs/dog";
const said = (page) => page.locator("#play-said");

test("words are traced by mouse and keyboard, and kept @firefox", async ({ page }) => {
  await open(page, BOARD);
  await drag(page, "play", [0, 1, 2]);
  await expect(said(page)).toHaveText("cat, +1 point");
  await drag(page, "play", [0, 1, 2]);
  await expect(said(page)).toContainText("already");
  await drag(page, "play", [0, 1]);
  await expect(said(page)).toHaveText("Too short.");
  for (const index of [0, 1, 8, 8]) await cell(page, "play", index).click();
  await expect(said(page)).toContainText("not adjacent");

  await cell(page, "play", 6).focus();
  for (const key of ["Space", "ArrowRight", "Space", "ArrowRight", "Space", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(said(page)).toHaveText("dog, +1 point");
  await page.getByLabel("Your word", { exact: true }).fill("TAS");
  await page.keyboard.press("Enter");
  await expect(said(page)).toContainText("Bonus word: tas");
  for (const [word, reason] of [
    ["at", "Too short"],
    ["tac", "Not a word"],
    ["quiz", "not on this board"],
  ]) {
    await page.getByLabel("Your word", { exact: true }).fill(word);
    await page.keyboard.press("Enter");
    await expect(said(page)).toContainText(reason);
  }

  await page.reload();
  await expect(total(page, "play")).toHaveText(/^2 of \d+ words$/);
  await expect(page.locator("#play-points")).toHaveText("3 points · 1 bonus word");
  expect(page.url()).not.toContain("tas");
});

test("hints lead to a word of today's puzzle", async ({ page }) => {
  await page.clock.setFixedTime(new Date(2026, 11, 29, 12));
  await open(page, "tab=play");
  await expect(page.locator("#play-grid")).toHaveValue("umci/gais/nmmu/sren");
  for (let hints = 1; hints <= 3; hints++) await button(page, "Hint").click();
  await expect(page.locator("#play-clue")).toHaveText(/3 letters begins with “\w{3}”/);
  const [, word] = /“(\w+)”/.exec(await page.locator("#play-clue").textContent());
  await page.getByLabel("Your word", { exact: true }).fill(word);
  await page.keyboard.press("Enter");
  await expect(said(page)).toHaveText(`${word}, +1 point`);
  await expect(page.locator("#play-clue")).toBeEmpty();
});

test("a word search is made from pasted words, solved and printed @firefox", async ({ page }) => {
  await open(page, "tab=search&size=8x8&directions=easy&words=tiger");
  await page.locator("#search-words").fill("zebra, quail\n<b>ox");
  await expect(page.locator("#search-bank li")).toHaveText(["zebra", "quail", "<b>ox"]);
  await page.getByLabel("Show the key").check();
  const lines = page.locator("#search-board path");
  const ends = await lines.evaluateAll((paths) =>
    paths.map((path) => path.getAttribute("d").match(/\d/g).map(Number)),
  );
  await page.getByLabel("Show the key").uncheck();
  const [first, second, third] = ends.map(([x1, y1, x2, y2]) => [8 * y1 + x1, 8 * y2 + x2]);
  await drag(page, "search", first);
  await expect(page.locator("#search-bank s")).toHaveText(["zebra"]);
  await drag(page, "search", second.toReversed());
  for (const end of third) await cell(page, "search", end).click();
  await expect(total(page, "search")).toHaveText("All 3 words found!");

  // This keeps the page from opening the print dialog, which a test cannot close.
  await page.evaluate(() =>
    document.addEventListener("load", (event) => event.stopPropagation(), true),
  );
  await button(page, "Print, with its key").click();
  await expect(page.locator("iframe")).toHaveAttribute("srcdoc", /&lt;b&gt;ox/);
});

test("spaces part the words of a search only where nothing else does", async ({ page }) => {
  const bank = page.locator("#search-bank li");
  await open(page, "tab=search&words=apple pear plum");
  await expect(bank).toHaveText(["apple", "pear", "plum"]);
  await page.locator("#search-words").fill("red apple, pear, plum");
  await expect(bank).toHaveText(["red apple", "pear", "plum"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a large word search has letters that fill their cells", async ({ page }) => {
    await open(page, "tab=search&size=20x20");
    await expect(cell(page, "search", 399)).toHaveCSS("font-size", "14px");
  });

  test("a finger traces a word, diagonals included", async ({ page }) => {
    await open(page, BOARD);
    await swipe(page, "play", [0, 1, 2, 5]);
    await expect(said(page)).toHaveText("cats, +1 point");
    await swipe(page, "play", [5, 7, 6]);
    await expect(said(page)).toHaveText("sod, +1 point");
  });

  test("a finger swaps two candies", async ({ page }) => {
    await open(page, "tab=candy&grid=aabc/cdae/efde");
    await swipe(page, "candy", [6, 2]);
    await expect(page.locator("#candy-played")).toContainText("Cleared");
  });
});
