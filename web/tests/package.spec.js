/** The packed file, installed in an empty project. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { expect, test } from "@playwright/test";
import { TilewiseError, load } from "tilewise";
import { build, createServer, preview } from "vite";

let project;
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });

/** The README's examples. A line that ends in a comment must have that value. */
function examples() {
  const blocks = readFileSync("README.md", "utf8").matchAll(/```js\n([^]*?)```/g);
  return [...blocks].map(([, code]) => code).join("\n");
}

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "tilewise-"));
  write("package.json", '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", resolve(".")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the README's examples hold in Node, and pass the type checker", () => {
  const checked = examples().replace(/^(.*); \/\/ (.*)$/gm, "equal($1, $2); checks++;");
  const head = 'import { strictEqual as equal } from "node:assert"; let checks = 0;';
  write("readme.js", `${head}\n${checked}\nconsole.log(String(checks));`);
  expect(Number(run(process.execPath, "readme.js"))).toBeGreaterThan(10);

  const wrong = "// @ts-expect-error\ntilewise.solve('ab/cd', { minLength: 'four' });";
  const internal = "// @ts-expect-error\ntilewise.playFreely('aab/cca');";
  write("readme.ts", `${examples()}\n${wrong}\n${internal}`);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext"];
  run(process.execPath, resolve("node_modules/typescript/bin/tsc"), ...options, "readme.ts");
});

test("it runs under Vite, built and in development, on a page and in a worker", async ({
  page,
}) => {
  write("index.html", '<script type="module" src="./main.js"></script>');
  write(
    "main.js",
    `import { load } from "tilewise";
    const { length } = (await load({ english: false })).bestSwap("CCP/CCP/PPC");
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => document.body.append(length + " " + data);`,
  );
  write(
    "worker.js",
    `import { load } from "tilewise";
    load().then((tilewise) => postMessage(tilewise.solve("pers/latg/sine/ters").score));`,
  );
  const local = { host: "127.0.0.1" };
  const config = { root: project, logLevel: "error", server: local, preview: local };
  await build(config);
  for (const start of [preview, async (config) => (await createServer(config)).listen()]) {
    const server = await start(config);
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("body")).toHaveText("3 4073");
    await server.close();
  }
});

test("a tab that needs no word list fetches none", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto("./#tab=walks");
  await expect(page.locator("#walks-total")).toHaveText("899 walks");
  expect(asked.filter((url) => /\.(wasm|txt)$/.test(url))).toEqual([
    expect.stringMatching(/wasm$/),
  ]);
});

test("bad input is an error that names its cause, and the engine goes on", async () => {
  const notes = [];
  const tilewise = await load({ words: "cat\nact", onNote: (note) => notes.push(note) });
  const bare = await load({ english: false });
  for (const [call, cause] of [
    [() => tilewise.solve("abc/de"), "row 2 has 2 tiles"],
    [() => tilewise.solve("ca/ts", { min_length: 4 }), 'no option "min_length"'],
    [() => tilewise.solve("ca/ts", { minLength: -1 }), "minLength: "],
    [() => tilewise.solve("ca/ts", { top: NaN }), "top: "],
    [() => tilewise.solve("ca/ts", { common: true }), "English list"],
    [() => tilewise.check("ca/ts", [[0]]), "path: "],
    [() => bare.solve("ca/ts"), "needs a word list"],
    [
      () =>
        bare.game("pond").step([
          [0, 0],
          [5, 5],
        ]),
      "not a legal move",
    ],
    [() => bare.game("size = '8x8'"), "{ text }"],
    [() => bare.game("pond", { sed: 1 }), 'no option "sed"'],
    [() => bare.game({ size: "8x8" }), "{ text }"],
    [() => tilewise.generate({ words: 50 }), "[40, 60]"],
    [() => tilewise.solve("ca/ts", "ruzzle"), "an object"],
    [() => bare.resume("{}"), "format"],
  ]) {
    expect(call).toThrow(TilewiseError);
    expect(call).toThrow(cause);
  }
  expect(tilewise.solve("Puzzle 1:\nca\nts").count).toBe(2);
  expect(notes).toEqual([expect.stringContaining("a title")]);
  expect(bare.bestSwap(["a".repeat(99) + "b", "b".repeat(99) + "a"]).length).toBe(100);
});
