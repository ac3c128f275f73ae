/** What the page asks the engine, and what it answers. The other side is `engine/src`. */

export type Cell = [row: number, column: number];

/** A grid in the `/` form, and its tiles as that form writes them. */
export interface Grid {
  text: string;
  rows: string[][];
}

export interface Board {
  grid: string;
  moves: string;
  wrap: string;
}

export type Game = Board & { rules: string };
export type Word = [text: string, points: number, path: number[]];

export interface Solved {
  grid: Grid;
  score: number;
  count: number;
  complete: boolean;
  /** The words through the chosen tile, or all of them; and how many of those are in `groups`. */
  chosen: number;
  listed: number;
  groups: { length: number; words: Word[] }[];
}

export interface Walked {
  grid: Grid;
  count: string;
  cells: string[];
  shades: number[];
  before: string[];
}

export interface Looked {
  grid: Grid;
  best: { length: number; swap: [Cell, Cell]; run: [Cell, Cell] } | null;
  moves: number;
}

export interface Tried {
  chart: string;
  report: { games: number; win_rate: number; interval: [number, number]; move_limit: number };
}

/** Each question, with its answer. */
export interface Talks {
  load: [{ file: Uint8Array | undefined }, number];
  solve: [Game & { through: Cell | undefined }, Solved];
  generate: [Game & { words?: [number, number]; hidden: string; seed: number }, string];
  improve: [Game & { hidden: string; seed: number }, null];
  walks: [Board & { letters: string[]; step: number }, Walked];
  candy: [{ grid: string }, Looked];
  roll: [{ size: string; seed: number }, string];
  play: [{ grid: string; swap: [Cell, Cell]; seed: number }, { grid: Grid; runs: Cell[] }[]];
  playtest: [{ level: string; bot: string; seed: number }, Tried];
  contest: [{ problem: string; input: string }, string];
}

/** A bare string is a board that `improve` found on its way. */
export type Reply = { json: string } | { error: string } | string;
