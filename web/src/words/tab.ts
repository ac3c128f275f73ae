/** The Words tab. */

import { BLANK, HOLE, joinTile, label } from "../board/letters";
import { Address, type Tab } from "../shell/address";
import { find, make, plural } from "../shell/dom";
import { WordMenus, sizeMenu } from "../shell/menus";
import { mainAnswer, sideAnswer } from "../shell/messages";
import { chooseList } from "../shell/own-list";
import { onFile } from "../shell/sharing";
import { type EngineWorker, latest } from "../worker/engine";
import type { Answer, Noted } from "../worker/protocol";
import { Editor } from "./editor";
import { Makers } from "./makers";
import { WordList } from "./word-list";

/** The sides of the square boards that the Size menu offers. */
const SIDES = [3, 4, 5, 6, 7, 8];
const MULTIPLIERS = {
  DL: "Double letter",
  TL: "Triple letter",
  DW: "Double word",
  TW: "Triple word",
};
/** A multiplier in a grid's text. */
const MULTIPLIER = /:[DT][LW]/i;

export function wordsTab(engine: EngineWorker): Tab {
  const examples = { grid: "gard/tile/swen/ouys", ...WordMenus.EXAMPLES };
  const address = new Address("words", examples, true);
  const grid = find<HTMLTextAreaElement>("words-grid");
  const file = find<HTMLInputElement>("words-file");
  const switched = find("words-switched");
  const note = find("words-note");
  const size = sizeMenu("words-size", SIDES);
  const otherSize = size.appendChild(Object.assign(new Option("", ""), { hidden: true }));
  const menus = new WordMenus("words", () => edit(grid.value));
  const { rules } = menus;
  /** The cell whose words are listed, if not all are. */
  let chosen: number | undefined;
  /** What the note above the list says while no word is pointed at. */
  let about = "";

  const editor = new Editor(find("words-board"), {
    typed: (text, isFirstKey) => (isFirstKey ? step(text) : editTiles(text)),
    pasted: step,
    chose(index) {
      chosen = chosen === index ? undefined : index;
      refresh();
    },
    overflowed(tiles) {
      find("words-overflow").textContent =
        tiles > 0 ? `The board is full, and has no room for ${plural(tiles, "more letter")}.` : "";
    },
  });
  const list = new WordList(find("words-list"), (word) => {
    editor.showWord(word);
    note.textContent = word ? `${word.word}: ${plural(word.points, "point")}` : about;
  });
  const makers = new Makers(engine, editor, {
    grid: () => grid.value,
    wordOptions: () => menus.options(),
    began: () => address.checkpoint(),
    made: replace,
  });

  /** Draws the board before solving it, so that one which the rules refuse can still be mended. */
  async function solve(isStale: () => boolean): Promise<Noted<Answer<"solve">>> {
    const request = { ...menus.options(), grid: grid.value };
    const through = chosen === undefined ? undefined : editor.view.cellAt(chosen);
    const { answer: board } = await engine.ask("readGrid", request);
    if (!isStale()) editor.show(board, request.grid);
    return engine.ask("solve", { ...request, through });
  }

  const refresh = latest(async (isStale) => {
    const solved = await mainAnswer("words", grid, solve(isStale));
    if (!solved) editor.showWord(undefined);
    else if (!isStale()) show(solved);
  });

  function show({ count, score, complete, words, ...solved }: Answer<"solve">): void {
    const { rows, columns, cells } = editor.view;
    cells.forEach((cell, index) => cell.classList.toggle("chosen", index === chosen));
    otherSize.text = `${rows} × ${columns}`;
    size.value = `${rows}x${columns}`;
    if (size.selectedIndex < 0) otherSize.selected = true;
    find("words-total").textContent =
      `${complete ? "" : "At least "}${plural(count, "word")}, ${plural(score, "point")}`;
    find("words-all").hidden = chosen === undefined;
    about =
      chosen === undefined
        ? "Point at a word to see its path."
        : `${plural(solved.chosenCount, "word")} through ${label(editor.tiles[chosen] ?? "", editor.qIsQu)}.`;
    if (words.length < solved.chosenCount) {
      about += ` The best ${words.length.toLocaleString("en")} are listed.`;
    }
    list.show(words);
  }

  function replace(text: string): void {
    if (grid.value !== text) grid.value = text;
    if (rules.value !== "ruzzle" || !MULTIPLIER.test(text)) switched.textContent = "";
    chosen = undefined;
    address.write();
    refresh();
  }

  function edit(text: string): void {
    makers.stop();
    replace(text);
  }

  /** An edit of the tiles. A multiplier brings in Ruzzle, since no other rules value letters. */
  function editTiles(text: string): void {
    if (MULTIPLIER.test(text) && rules.value !== "ruzzle") {
      rules.value = "ruzzle";
      switched.textContent =
        "Multipliers need Ruzzle's rules, so those are now in use. They read a Q tile as Q, not Qu.";
    }
    edit(text);
  }

  /** The same, as a step that can be undone by itself. */
  function step(text: string): void {
    address.checkpoint();
    editTiles(text);
  }

  function offerMark(name: string, text: string, mark: () => string): HTMLElement {
    const button = Object.assign(make("button", "", text), { title: name, ariaLabel: name });
    button.onclick = () => editor.tiles.length > 0 && step(mark());
    return find("words-marks").appendChild(button);
  }

  for (const [multiplier, name] of Object.entries(MULTIPLIERS)) {
    const button = offerMark(`${multiplier}: ${name}`, multiplier, () => {
      const toggled = (face: string, had: string): string =>
        joinTile(face, had === multiplier ? "" : multiplier);
      return editor.gridWith(toggled);
    });
    button.dataset.multiplier = multiplier;
  }
  offerMark("Blank", "? Blank", () => editor.gridWith((_, had) => joinTile(BLANK, had)));
  offerMark("Hole", ". Hole", () => editor.gridWith(() => HOLE));

  grid.onfocus = () => address.checkpoint();
  grid.oninput = () => editTiles(grid.value);
  size.onchange = () => size.value && makers.roll({ ...menus.options(), size: size.value });
  find("words-all").onclick = () => replace(grid.value);
  find("words-play").onclick = () => {
    address.checkpoint();
    location.hash = address.link()?.replace("#tab=words", "#tab=play") ?? location.hash;
    scrollTo(0, 0);
  };
  onFile(file, async (chosenFile) => {
    const bytes = new Uint8Array(await chosenFile.arrayBuffer());
    if (!(await sideAnswer(file, engine.ask("checkList", bytes)))) return;
    await chooseList({ name: chosenFile.name, bytes });
    edit(grid.value);
  });
  return { address, refresh: () => edit(grid.value) };
}
