/** Runs the engine off the page's thread, and answers in the order asked. */

import init, { Engine } from "../pkg/engine.js";
import type { Reply } from "./protocol";

async function start(): Promise<Engine> {
  const [list] = await Promise.all([fetch(new URL("../pkg/english.txt", import.meta.url)), init()]);
  if (!list.ok) throw new Error("the word list could not be loaded");
  return new Engine(await list.text());
}

const ready = start();

onmessage = async ({ data }: MessageEvent<{ ask: string; file?: Uint8Array }>) => {
  let reply: Reply;
  try {
    const engine = await ready;
    const json = data.ask === "load" ? engine.load(data.file) : engine.answer(JSON.stringify(data));
    reply = { json: String(json) };
  } catch (error) {
    reply = { error: error instanceof Error ? error.message : String(error) };
  }
  postMessage(reply);
};
