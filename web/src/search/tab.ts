/** The Search tab: makes a word search from pasted words, to solve here or to print. */

import type { WordSearch } from "tilewise";
import { Address, type Tab, remember } from "../shell/address";
import { find, make, reveal } from "../shell/dom";
import { menu, sizeMenu } from "../shell/menus";
import { mainAnswer } from "../shell/messages";
import { download, offerLink } from "../shell/sharing";
import { EngineWorker, latest } from "../worker/engine";
import { SearchSolver } from "./solver";

const SIDES = [8, 10, 12, 15, 18, 20, 25, 30];

/** The engine would read several lines that have commas as a table, and take one column. */
function oneToALine(pasted: string): string {
  const lines = pasted.replace(/[,;\t，、،]/g, "\n");
  const spaced = lines.trim().split(/\s+/);
  // One line of three words or more is likelier a list than a single phrase.
  const isSpacedList = !lines.trim().includes("\n") && spaced.length > 2;
  return isSpacedList ? spaced.join("\n") : lines;
}

export function searchTab(): Tab {
  const address = new Address("search", {
    words: "otter\nheron\nkingfisher\nwater vole\ndragonfly\nwillow\nreed\ntrout\nnewt\nswan",
    title: "Down by the river",
    size: "",
    shape: "rectangle",
    directions: "medium",
    seed: "1",
  });
  const words = find<HTMLTextAreaElement>("search-words");
  const title = find<HTMLInputElement>("search-title");
  const seed = find<HTMLInputElement>("search-seed");
  const directions = find<HTMLSelectElement>("search-directions");
  const size = sizeMenu("search-size", SIDES);
  const shape = menu("search-shape", "shape");
  const paper = menu("search-paper", "paper");
  remember(paper);
  const solver = new SearchSolver();
  // Words that do not fit take seconds to give up on, so they have a worker of their own.
  const engine = new EngineWorker();
  let puzzle: WordSearch | undefined;

  const refresh = latest(async (isStale) => {
    address.write();
    puzzle = undefined;
    const question = {
      words: oneToALine(words.value),
      title: title.value.trim() || undefined,
      size: size.value || undefined,
      shape: shape.value,
      directions: directions.value,
      paper: paper.value as "a4" | "letter",
      seed: Number(seed.value) >>> 0,
      blockOffensive: true,
    };
    puzzle = await mainAnswer("search", words, engine.ask("wordSearch", question));
    if (!puzzle || isStale()) return;
    find("search-heading").textContent = title.value;
    solver.show(puzzle);
  });

  function print(pages: string): void {
    document.querySelector("iframe")?.remove();
    const frame = Object.assign(make("iframe", "printed"), { srcdoc: pages, title: "Pages" });
    frame.inert = true;
    frame.onload = () => frame.contentWindow?.print();
    document.body.append(frame);
  }

  for (const field of [words, title, size, shape, directions, paper]) field.oninput = refresh;
  words.onfocus = () => address.checkpoint();
  find("search-again").onclick = () => {
    address.checkpoint();
    seed.value = String(Math.floor(Math.random() * 1e6));
    refresh();
    reveal(solver.view.root);
  };
  find("search-print").onclick = () => puzzle && print(puzzle.html);
  find("search-save").onclick = () => puzzle && download("word-search.html", puzzle.html);
  offerLink(address);
  return { address, refresh };
}
