import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// CHROMIUM names the browser; else the one on the PATH; else Playwright's own.
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) };

const port = 4179;

export default {
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 1,
  use: { baseURL: `http://127.0.0.1:${port}/`, launchOptions },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
};
