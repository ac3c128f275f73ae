/** The package's two files of data: the engine, and the English list. */

import init from "../pkg/engine.js";

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> };
}

/** Node cannot fetch a file. It is asked for its module at run time, so that no bundler looks for it. */
async function read(url: URL, name: string): Promise<BufferSource> {
  const { process } = globalThis as { process?: NodeProcess };
  if (url.protocol === "file:" && process) {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (cause) {
    throw new Error(`${name} could not be downloaded`, { cause });
  }
}

let started: Promise<unknown> | undefined;

/** Starts the engine once. After a failure, the next call tries again. */
export function startEngine(): Promise<unknown> {
  started ??= read(new URL("../pkg/engine_bg.wasm", import.meta.url), "the engine")
    .then((bytes) => init({ module_or_path: bytes }))
    .catch((error: unknown) => {
      started = undefined;
      throw error;
    });
  return started;
}

/** All the words and the everyday ones, each with a word a line. `write-data.js` has the format. */
export async function readEnglish(): Promise<[all: string, everyday: string]> {
  const bytes = await read(new URL("../pkg/english.txt", import.meta.url), "the word list");
  const all: string[] = [];
  const everyday: string[] = [];
  let word = "";
  for (const entry of new TextDecoder().decode(bytes).match(/.[a-z]*!?/g) ?? []) {
    const isEveryday = entry.endsWith("!");
    const cut = entry.charCodeAt(0) - "0".charCodeAt(0);
    word = word.slice(0, word.length - cut) + entry.slice(1, isEveryday ? -1 : undefined);
    all.push(word);
    if (isEveryday) everyday.push(word);
  }
  return [all.join("\n"), everyday.join("\n")];
}
