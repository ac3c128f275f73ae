/**
 * Links that version 0.1.0 of the page wrote, and the answers that it showed for them.
 *
 * People keep such links, so none of them is ever rewritten to make a test pass. Links may gain
 * parameters, and the wording of errors is free to change.
 */

import { expect, test } from "@playwright/test";

const TABS = ["words", "walks", "candy"];

/** Each link with its answer: the words and the points. */
const WORDS_LINKS = [
  ["grid=gard/tile/swen/ouys&rules=boggle&moves=king&wrap=none", 401, 627],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=king&wrap=none", 1233, 4073],
  ["grid=pers/latg/sine/ters&rules=big-boggle&moves=king&wrap=none", 1115, 3955],
  ["grid=pers/latg/sine/ters&rules=super-big-boggle&moves=king&wrap=none", 1115, 4220],
  ["grid=pers/latg/sine/ters&rules=word-hunt&moves=king&wrap=none", 1233, 1338400],
  ["grid=pers/latg/sine/ters&rules=ruzzle&moves=king&wrap=none", 1261, 17613],
  ["grid=pers/latg/sine/ters&rules=plain&moves=king&wrap=none", 1261, 1261],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=rook&wrap=none", 66, 110],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=knight&wrap=none", 75, 95],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=hex&wrap=none", 481, 1247],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=line&wrap=none", 21, 21],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=king&wrap=both", 2238, 8915],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=king&wrap=rows", 1690, 6191],
  ["grid=pers/latg/sine/ters&rules=boggle&moves=king&wrap=columns", 1651, 6014],
];

/** Each link with its answer: the number of walks. */
const WALKS_LINKS = [
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=banana&moves=king&wrap=both", 899],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=banana&moves=king&wrap=none", 236],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=banana&moves=king&wrap=rows", 441],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=banana&moves=king&wrap=columns", 536],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=ana&moves=king&wrap=none", 33],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=ana&moves=rook&wrap=none", 21],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=ana&moves=knight&wrap=none", 9],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=ana&moves=hex&wrap=none", 26],
  ["grid=abna%0Anxab%0Aanan%0Abaxa&string=ana&moves=line&wrap=none", 4],
  ["grid=%C3%A9t/t%C3%A9&string=%C3%A9t%C3%A9&moves=king&wrap=none", 8],
];

/** Each link with its answer: the run that the best swap makes, and the swaps that match. */
const CANDY_LINKS = [
  ["grid=bcdeafb%0Afabdcea%0Acaadaab%0Adebacfd%0Abfcdebe%0Aedfbcdc%0Aacebfae", 5, 6],
  ["grid=aabc/cdae/efde", 3, 1],
  ["grid=aaba%0A.cad%0Aef.e", 4, 2],
];

/** The ways to write a grid, with the tiles that each stands for. */
const GRID_FORMS = [
  ["cats", ["c", "a", "t", "s"]],
  ["cat/", ["c", "a", "t"]],
  ["ca%0Ats", ["c", "a", "t", "s"]],
  ["c+a%0At+s", ["c", "a", "t", "s"]],
  ["c%2Ca%0At%2Cs", ["c", "a", "t", "s"]],
  ["%5Bth%5De/.n", ["th", "e", ".", "n"]],
  ["%EA%B0%80%EB%82%98/%C3%A9t", ["가", "나", "é", "t"]],
];

/** Matches a count of things, such as "1,233 words" or "1 word". */
function counted(count, noun) {
  return new RegExp(`(^|\\s)${count.toLocaleString("en")} ${noun}s?\\b`);
}

/** Opens a link, and checks that only its tab shows and that each parameter is in its field. */
async function follow(page, tab, parameters) {
  await page.goto(`./#tab=${tab}&${parameters}`);
  for (const name of TABS) {
    await expect(page.locator(`#${name}`)).toBeVisible({ visible: name === tab });
  }
  for (const [key, value] of new URLSearchParams(parameters)) {
    await expect(page.locator(`#${tab}-${key}`)).toHaveValue(value);
  }
}

function parametersInAddress(page) {
  const hash = new URL(page.url()).hash;
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

for (const [link, words, points] of WORDS_LINKS) {
  test(`words: ${link}`, async ({ page }) => {
    await follow(page, "words", link);
    await expect(page.locator("#words-total")).toHaveText(counted(words, "word"));
    await expect(page.locator("#words-total")).toHaveText(counted(points, "point"));
  });
}

for (const [link, walks] of WALKS_LINKS) {
  test(`walks: ${link}`, async ({ page }) => {
    await follow(page, "walks", link);
    await expect(page.locator("#walks-total")).toHaveText(counted(walks, "walk"));
  });
}

for (const [link, run, swaps] of CANDY_LINKS) {
  test(`candy: ${link}`, async ({ page }) => {
    await follow(page, "candy", link);
    await expect(page.locator("#candy-total")).toHaveText(new RegExp(`run of ${run}\\b`));
    await expect(page.locator("#candy-note")).toHaveText(counted(swaps, "matching swap"));
  });
}

for (const [grid, tiles] of GRID_FORMS) {
  test(`the tiles of ${grid}`, async ({ page }) => {
    await follow(page, "words", `grid=${grid}&rules=plain&moves=king&wrap=none`);
    await expect(page.locator("#words-board div.tile")).toHaveText(tiles);
  });
}

test("a link without a tab opens the words", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator("#words")).toBeVisible();
});

test("missing parameters take their defaults, whatever the link before chose", async ({ page }) => {
  await follow(page, "words", "grid=ca/ts&rules=plain&moves=rook&wrap=both");
  await follow(page, "words", "grid=pers/latg/sine/ters");
  await expect(page.locator("#words-total")).toHaveText(counted(4073, "point"));
  await follow(page, "walks", "grid=aaa/aaa/aaa&string=aa");
  // The default is a king's moves on a torus, where each of the 9 cells has 8 neighbours.
  await expect(page.locator("#walks-total")).toHaveText(counted(9 * 8, "walk"));
});

test("an unknown parameter or choice is ignored", async ({ page }) => {
  await page.goto("./#tab=words&grid=pers/latg/sine/ters&rules=no-such-rules&no-such-key=1");
  await expect(page.locator("#words-total")).toHaveText(counted(4073, "point"));
});

const EDITS = {
  words: { grid: "ca/ts", rules: "ruzzle", moves: "hex", wrap: "columns" },
  walks: { grid: "ab/ba", string: "aba", moves: "rook", wrap: "rows" },
  candy: { grid: "aab/cda" },
};

for (const [tab, parameters] of Object.entries(EDITS)) {
  test(`${tab} writes its links with the same parameters`, async ({ page }) => {
    const link = new URLSearchParams(parameters);
    link.delete("grid");
    await follow(page, tab, link.toString());
    await page.locator(`#${tab}-grid`).fill(parameters.grid);
    await expect.poll(() => parametersInAddress(page)).toMatchObject({ tab, ...parameters });
  });
}
