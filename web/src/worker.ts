/** Runs the engine off the page's thread, and answers in the order asked. */

import init, { Engine } from "../pkg/engine.js";
import type { Call, Reply } from "./protocol";

async function start(): Promise<Engine> {
  const [list] = await Promise.all([fetch(new URL("../pkg/english.txt", import.meta.url)), init()]);
  if (!list.ok) throw new Error("the word list could not be loaded");
  return new Engine(await list.text(), Math.floor(Math.random() * 2 ** 32));
}

const ready = start();

async function reply({ method, question }: Call): Promise<Reply> {
  try {
    const engine = await ready;
    // A call that failed may have left its notes behind.
    engine.takeNotes();
    const answer = engine[method](question as never);
    return { answer, notes: engine.takeNotes() };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

onmessage = async ({ data }: MessageEvent<Call>) => postMessage(await reply(data));
