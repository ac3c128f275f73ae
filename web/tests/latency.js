// The time from a key on a 5×5 board until its words are laid out. Run `npm run build` first.

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { launchOptions } from "../playwright.config.js";

const server = await preview({ preview: { host: "127.0.0.1" } });
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls.local[0]}#tab=words&grid=tnesa/oidrh/eglut/cmaen/iosyp`);
await page.getByRole("listbox").getByRole("option").first().waitFor();
await page.getByLabel("Tile at").focus();
await page.evaluate(() => {
  const list = document.getElementById("words-list");
  let pressed;
  window.times = [];
  addEventListener("keydown", (event) => (pressed = event.timeStamp));
  new MutationObserver(() => {
    list.getBoundingClientRect();
    if (pressed) window.times.push(performance.now() - pressed);
    pressed = undefined;
  }).observe(list, { childList: true });
});
await page.keyboard.type("thequickbrownfoxjumpsoverthelazydogandthenrunshomeagaintoresthisfeet", {
  delay: 200,
});
const times = (await page.evaluate(() => window.times)).sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * times.length)].toFixed(1);
console.log(`${times.length} keys: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms`);
await browser.close();
await server.close();
