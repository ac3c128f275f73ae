/** Typing and marking a board on the Words tab, and reading its list. */

import { button, expect, open, pasteOnTile, test, tiles, total } from "./helpers.js";

const grid = (page) => page.locator("#words-grid");

test("typed text gives the board that pasting it would @firefox", async ({ page }) => {
  await open(page);
  await tiles(page).first().click({ force: true });
  await page.keyboard.type("quitearsnolpdemhg");
  await expect(total(page, "words")).toContainText("176 words");
  await expect(tiles(page)).toHaveText(["Qu", ..."itearsnolpdemhg"]);
  await page.keyboard.type("x");
  await expect(page.locator("#words-overflow")).toContainText("full");

  for (const text of ["pers latg sine ters", "quit ears nolp demh", "[th]ars/latg/sine/ters"]) {
    await tiles(page).first().click({ force: true });
    await page.keyboard.type(text);
    await expect(grid(page)).toHaveValue(text.replaceAll(" ", "/"));
  }
  await expect(page.locator("#words-overflow")).toBeEmpty();
});

test("a paste or a Backspace on a tile changes that tile", async ({ page }) => {
  await open(page, "tab=words&grid=abc/def/ghi");
  await tiles(page).nth(1).click();
  await pasteOnTile(page, "Qu");
  await pasteOnTile(page, "th");
  await expect(tiles(page)).toHaveText(["a", "Qu", "th", ..."defghi"]);
  await tiles(page).nth(4).click();
  await page.keyboard.press("Backspace");
  await tiles(page).nth(6).click();
  await page.keyboard.type("xy");
  await page.keyboard.press("Backspace");
  await expect(grid(page)).toHaveValue("aQ[th]/d.f/xhi");
});

test("the best word comes first, and a chosen one stays", async ({ page }) => {
  await open(page, "tab=words&rules=ruzzle&grid=g:TWard/tile/sw:TLen/ouy:DWs");
  const best = page.getByRole("listbox").getByRole("group").first();
  await expect(best).toHaveText(/^51 pointsswig/);
  await best.getByRole("option").first().click();
  await page.getByRole("listbox").getByRole("option").nth(3).hover();
  await expect(page.locator("#words-note")).toHaveText("swig: 51 points");
});

test("a multiplier brings in Ruzzle with a notice, and a Qu stays one", async ({ page }) => {
  await open(page, "tab=words&grid=qi/ts");
  await button(page, "DL: Double letter").click();
  await expect(grid(page)).toHaveValue("[qu]:DLi/ts");
  await expect(page.locator("#words-switched")).toContainText("Ruzzle");
  await page.locator("#words-rules").selectOption("boggle");
  await expect(page.locator("#words-switched")).toBeEmpty();
  await grid(page).fill("c:TWa/ts");
  await expect(page.locator("#words-rules")).toHaveValue("ruzzle");
});

test("a blank shows the letter that it stands for", async ({ page }) => {
  await open(page, "tab=words&grid=c%3F/.t");
  await page.getByRole("option", { name: "cut", exact: true }).hover();
  await expect(tiles(page).nth(1)).toHaveText("U");
});

test("multipliers and holes are set on the board, and outlast each new board", async ({ page }) => {
  await open(page);
  await tiles(page).nth(1).click();
  await button(page, "TW: Triple word").click();
  await expect(tiles(page).nth(1)).toHaveAttribute("data-multiplier", "TW");
  await tiles(page).nth(2).click();
  await page.keyboard.type("g:dl.");
  await expect(grid(page)).toHaveValue("ga:TWg:DL./tile/swen/ouys");

  for (const name of ["Roll dice", "Make me a board", "Improve"]) {
    const before = await grid(page).inputValue();
    await button(page, name).click();
    await expect(grid(page)).not.toHaveValue(before);
    const layout = (await grid(page).inputValue()).replaceAll(/\[qu\]|[a-z]/g, "?");
    expect(layout).toBe("??:TW?:DL./????/????/????");
  }
});

test("an empty range of words is refused at its own field", async ({ page }) => {
  await open(page);
  await page.locator("#words-least").fill("500");
  await button(page, "Make me a board").click();
  await expect(page.locator("#words-most:invalid")).toBeFocused();
});
