/** The Play tab: a word board as a game. */

import type { Cell, Progress, Reason, WordOptions } from "tilewise";
import { Address, type Tab } from "../shell/address";
import { find, plural, reveal } from "../shell/dom";
import { WordMenus } from "../shell/menus";
import { mainAnswer, sideAnswer } from "../shell/messages";
import { ownList } from "../shell/own-list";
import { offerLink } from "../shell/sharing";
import { keep, kept } from "../shell/storage";
import { type EngineWorker, latest } from "../worker/engine";
import type { Noted } from "../worker/protocol";
import { type FoundWord, showScorecard } from "./scorecard";
import { Tracer } from "./tracer";

const REFUSALS: Record<Reason | "not on the board", string> = {
  "not on the board": "That word is not on this board.",
  "no tile": "That path leaves the tiles.",
  "not adjacent": "Those tiles are not adjacent.",
  "not straight": "A word must run in a straight line.",
  "tile reused": "A tile can be used only once.",
  "too short": "Too short.",
  blocked: "That word is not allowed.",
  "not a word": "Not a word in the list.",
};

/** A number such as 20261229, so that everyone has the same puzzle on the same date. */
function todaysSeed(): number {
  const today = new Date();
  return today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
}

export function playTab(engine: EngineWorker): Tab {
  const examples = { grid: "", ...WordMenus.EXAMPLES };
  const address = new Address("play", examples, true);
  const grid = find<HTMLTextAreaElement>("play-grid");
  const menus = new WordMenus("play", () => refresh());
  const entry = find<HTMLInputElement>("play-word");
  const counts = find<HTMLInputElement>("play-counts");
  const newPuzzle = find("play-new");
  const tracer = new Tracer(find("play-board"), {
    traced: (letters) => (entry.value = letters),
    submitted: submitPath,
  });
  /** How many tiles of the hint's word are shown. */
  let revealed = 0;
  /** The words found, and the key that they are kept under. */
  let found: FoundWord[] = [];
  let foundKey = "";

  function wordOptions(): WordOptions {
    const isEnglish = !ownList();
    return { ...menus.options(), common: isEnglish, blockOffensive: isEnglish };
  }
  const puzzle = (): WordOptions & { grid: string } => ({ ...wordOptions(), grid: grid.value });

  function say(text: string, mood = ""): void {
    Object.assign(find("play-said"), { textContent: text, className: `said ${mood}` });
  }

  /** English has words enough for a board of a good size. Any other list gets what it can. */
  function makePuzzle(seed?: number): Promise<Noted<string | undefined>> {
    const isOrdinary = !ownList() && menus.moves.value === "king" && menus.wrap.value === "none";
    const words: [number, number | null] = isOrdinary ? [30, 60] : [1, null];
    const longest: [number, null] = [isOrdinary ? 7 : 0, null];
    const request = { ...wordOptions(), size: "4x4", words, longest, allTilesUsed: isOrdinary };
    return engine.ask("generate", { ...request, seed });
  }

  async function standing(): Promise<Noted<Progress>> {
    if (!grid.value.trim() && document.activeElement !== grid) {
      grid.value = (await makePuzzle(todaysSeed())).answer ?? "";
    }
    address.write();
    const question = puzzle();
    const { answer: board } = await engine.ask("readGrid", question);
    tracer.show(board);
    const identity = [board.board.toLowerCase(), question.rules, question.moves, question.wrap];
    const key = `found:${[...identity, ownList()?.name]}`;
    if (key !== foundKey) {
      foundKey = key;
      found = kept<FoundWord[]>(key) ?? [];
      revealed = 0;
      say("");
    }
    const words = found.map(({ word }) => word);
    return engine.ask("progress", { ...question, found: words, reveal: Math.max(1, revealed) });
  }

  const refresh = latest(async (isStale) => {
    const progress = await mainAnswer("play", grid, standing());
    if (!progress || isStale()) return;
    showScorecard(progress, found);
    tracer.showHints(progress.uses, counts.checked ? progress.starts : undefined);
    const hint = revealed > 0 ? progress.hint : null;
    const hinted = hint?.path.map(tracer.view.indexOf) ?? [];
    tracer.view.cells.forEach((cell, at) => cell.classList.toggle("hinted", hinted.includes(at)));
    find("play-clue").textContent = hint
      ? `A word of ${plural(hint.length, "letter")} begins with “${hint.letters}”.`
      : "";
  });

  /** A path over a blank spells several words, and takes the first that is new. */
  function take(readings: FoundWord[]): void {
    const word = readings.find(({ word }) => !found.some((known) => known.word === word));
    if (!word) return say(`You already have “${readings[0]?.word}”.`);
    found.push({ word: word.word, points: word.points, common: word.common });
    keep(foundKey, found);
    address.adopt();
    if (word.common) revealed = 0;
    say(
      `${word.common ? "" : "Bonus word: "}${word.word}, +${plural(word.points, "point")}`,
      "good",
    );
    refresh();
  }

  async function submitPath(path: Cell[]): Promise<void> {
    const checked = await sideAnswer(newPuzzle, engine.ask("check", { ...puzzle(), path }));
    if (checked?.reason) say(REFUSALS[checked.reason], "bad");
    else if (checked?.word) take([{ ...checked, word: checked.word }, ...checked.others]);
  }

  async function submitTyped(text: string): Promise<void> {
    entry.value = "";
    const word = await sideAnswer(newPuzzle, engine.ask("findWord", { ...puzzle(), typed: text }));
    if (typeof word === "string") say(REFUSALS[word], "bad");
    else if (word) take([{ ...word, common: word.common ?? true }]);
  }

  async function startPuzzle(seed?: number): Promise<void> {
    const board = await sideAnswer(newPuzzle, makePuzzle(seed));
    if (!board) return;
    address.checkpoint();
    grid.value = board;
    refresh();
    reveal(tracer.view.root);
  }

  find("play-entry").onsubmit = (event) => {
    event.preventDefault();
    if (tracer.isTracing) tracer.submit();
    else if (entry.value.trim()) void submitTyped(entry.value.trim());
  };
  entry.oninput = () => tracer.forget();
  find("play-hint").onclick = () => {
    revealed += 1;
    refresh();
  };
  newPuzzle.onclick = () => startPuzzle();
  find("play-today").onclick = () => startPuzzle(todaysSeed());
  grid.oninput = counts.onchange = refresh;
  offerLink(address);
  return { address, refresh };
}
