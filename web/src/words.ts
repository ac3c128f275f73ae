/** The Words tab. */

import type { SolveView, WordOptions } from "../pkg/engine.js";
import { Address, type Tab } from "./address";
import { label } from "./board";
import { find, plural } from "./dom";
import { Editor } from "./editor";
import { Engine, latest } from "./engine";
import { menu } from "./menus";
import { reported } from "./messages";
import type { Noted } from "./protocol";
import { WordList } from "./word-list";

/** The sides of the square boards that the Size menu offers. */
const SIDES = [3, 4, 5, 6, 7, 8];

export function wordsTab(engine: Engine): Tab {
  const address = new Address("words", {
    grid: "gard/tile/swen/ouys",
    rules: "boggle",
    moves: "king",
    wrap: "none",
  });
  const grid = find<HTMLTextAreaElement>("words-grid");
  const hidden = find<HTMLInputElement>("words-hidden");
  const file = find<HTMLInputElement>("words-file");
  const improve = find("words-improve");
  const make = find("words-make");
  const note = find("words-note");
  const size = find<HTMLSelectElement>("words-size");
  size.append(...SIDES.map((side) => new Option(`${side} × ${side}`, `${side}x${side}`)));
  const otherSize = size.appendChild(Object.assign(new Option("", ""), { hidden: true }));
  const rules = menu("words-rules", "rules");
  const moves = menu("words-moves", "moves");
  const wrap = menu("words-wrap", "wrap");
  // Searches have a worker of their own, so that typing never waits for them.
  const searcher = new Engine();
  const wordOptions = (): WordOptions => ({
    rules: rules.value,
    moves: moves.value,
    wrap: wrap.value,
  });
  const requiredWords = (): string[] => hidden.value.split(/[ ,]/).filter(Boolean);
  /** The size of the board that is drawn. Before there is one, that of the example. */
  const shownSize = (): string => `${editor.view.rows || 4}x${editor.view.columns || 4}`;
  /** The cell whose words are listed, if not all are. */
  let chosen: number | undefined;
  /** What the note above the list says while no word is pointed at. */
  let about = "";
  let isSearching = false;

  const editor = new Editor(find("words-board"), {
    typed: edit,
    pasted: edit,
    chose(index) {
      chosen = chosen === index ? undefined : index;
      refresh();
    },
  });
  const list = new WordList(find("words-list"), (word) => {
    editor.view.trace(word?.path ?? []);
    note.textContent = word ? `${word.text}: ${plural(word.points, "point")}` : about;
  });

  const refresh = latest(async (isStale) => {
    const through = chosen === undefined ? undefined : editor.view.cellAt(chosen);
    const request = { ...wordOptions(), grid: grid.value, through };
    const solved = await reported(grid, engine.ask("solve", request));
    if (!solved || isStale()) return;
    show(solved);
    address.write();
  });

  function show({
    grid: { rows, shifts_odd_rows },
    count,
    score,
    complete,
    ...solved
  }: SolveView): void {
    editor.qIsQu = solved.q_is_qu;
    editor.show(rows, shifts_odd_rows);
    editor.view.cells.forEach((cell, index) => cell.classList.toggle("chosen", index === chosen));
    otherSize.text = `${rows.length} × ${editor.view.columns}`;
    size.value = shownSize();
    if (size.selectedIndex < 0) otherSize.selected = true;
    find("words-total").textContent =
      `${complete ? "" : "At least "}${plural(count, "word")}, ${plural(score, "point")}`;
    find("words-all").hidden = chosen === undefined;
    about =
      chosen === undefined
        ? "Point at a word to see its path."
        : `${plural(solved.chosen, "word")} through ${label(editor.tiles[chosen] ?? "")}.`;
    if (solved.listed < solved.chosen)
      about += ` The longest ${solved.listed.toLocaleString("en")} are listed.`;
    list.show(solved.groups);
  }

  function replace(text: string): void {
    if (grid.value !== text) grid.value = text;
    chosen = undefined;
    refresh();
  }

  function edit(text: string): void {
    stopSearch();
    replace(text);
  }

  function stopSearch(): void {
    if (isSearching) searcher.stop();
    searchEnded();
  }

  function searchEnded(): void {
    isSearching = false;
    improve.textContent = "Improve";
    make.textContent = "Make me a board";
  }

  /** Starts a search, or stops it if `button` has started it. Its error shows beside `field`. */
  async function search(
    button: HTMLElement,
    field: HTMLElement,
    start: () => Promise<Noted<unknown>>,
  ): Promise<void> {
    const wasRunning = button.textContent === "Stop";
    stopSearch();
    if (wasRunning) return;
    isSearching = true;
    button.textContent = "Stop";
    const board = await reported(field, start());
    searchEnded();
    if (typeof board === "string") replace(board);
  }

  async function roll(size: string): Promise<void> {
    stopSearch();
    const board = await reported(improve, engine.ask("roll", { ...wordOptions(), size }));
    if (board) replace(board);
  }

  async function load(list: File | undefined): Promise<void> {
    const bytes = list && new Uint8Array(await list.arrayBuffer());
    if ((await reported(file, engine.ask("load", bytes))) === undefined) return;
    stopSearch();
    searcher.restartWith(bytes);
    find("words-english").hidden = !bytes;
    refresh();
  }

  searcher.onBoard = replace;
  grid.oninput = rules.onchange = moves.onchange = wrap.onchange = () => edit(grid.value);
  find("words-all").onclick = () => replace(grid.value);
  find("words-roll").onclick = () => roll(shownSize());
  size.onchange = () => size.value && roll(size.value);
  improve.onclick = () => {
    const question = { ...wordOptions(), grid: grid.value, require: requiredWords() };
    void search(improve, improve, () => searcher.ask("improve", question));
  };
  find("words-order").onsubmit = (event) => {
    event.preventDefault();
    const bound = (id: string): number => find<HTMLInputElement>(id).valueAsNumber;
    const words: [number, number] = [bound("words-least"), bound("words-most")];
    const request = { ...wordOptions(), size: shownSize(), words, require: requiredWords() };
    void search(make, hidden, () => searcher.ask("generate", request));
  };
  file.onchange = () => load(file.files?.[0]);
  find("words-english").onclick = () => {
    file.value = "";
    void load(undefined);
  };
  return { address, refresh: () => edit(grid.value) };
}
