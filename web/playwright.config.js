import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...programs) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => programs.map((name) => join(folder, name))).find(existsSync);
}

export const launchOptions = {
  // CHROMIUM names the browser; else the one on the PATH; else Playwright's own.
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  // This seeds Math.random, in workers too, so that every run rolls the same boards.
  args: [`--js-flags=--random-seed=${process.env.PAGE_SEED ?? 1}`],
};

// This channel drives an ordinary Firefox, where Playwright's default needs a build of its own.
// From 1.65 on, Playwright sends it a command that Firefox ESR 153 lacks, so the version is pinned.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") },
};

const port = 4179;

export default {
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 1,
  use: { baseURL: `http://127.0.0.1:${port}/` },
  projects: [
    { name: "chromium", use: { launchOptions } },
    { name: "firefox", use: firefox, grep: /@firefox/ },
  ],
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`,
    port,
    // A server that is killed outright leaves Vite's lock behind, which can refuse the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 5_000 },
  },
};
