/** Runs the engine off the page's thread, and answers in the order asked. */

import { type LoadOptions, type Tilewise, TilewiseError, load } from "tilewise";
import { TooMuch, jobsOf } from "./jobs";
import type { Call, Reply } from "./protocol";

const notes = new Set<string>();
const options: LoadOptions = {
  onNote: (note) => notes.add(note),
  // A remedy is left out if the page has no control for its option.
  optionNames: { wrap: "the Wrapping menu" },
};

let ownList: Uint8Array | undefined;
let plain: Tilewise | undefined;
let worded: Tilewise | undefined;

async function withWords(): Promise<Tilewise> {
  if (worded) return worded;
  worded = await load({ ...options, words: ownList });
  // The list's notes were shown when it was chosen.
  notes.clear();
  return worded;
}

async function reply({ job, question, list }: Call): Promise<Reply> {
  try {
    if (list !== undefined) {
      ownList = list ?? undefined;
      worded = undefined;
    }
    plain ??= await load({ ...options, english: false });
    notes.clear();
    const jobs = jobsOf({ plain, withWords, load: (words) => load({ ...options, words }) });
    const answer = await jobs[job](question as never);
    return { answer, notes: [...notes] };
  } catch (error) {
    const isBreakdown = !(error instanceof TilewiseError || error instanceof TooMuch);
    const isTrap = error instanceof WebAssembly.RuntimeError;
    const message = error instanceof Error ? error.message : String(error);
    return { error: isTrap ? "the engine stopped unexpectedly" : message, isBreakdown };
  }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Call>) => {
  queue = queue.then(async () => postMessage(await reply(data)));
};
