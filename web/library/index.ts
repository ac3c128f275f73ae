/** Word grids, walks and match-3. Start with `load`. */

import { Engine } from "../pkg/engine.js";
import { withErrors } from "./calls.js";
import { readEnglish, startEngine } from "./files.js";
import type { LoadOptions } from "./options.js";
import { Tilewise } from "./tilewise.js";

export type * from "./answers.js";
export { TilewiseError } from "./calls.js";
export type { Game } from "./game.js";
export type * from "./options.js";
export type { Tilewise };

/** Starts the engine, with the English list unless it is given `words` or `english: false`. */
export async function load(options: LoadOptions = {}): Promise<Tilewise> {
  const { words, english = true, onNote = console.warn, optionNames, ...listOptions } = options;
  const wantsEnglish = english && words === undefined;
  const [lists] = await Promise.all([wantsEnglish && readEnglish(), startEngine()]);
  const engine = new Engine(optionNames && JSON.stringify(optionNames));
  withErrors(() => {
    if (lists) engine.loadEnglish(...lists);
    if (words instanceof Uint8Array || words instanceof ArrayBuffer) {
      engine.loadWords(JSON.stringify(listOptions), new Uint8Array(words));
    } else if (words !== undefined) {
      const list = typeof words === "string" ? { text: words } : [...words];
      engine.loadWords(JSON.stringify({ ...listOptions, words: list }));
    } else if (Object.keys(listOptions).length > 0) {
      throw `load has no option "${Object.keys(listOptions)[0]}" without words`;
    }
  });
  for (const note of engine.takeNotes()) onNote(note);
  return new Tilewise(engine, onNote);
}
