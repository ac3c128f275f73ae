/** The judge's output for a pasted contest input. */

import { remember } from "./address";
import { find } from "./dom";
import { type EngineWorker, latest } from "../worker/engine";
import { sideAnswer } from "./messages";

const PROBLEMS = {
  words: ["9202", "3\nTILE\nWISE\nTILES\n\n2\nTILE\nWXXS\nISEX\nXXXX\n\nXXXX\nELIT\nXXXX\nXXXX\n"],
  walks: ["20166", "3 3 2\naaa\naba\naaa\naa\nbb\n"],
  candy: ["3085", "3\nCCP\nCCP\nPPC\n"],
} as const;

export function offerContests(engine: EngineWorker): void {
  for (const [tab, [problem, example]] of Object.entries(PROBLEMS)) {
    find(tab).append(find<HTMLTemplateElement>("contest").content.cloneNode(true));
    const panel = find(tab).lastElementChild as HTMLDetailsElement;
    const part = <T extends HTMLElement>(selector: string): T => panel.querySelector(selector) as T;
    const input = Object.assign(part<HTMLTextAreaElement>("textarea"), {
      id: `${tab}-input`,
      value: example,
    });
    remember(input);
    part("summary").textContent = `Contest input: Baekjoon ${problem}`;
    part(".error").id = `${input.id}-error`;
    input.oninput = panel.ontoggle = latest(async () => {
      const request = { problem, input: input.value };
      const output = await sideAnswer(input, engine.ask("contest", request));
      part("output").textContent = output ?? "";
    });
  }
}
