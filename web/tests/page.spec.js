import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import axe from "axe-core";

import { expect, loadList, open, test, tiles, total } from "./helpers.js";

test("typing finds words, the keyboard draws their paths, and the link keeps the board @firefox", async ({
  page,
}) => {
  await open(page);
  await page.getByLabel("Tile at row 1, column 1").focus();
  await page.keyboard.type("perslatgsineters");
  await expect(total(page, "words")).toHaveText("1,233 words, 4,073 points");
  await page.getByRole("listbox").focus();
  await page.keyboard.press("ArrowRight");
  const word = await page.locator("[role=option][aria-selected=true]").textContent();
  const spelled = await page
    .locator("[data-step]")
    .evaluateAll((cells) =>
      cells.sort((a, b) => a.dataset.step - b.dataset.step).map((cell) => cell.textContent),
    );
  expect(spelled.join("")).toBe(word);
  await expect(page).toHaveURL(/grid=pers\/latg\/sine\/ters/);
  await page.reload();
  await expect(tiles(page)).toHaveText([..."perslatgsineters"]);
});

test("a chosen tile shows every word that can use it", async ({ page }) => {
  await open(page, "tab=words&grid=cat/xtx/dog");
  await loadList(page, "cat\ndog");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["cat", "dog"]);
  await tiles(page).nth(4).click();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["cat"]);
  await page.getByRole("option", { name: "cat" }).hover();
  await expect(tiles(page).nth(4)).toHaveAttribute("data-step", "3");
});

test("Korean comes through an input method", async ({ page }) => {
  await open(page, "tab=words&grid=ab/cd&rules=plain");
  await loadList(page, "가나\n간");
  await page.getByLabel("Tile at").focus();
  const keyboard = await page.context().newCDPSession(page);
  const compose = (text) =>
    keyboard.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  for (const text of ["ㄱ", "가", "간"]) await compose(text);
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["간"]);
  await keyboard.send("Input.insertText", { text: "가" });
  await compose("나");
  await keyboard.send("Input.insertText", { text: "나" });
  await expect(tiles(page)).toHaveText(["가", "나", "c", "d"]);
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["가나"]);
});

test("an error keeps what was typed, text stays text, and a huge link is refused", async ({
  page,
}) => {
  await open(page, `tab=words&rules=plain&grid=${encodeURIComponent("[<img>]a/bc")}`);
  await loadList(page, "<img>a");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["<img>a"]);
  await expect(page.locator("#words img")).toHaveCount(0);
  await page.locator("#words-grid").fill("abc\nde");
  await expect(page.locator("#words-grid-error")).toContainText("row 2 has 2 tiles");
  await expect(page.locator("#words-grid")).toHaveValue("abc\nde");
  await page.goto(`./#tab=words&grid=${"a".repeat(400)}`);
  await expect(page.locator("#words-grid-error")).toContainText("up to 16x16");
  await page.goto(`./#tab=words&grid=${"a".repeat(90_000)}`);
  await expect(page.locator("#link-error")).toContainText("too large");
});

test("the readers' notes show beside their fields, and go with their cause", async ({ page }) => {
  await open(page, `tab=words&grid=${encodeURIComponent("Puzzle 1:\nca\nts")}`);
  await expect(page.locator("#words-grid-notes")).toContainText('a title: "Puzzle 1:"');
  await page.locator("#words-grid").fill("ca\nts");
  await expect(page.locator("#words-grid-notes")).toBeEmpty();
  await loadList(page, "word,count\ncat,3\ncats,2");
  await expect(page.locator("#words-file-notes")).toContainText("head");
});

test("an error offers only the remedies that the page has", async ({ page }) => {
  await open(page);
  const error = page.locator("#words-grid-error");
  await page.locator("#words-grid").fill("abcde");
  await expect(error).toContainText("square");
  await expect(error).not.toContainText("1x5");
  await page.goto("./#tab=words&grid=abc/def/ghi&moves=hex&wrap=both");
  await expect(error).toContainText("the Wrapping menu");
});

test("the footer links to the licences that the command prints, and the page's own", async ({
  page,
  request,
}) => {
  await open(page);
  const link = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const notices = readFileSync("../crates/tilewise-requests/NOTICES.txt", "utf8");
  const shown = await (await request.get(link)).text();
  expect(shown.slice(0, notices.length)).toBe(notices);
  expect(shown.slice(notices.length)).toMatch(/idb-keyval[^]*smol-toml/);
  expect(notices).toContain("Wordnik");
});

test("a link that is followed just as the address is due to be written is not lost", async ({
  page,
}) => {
  await open(page, "tab=words&grid=ab/cd");
  await page.evaluate(() => {
    window.due = [];
    window.setTimeout = (work) => void window.due.push(work);
  });
  await page.locator("#words-grid").fill("ef\ngh");
  await expect(tiles(page)).toHaveText([..."efgh"]);
  await page.evaluate(() => {
    location.hash = "tab=words&grid=ij/kl";
    for (const work of window.due) work();
  });
  await expect(tiles(page)).toHaveText([..."ijkl"]);
  await expect(page).toHaveURL(/grid=ij\/kl/);
});

