/** The Candy and Levels tabs. */

import { readFileSync, readdirSync } from "node:fs";

import { load } from "tilewise";

import { Draft } from "../src/match3/draft.ts";
import { button, cell, chooseFile, drag, expect, open, openTab, test, total } from "./helpers.js";

const CAMPAIGN = "../crates/tilewise/levels/campaign";
const played = (page) => page.locator("#candy-played");

/** Records the kind of each event that a board shows and, after each, the names of its cells. */
function watchEvents(page, tab) {
  return page.locator(`#${tab}-board`).evaluate((board) => {
    window.shown = [];
    const record = () => {
      if (!board.dataset.event) return;
      const cells = [...board.querySelectorAll(".tile")].map((tile) => tile.ariaLabel);
      window.shown.push({ type: board.dataset.event, cells });
    };
    new MutationObserver(record).observe(board, { attributeFilter: ["data-event"] });
  });
}

test("any tiles work, and the advice can always be played", async ({ page }) => {
  await open(page, "tab=candy&grid=CCP/CCP/PPC");
  await expect(total(page, "candy")).toContainText("run of 3");
  for (const [grid, action, outcome] of [
    ["abc/def/abc", "Shuffle", "was shuffled"],
    ["aaab/cdef/efcd", "Clear the run", "Cleared"],
    ["cca/cca/aac", "Play the best swap", "Cleared"],
  ]) {
    await page.locator("#candy-grid").fill(grid);
    // The button may still bear the advice for the board before.
    await expect(page.locator("#candy-board .tile")).toHaveCount(grid.replaceAll("/", "").length);
    await button(page, action).click();
    await expect(played(page)).toContainText(outcome);
    await expect(button(page, "Play the best swap")).toBeVisible();
  }
  await page.locator("#candy-grid").fill("aaba/cdef/ghij/klmn");
  await expect(played(page)).toContainText("up to 12 kinds");
  await expect(page.locator("#candy-best")).toBeHidden();
});

test("a cascade shows in turn even with reduced motion, and outlasts a change of tab", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "tab=candy&grid=bcde/efbc/aafd/cdae");
  await watchEvents(page, "candy");
  await drag(page, "candy", [14, 10]);
  await expect(played(page)).toContainText("Cleared");
  const types = await page.evaluate(() => window.shown.map(({ type }) => type));
  expect(types.slice(0, 4)).toEqual(["swap", "clear", "fall", "refill"]);

  await open(page, "tab=candy&grid=aabc/cdae/efde");
  await expect(page.locator("#candy-board .tile")).toHaveCount(12);
  await button(page, "Play the best swap").click();
  await openTab(page, "Walks");
  await openTab(page, "Candy");
  await expect(page.locator("#candy-grid")).not.toHaveValue("aabc/cdae/efde");
});

test("a playtest's figures go with its level", async ({ page }) => {
  await open(page, "tab=candy");
  await button(page, "Play 1,000 games").click();
  await expect(page.locator("#candy-report")).toContainText("The bot won");
  await page.locator("#candy-level").selectOption("meadow");
  await expect(page.locator("#candy-report")).toBeEmpty();
  await expect(page.locator("#candy-chart")).toBeHidden();
});

test("a level is painted, and its figures follow each edit @firefox", async ({ page }) => {
  await open(page, "tab=level");
  const note = await page.locator("#level-note").textContent();
  await page.getByRole("radio", { name: "lock", exact: true }).check();
  await drag(page, "level", [7, 9]);
  await expect(cell(page, "level", 8)).toHaveAttribute("aria-label", /lock of 1/);
  await page.getByRole("checkbox", { name: "locks" }).check();
  await expect(page.locator("#level-note")).not.toHaveText(note);
  await expect(page.locator("#level-board .leftover").first()).toBeVisible();
  await expect(page.locator("#level-text")).toHaveValue(
    /locks = """\n[. ]+\n1 1 1 [^]*locks = true/,
  );

  for (const stars of ["1000,2000,3000", "1,000, 2,000, 3,000"]) {
    await page.getByLabel("Scores for stars").fill(stars);
    await expect(page.locator("#level-text")).toHaveValue(/stars = \[ ?1000, 2000, 3000 ?\]/);
  }
  await page.getByRole("checkbox", { name: "spreaders" }).check();
  await expect(page.locator("#level-reason")).toContainText("spreader");
});

test("a level file is opened, played by its events, and saved", async ({ page }) => {
  const text = readFileSync(`${CAMPAIGN}/12-citadel.toml`, "utf8");
  await open(page, "tab=level");
  await chooseFile(page.locator("#level-file"), "a.toml", Buffer.from(`\uFEFF${text}`, "utf16le"));
  await expect(page.locator("#level-board .tile")).toHaveCount(81);
  await page.getByRole("radio", { name: "Play" }).check();
  await watchEvents(page, "level");
  for (const left of [23, 22, 21]) {
    await expect(page.locator("#level-standing")).toContainText(`${left} moves left`);
    await button(page, "Hint").click();
    await expect(page.locator("#level-board .swapped")).toHaveCount(2);
    const swap = await page.locator("#level-board .swapped").elementHandles();
    for (const tile of swap) await tile.click();
    await expect(page.locator("#level-standing")).toContainText(`${left - 1} moves left`);
    // The board that the events led to is the one that the engine has.
    const cells = await page
      .locator("#level-board .tile")
      .evaluateAll((all) => all.map((tile) => tile.ariaLabel));
    const last = await page.evaluate(() => window.shown.at(-1));
    if (last.type !== "clear") expect(last.cells).toEqual(cells);
  }
  const saving = page.waitForEvent("download");
  await button(page, "Save the level").click();
  expect(readFileSync(await (await saving).path(), "utf8")).toBe(text);
});

test("the designer writes every example back as the same level", async () => {
  const tilewise = await load({ english: false });
  const files = [CAMPAIGN, `${CAMPAIGN}/..`].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".toml"))
      .map((name) => `${folder}/${name}`),
  );
  expect(files).toHaveLength(17);
  const figures = (text) => tilewise.playtest({ text }, { games: 5, seed: 1 });
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    expect(figures(String(new Draft(text)))).toEqual(figures(text));
  }
});

test("on a phone, the win rate is in view beside the paint", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await open(page, "tab=level");
  await expect(page.locator("#level-rate")).toHaveText(/% win rate/);
  await expect(page.locator("#level-rate")).toBeInViewport({ ratio: 1 });
});
