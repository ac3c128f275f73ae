/** What the level designer can paint. */

import type { Square } from "tilewise";
import { make } from "../shell/dom";
import { plainSquare } from "./draft";
import { COLORS, drawPiece, pieceOfSign } from "./pieces";

export interface Brush {
  name: string;
  face: HTMLElement;
  /** What a cell becomes. A hole is `null`. */
  paint: (square: Square) => Square | null;
  /** The level needs so many colours for this brush. */
  colors?: number;
}

/** A stroke adds a layer, and after so many it takes them all off. */
const MOST_LAYERS = 3;

const nextLayers = (layers: number): number => (layers >= MOST_LAYERS ? 0 : layers + 1);
const isTile = (sign: string): boolean => /^[?*a-l]/.test(sign);
const face = (className: string): HTMLElement => make("span", `piece ${className}`);

/** Only a tile can be locked, and nothing lies under a wall. */
function withSign(square: Square, sign: string): Square {
  return { sign, jelly: sign === "x" ? 0 : square.jelly, lock: isTile(sign) ? square.lock : 0 };
}

function signBrush(sign: string, name?: string): Brush {
  const piece = pieceOfSign(sign) ?? { name: sign, className: "" };
  const paint = (square: Square): Square => withSign(square, sign);
  return { name: name ?? piece.name, face: drawPiece(piece), paint };
}

function specialBrush(mark: string, name: string): Brush {
  const color = (sign: string): string => /^[a-l]/.exec(sign)?.[0] ?? "a";
  const paint = (square: Square): Square => withSign(square, color(square.sign) + mark);
  return { ...signBrush(`a${mark}`, name), paint };
}

export function brushes(): Brush[] {
  const addLayer = (square: Square, layer: "jelly" | "lock", canBear: boolean): Square => ({
    ...(canBear ? square : withSign(square, "?")),
    [layer]: nextLayers(square[layer]),
  });
  return [
    {
      name: "jelly",
      face: face("jelly"),
      paint: (square) => addLayer(square, "jelly", square.sign !== "x"),
    },
    {
      ...signBrush("1", "blocker"),
      paint: (square) => withSign(square, String(nextLayers(Number(square.sign) || 0) || "?")),
    },
    {
      name: "lock",
      face: face("lock"),
      paint: (square) => addLayer(square, "lock", isTile(square.sign)),
    },
    ...["x", "~", "o"].map((sign) => signBrush(sign)),
    { name: "hole", face: face("gap"), paint: () => null },
    { name: "eraser", face: make("span", "", "⌫"), paint: plainSquare },
    specialBrush("-", "row special"),
    specialBrush("|", "column special"),
    specialBrush("+", "bomb"),
    signBrush("*"),
    ...COLORS.map((color, index) => ({ ...signBrush(color), colors: index + 1 })),
  ];
}
