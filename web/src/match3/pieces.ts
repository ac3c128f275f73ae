/** How each thing on a match-3 board looks, and what it is called. */

import type { Rows, Square } from "tilewise";
import { make } from "../shell/dom";

export const COLORS = [..."abcdefghijkl"];

const NAMES: Record<string, string> = {
  a: "red circle",
  b: "green square",
  c: "yellow star",
  d: "blue diamond",
  e: "purple triangle",
  f: "orange cross",
  g: "teal circle",
  h: "pink square",
  i: "indigo star",
  j: "lime diamond",
  k: "brown triangle",
  l: "grey cross",
  "*": "colour bomb",
  x: "wall",
  "~": "spreader",
  o: "ingredient",
};
const SPECIALS: Record<string, string> = { "-": "row", "|": "column", "+": "bomb" };

export interface Piece {
  name: string;
  className: string;
  text?: string;
}

/** One cell that is no hole. */
export interface Spot {
  piece: Piece | undefined;
  jelly: number;
  lock: number;
}

/** The piece that a sign of a level's layout stands for. There is none for `?`. */
export function pieceOfSign(sign: string): Piece | undefined {
  const [first = "", mark = ""] = sign;
  if (/^\d$/.test(sign)) return { name: `blocker of ${sign}`, className: "blocker", text: sign };
  const name = NAMES[first];
  if (!name) return undefined;
  if (!COLORS.includes(first)) return { name, className: name.replace(" ", "-") };
  const special = SPECIALS[mark];
  const className = `candy candy-${first} ${special ? `special-${special}` : ""}`;
  return { name: special ? `${name}, ${special} special` : name, className };
}

/** The cells of a level's board, in reading order. */
export function spotsOf(rows: Rows<Square>): (Spot | null)[] {
  return rows.flat().map((square) => square && { ...square, piece: pieceOfSign(square.sign) });
}

/** A tile of a grid with no level. The letters a to f have pictures, and any other shows itself. */
export function pieceOfTile(text: string): Piece {
  const tile = text.toLowerCase();
  const pictured = /^[a-f]$/.test(text) && pieceOfSign(tile);
  const sum = [...tile].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0);
  return pictured || { name: text, className: `token candy-${COLORS[sum % COLORS.length]}`, text };
}

export function drawPiece({ className, text = "" }: Piece): HTMLElement {
  return drawMark(`piece ${className}`, text);
}

/** The style sheet draws the text, so that a cell's name is all that is read out. */
export function drawMark(className: string, text: string): HTMLElement {
  const mark = make("span", className);
  mark.dataset.text = text;
  return mark;
}

export function drawSpot(cell: HTMLElement, spot: Spot | null, place: string, empty: string): void {
  cell.className = spot ? "tile" : "tile hole";
  cell.dataset.jelly = String(spot?.jelly ?? 0);
  cell.replaceChildren(...(spot?.piece ? [drawPiece(spot.piece)] : []));
  if (spot?.lock) cell.append(drawMark("lock", spot.lock > 1 ? String(spot.lock) : ""));
  if (spot && spot.jelly > 1) cell.append(drawMark("jelly-layers", String(spot.jelly)));
  const layers = [spot?.jelly && `jelly of ${spot.jelly}`, spot?.lock && `lock of ${spot.lock}`];
  const what = spot ? (spot.piece?.name ?? empty) : "hole";
  cell.ariaLabel = [what, ...layers.filter(Boolean), place].join(", ");
}
