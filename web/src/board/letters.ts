/** Tiles of letters, as the `/` form writes them: `a`, `[th]`, `?`, `.` or `e:TW`. */

import type { Board } from "tilewise";
import type { BoardView } from "./view";

export const HOLE = ".";
export const BLANK = "?";

export function writtenTiles({ rows }: Board): string[] {
  return rows.flat().map((tile) => tile?.written ?? HOLE);
}

/** `e:TW` is `e` and `TW`. */
export function splitTile(tile: string): [face: string, multiplier: string] {
  const [, face = tile, multiplier = ""] = /^(.+):([DT][LW])$/su.exec(tile) ?? [];
  return [face, multiplier];
}

export function joinTile(face: string, multiplier: string): string {
  return multiplier && face !== HOLE ? `${face}:${multiplier}` : face;
}

/** What a person sees on a tile. */
export function label(tile: string, qIsQu: boolean): string {
  const [face] = splitTile(tile);
  const isQu = /^\[qu\]$/i.test(face) || (qIsQu && /^q$/i.test(face));
  return isQu ? "Qu" : face.replace(/^\[(.*)\]$/su, "$1");
}

export function drawLetters(view: BoardView, tiles: string[], qIsQu: boolean): void {
  view.cells.forEach((cell, index) => {
    const tile = tiles[index] ?? HOLE;
    const [face, multiplier] = splitTile(tile);
    const text = label(tile, qIsQu);
    if (cell.textContent !== text) cell.textContent = text;
    // Other scripts have letters whose capital is two letters, or depends on the language.
    cell.classList.toggle("capital", /^[a-z]+$/.test(text));
    cell.classList.toggle("hole", face === HOLE);
    cell.classList.toggle("blank", face === BLANK);
    cell.classList.toggle("long", text.length > 2);
    if (multiplier) cell.dataset.multiplier = multiplier;
    else delete cell.dataset.multiplier;
  });
}

/** Writes on each blank of a word's path the letter that it stands for. */
export function fillBlanks(view: BoardView, word: string, path: number[]): void {
  const letters = [...word];
  for (const index of path) {
    const cell = view.cells[index];
    const spelled = letters.splice(0, [...(cell?.textContent ?? "")].length).join("");
    if (cell?.classList.contains("blank")) cell.textContent = spelled.toUpperCase();
  }
}
