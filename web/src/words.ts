/** The Words tab. */

import { Address, type Tab } from "./address";
import { gridText, label } from "./board";
import { MOVES, WRAPS, checked, choices, find, plural } from "./dom";
import { Editor } from "./editor";
import { Engine, anySeed, latest } from "./engine";
import type { Cell, Game, Solved } from "./protocol";
import { WordList } from "./word-list";

const RULES = {
  boggle: "Boggle",
  "big-boggle": "Big Boggle",
  "super-big-boggle": "Super Big Boggle",
  "word-hunt": "Word Hunt",
  ruzzle: "Ruzzle",
  plain: "1 point a word",
};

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
  const [improve, make, note] = [find("words-improve"), find("words-make"), find("words-note")];
  const size = choices(
    "words-size",
    Object.fromEntries([3, 4, 5, 6, 7, 8].map((n) => [`${n}x${n}`, `${n} × ${n}`])),
  );
  const otherSize = size.appendChild(Object.assign(new Option("", ""), { hidden: true }));
  const [rules, moves, wrap] = [
    choices("words-rules", RULES),
    choices("words-moves", MOVES),
    choices("words-wrap", WRAPS),
  ];
  // Searches have a worker of their own, so that typing never waits for them.
  const searcher = new Engine();
  const game = (): Game => ({
    grid: grid.value,
    rules: rules.value,
    moves: moves.value,
    wrap: wrap.value,
  });
  let chosen: number | undefined;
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
    editor.view.trace(word?.[2] ?? []);
    note.textContent = word ? `${word[0]}: ${plural(word[1], "point")}` : about;
  });

  const refresh = latest(async (isStale) => {
    const { columns } = editor.view;
    const through: Cell | undefined =
      chosen === undefined ? undefined : [Math.floor(chosen / columns), chosen % columns];
    const solved = await checked(grid, engine.ask("solve", { ...game(), through }));
    if (!solved || isStale()) return;
    show(solved);
    address.write();
  });

  function show({ grid: { rows }, count, score, complete, ...solved }: Solved): void {
    editor.show(rows, moves.value === "hex");
    editor.view.cells.forEach((cell, index) => cell.classList.toggle("chosen", index === chosen));
    otherSize.text = `${rows.length} × ${editor.view.columns}`;
    size.value = `${rows.length}x${editor.view.columns}`;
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

  async function search(
    button: HTMLElement,
    field: HTMLElement,
    start: () => Promise<string | null>,
  ): Promise<void> {
    const wasRunning = button.textContent === "Stop";
    stopSearch();
    if (wasRunning) return;
    [isSearching, button.textContent] = [true, "Stop"];
    const board = await checked(field, start());
    searchEnded();
    if (board) replace(board);
  }

  async function roll(shape: string): Promise<void> {
    stopSearch();
    const board = await checked(
      improve,
      engine.ask("generate", { ...game(), grid: shape, hidden: "", seed: anySeed() }),
    );
    if (board) replace(board);
  }

  async function load(list: File | undefined): Promise<void> {
    const bytes = list && new Uint8Array(await list.arrayBuffer());
    if ((await checked(file, engine.ask("load", { file: bytes }))) === undefined) return;
    stopSearch();
    searcher.restartWith(bytes);
    find("words-english").hidden = !bytes;
    refresh();
  }

  searcher.onBoard = replace;
  grid.oninput = rules.onchange = moves.onchange = wrap.onchange = () => edit(grid.value);
  find("words-all").onclick = () => replace(grid.value);
  find("words-roll").onclick = () =>
    roll(gridText(editor.tiles, editor.view.columns) || "..../..../..../....");
  size.onchange = () => {
    const side = parseInt(size.value);
    if (side) void roll(gridText(Array<string>(side * side).fill("."), side));
  };
  improve.onclick = () =>
    search(improve, improve, () =>
      searcher.ask("improve", { ...game(), hidden: hidden.value, seed: anySeed() }),
    );
  find("words-order").onsubmit = (event) => {
    event.preventDefault();
    const end = (id: string): number => find<HTMLInputElement>(id).valueAsNumber;
    const words: [number, number] = [end("words-least"), end("words-most")];
    void search(make, hidden, () =>
      searcher.ask("generate", { ...game(), words, hidden: hidden.value, seed: anySeed() }),
    );
  };
  file.onchange = () => load(file.files?.[0]);
  find("words-english").onclick = () => {
    file.value = "";
    void load(undefined);
  };
  return { address, refresh: () => edit(grid.value) };
}