test("boards are rolled, made to order and improved", async ({ page }) => {
  await open(page);
  await page.locator("#words-size").selectOption("5x5");
  await expect(tiles(page)).toHaveCount(25);
  await page.getByLabel("Fewest words").fill("123");
  await page.getByLabel("Most words").fill("123");
  await page.getByLabel("A word to hide").fill("puzzle");
  await page.getByRole("button", { name: "Make me a board" }).click();
  await expect(total(page, "words")).toContainText(/^123 words/);
  await expect(page.getByRole("option", { name: "puzzle", exact: true })).toHaveCount(1);
  await page.getByRole("button", { name: "Improve" }).click();
  await expect(total(page, "words")).toContainText(/^\d,\d{3} words/);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("button", { name: "Improve" })).toBeVisible();
});

test("hexagons are drawn with their odd rows shifted", async ({ page }) => {
  for (const tab of ["words", "walks"]) {
    await open(page, `tab=${tab}&grid=ab/cd&moves=hex`);
    await expect(page.locator(`#${tab}-board`)).toHaveClass(/\bhex\b/);
    await page.locator(`#${tab}-moves`).selectOption("king");
    await expect(page.locator(`#${tab}-board`)).not.toHaveClass(/\bhex\b/);
  }
});

test("walks are counted exactly, and step by step", async ({ page }) => {
  await open(page, `tab=walks&grid=aaa/aaa/aaa&wrap=both&string=${"a".repeat(30)}`);
  await expect(total(page, "walks")).toHaveText(`${(9n * 8n ** 29n).toLocaleString("en")} walks`);
  await page.getByRole("slider").fill("3");
  await expect(page.locator("#walks-board .tile:not(.copy) b")).toHaveText(Array(9).fill("64"));
  await expect(page.locator("#walks-board .copy i")).toHaveText(Array(16).fill("8"));
});

test("candy is painted, played and playtested", async ({ page }) => {
  await open(page, "tab=candy&grid=aabc/cdae/efde");
  await expect(total(page, "candy")).toContainText("run of 3");
  await page.getByRole("radio", { name: "red circle" }).check();
  await page.getByRole("button", { name: "row 1, column 4" }).click();
  await expect(total(page, "candy")).toContainText("run of 4");
  await page.getByRole("radio", { name: "Play" }).check();
  await page.getByRole("button", { name: "row 1, column 3" }).focus();
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#candy-played")).toContainText("Cleared");
  await page.getByRole("button", { name: "Roll a board" }).click();
  await expect(page.locator("#candy-board button")).toHaveCount(49);
  await page.getByRole("button", { name: "Play 1,000 games" }).click();
  await expect(page.locator("#candy-report")).toContainText("of 1,000 games within 20 moves");
  await expect(page.locator("#candy-chart")).toHaveJSProperty("naturalWidth", 640);
});

const OUTPUTS = { words: "4 TILES 3\n1 TILE 1\n", walks: "56\n0\n", candy: "3\n" };

for (const [tab, output] of Object.entries(OUTPUTS)) {
  test(`${tab} answers its contest`, async ({ page }) => {
    await open(page, `tab=${tab}`);
    await page.locator(`#${tab} summary`).click();
    await expect(page.locator(`#${tab} output`)).toHaveJSProperty("textContent", output);
    await expect(page.locator(`#${tab}-input-notes`)).toBeEmpty();
  });
}

test("a contest input that the statement forbids is answered, with a warning", async ({ page }) => {
  await open(page, "tab=candy");
  await page.locator("#candy summary").click();
  await page.locator("#candy-input").fill("3\nAAB\nAAB\nBBA");
  await expect(page.locator("#candy-input-notes")).toContainText("does not allow");
});

for (const tab of ["words", "play", "search", "walks", "candy", "level"]) {
  test(`${tab} is accessible on a phone and a desktop, light and dark`, async ({ page }) => {
    await open(page, `tab=${tab}`);
    for (const summary of await page.locator(`#${tab} summary`).all()) await summary.click();
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [
      [360, "dark"],
      [1280, "light"],
    ]) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
  });

  // Readers' fonts differ in width. Large text makes any font a wide one.
  test(`${tab} fits a narrow phone with large text`, async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 720 });
    await open(page, `tab=${tab}`);
    await page.addStyleTag({ content: ":root { font-size: 24px }" });
    for (const summary of await page.locator(`#${tab} summary`).all()) await summary.click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
}

test("the whole page is under 1.5 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name.split(".").at(-1))).toEqual(
    expect.arrayContaining(["html", "css", "js", "wasm", "txt"]),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_500_000);
});
