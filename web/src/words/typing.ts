/** What typed text means as tiles. */

import { graphemes } from "../shell/dom";

/** People type these between rows, or between tiles. They take no tile. */
const SEPARATOR = /[\s/,;|]+/u;
/** A tile in brackets, a multiplier, or other text. The first two may be half typed. */
const PIECE = /\[[^\]]*\]?|:(?:[dt][lw]?)?|[^[:]+/giu;

export interface TypedTile {
  face: string;
  /** Without one, the tile keeps the multiplier that its cell has. */
  multiplier?: string;
}

/** With `qIsQu`, a Q and a U make one tile, except in a row that is whole without that. */
export function typedTiles(text: string, columns: number, qIsQu: boolean): TypedTile[] {
  const runs = text.split(SEPARATOR);
  return runs.flatMap((run) => {
    const tiles = tilesOfRun(run);
    if (!qIsQu || (runs.length > 1 && tiles.length === columns)) return tiles;
    return tilesOfRun(run.replace(/\[[^\]]*\]?|(q)u/giu, (all, q?: string) => q ?? all));
  });
}

function tilesOfRun(run: string): TypedTile[] {
  const tiles: TypedTile[] = [];
  for (const piece of run.match(PIECE) ?? []) {
    const last = tiles.at(-1);
    if (piece.startsWith(":")) {
      if (last && piece.length === 3) last.multiplier = piece.slice(1).toUpperCase();
    } else if (piece.startsWith("[")) {
      const letters = piece.replace(/^\[|\]$/g, "");
      if (letters) tiles.push({ face: `[${letters}]` });
    } else {
      tiles.push(...graphemes(piece).flatMap(tileOfGrapheme));
    }
  }
  return tiles;
}

function tileOfGrapheme(text: string): TypedTile[] {
  if (/^[#_]$/.test(text)) return [{ face: "." }];
  if (/^[\p{L}.?]$/u.test(text)) return [{ face: text }];
  return /^[\p{L}\p{N}]/u.test(text) ? [{ face: `[${text}]` }] : [];
}

/** Pasted text as it would be typed, if it is one tile. No grid has so few letters. */
export function asOneTile(pasted: string, qIsQu: boolean): string | undefined {
  const text = pasted.trim();
  if (SEPARATOR.test(text)) return undefined;
  if (typedTiles(text, 0, qIsQu).length === 1) return text;
  return /^\p{L}{2,3}$/u.test(text) ? `[${text}]` : undefined;
}
