import { expect, test as base } from "@playwright/test";

export { expect };

/** Every test also checks that the page throws nothing, and asks nothing of another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    const isOwn = (url) => url.startsWith(baseURL) || /^(data|blob|about):/.test(url);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

export const tiles = (page) => page.locator("#words-board div.tile");
export const total = (page, tab) => page.locator(`#${tab}-total`);
export const cell = (page, tab, index) => page.locator(`#${tab}-board .tile`).nth(index);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

export async function open(page, link = "") {
  await page.goto(`./#${link}`);
  await expect(page.locator("[role=tabpanel]:visible h2").first()).not.toHaveText("Loading…");
}

export async function chooseFile(input, name, text) {
  await input.setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

export function loadList(page, text) {
  return chooseFile(page.getByLabel("Your own word list"), "list.txt", text);
}

export function pasteOnTile(page, text) {
  return page.getByLabel("Tile at").evaluate((input, text) => {
    const event = new Event("paste", { cancelable: true });
    input.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);
}

async function middles(page, tab, indexes) {
  await cell(page, tab, indexes[0]).scrollIntoViewIfNeeded();
  const boxes = await Promise.all(indexes.map((index) => cell(page, tab, index).boundingBox()));
  return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
}

/** Drags the mouse through the middles of these cells. */
export async function drag(page, tab, indexes) {
  const [first, ...rest] = await middles(page, tab, indexes);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

/** The same with a finger. Only Chromium can be sent one. */
export async function swipe(page, tab, indexes) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [first, ...rest] = await middles(page, tab, indexes);
  await touch("touchStart", [first]);
  for (const point of rest) await touch("touchMove", [point]);
  await touch("touchEnd", []);
}
