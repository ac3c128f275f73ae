/** What the jobs return. The keys are those of the command's JSON. */

import type { Cell } from "./options.js";

/** A value for each cell, row by row, with `null` for a hole. */
export type Rows<T> = (T | null)[][];

export type Swap = readonly [Cell, Cell];

export interface Tile {
  /** As the `/` form has it, such as `"[th]:DW"`. */
  written: string;
  /** As a person should see it, such as `"Qu"`. */
  label: string;
  multiplier: "DL" | "TL" | "DW" | "TW" | null;
}

export interface Board {
  /** In the `/` form. */
  board: string;
  rows: Rows<Tile>;
  /** Whether the rules read a lone Q as Qu. */
  q_is_qu: boolean;
  /** Whether rows 1, 3, … lie half a tile to the right, as hexagons do. */
  shifts_odd_rows: boolean;
}

export interface Word {
  word: string;
  points: number;
  path: Cell[];
  /** Given with the option `common`. It is false for a bonus word. */
  common?: boolean;
}

export interface Solution {
  score: number;
  count: number;
  longest: string | null;
  /** False if the time limit ended the job. */
  complete: boolean;
  words: Word[];
  /** The totals of the common words alone, with the option `common`. */
  common_score?: number;
  common_count?: number;
  common_longest?: string | null;
  /** The word of the option `show`, or `null` if it is not on the board. */
  shown?: Word | null;
}

/** How many of the words to find can start on each tile, and how many can use it. */
export interface TileHints {
  starts: Rows<number>;
  uses: Rows<number>;
}

export interface GeneratedBoard extends Solution, Partial<TileHints> {
  board: string;
}

export interface RankedBoard {
  board: string;
  score: number;
  count: number;
}

export interface Ranking {
  complete: boolean;
  boards: RankedBoard[];
  /** The independent runs that were made. */
  runs: number;
  /** How many of them did as well as the first board. While it is 1, search longer. */
  runs_at_best: number;
}

export type Reason =
  | "no tile"
  | "not adjacent"
  | "not straight"
  | "tile reused"
  | "too short"
  | "blocked"
  | "not a word";

export interface Check {
  word: string | null;
  points: number;
  common: boolean;
  /** Why the path spells no word. */
  reason: Reason | null;
  /** The first cell at fault, if the fault is in the path itself. */
  cell: Cell | null;
  /** The other words that a path over a blank spells. */
  others: { word: string; points: number; common: boolean }[];
}

export interface Progress extends TileHints {
  found: number;
  bonus_found: number;
  /** The common words that are left. */
  left: number;
  left_by_length: { length: number; count: number }[];
  /** What was given as found, but is no word of the board. */
  unknown: string[];
  /** The beginning of a word that is left, if one is. */
  hint: { length: number; letters: string; path: Cell[] } | null;
}

export interface WordSearch {
  board: string;
  /** The letters as they are shown. */
  letters: Rows<string>;
  words: { word: string; path: Cell[]; direction: string; secret: boolean }[];
  message?: string;
  message_path?: Cell[];
  /** Whole pages to print: the puzzle, and then its key. */
  html: string;
}

/** Counts are strings, since they may have any size. */
export interface Walks {
  query: string;
  count: string;
  complete?: false;
  /** The walks through each cell, and those that end on it. */
  heatmap?: string[][];
  endings?: string[][];
  walks?: Cell[][];
  /** @internal How dark to draw each cell, from 0 to 1. */
  shades?: number[];
}

/** Each is `null` if no two adjacent tiles differ. */
export interface BestSwap {
  length: number | null;
  swap: Swap | null;
  /** The ends of the run. */
  run: Swap | null;
}

export interface Move {
  swap: Swap;
  cleared: number;
  waves: number;
}

export interface Square {
  /** What is here, as a level's layout has it, such as `"a"`, `"b+"`, `"2"` or `"x"`. Nothing is `"?"`. */
  sign: string;
  /** Layers. */
  jelly: number;
  lock: number;
}

export type Special = "row" | "column" | "bomb" | "color-bomb";

/** One step of a move. Applied in order to the board before it, the events give the board after it. */
export type GameEvent =
  | { type: "swap"; cells: Swap }
  | { type: "special_set_off"; cell: Cell; special: Special; blast: Cell[] }
  | { type: "clear"; wave: number; cells: Cell[]; points: number }
  | {
      type: "layer_lost";
      cell: Cell;
      layer: "jelly" | "blocker" | "lock" | "spreader";
      left: number;
    }
  | { type: "special_made"; cell: Cell; special: Special; color: number }
  | { type: "ingredient_left"; cell: Cell }
  | { type: "fall"; moves: [from: Cell, to: Cell][] }
  | { type: "refill"; cells: Cell[]; tiles: string[] }
  | { type: "spread"; cell: Cell }
  | { type: "shuffle"; squares: (string | null)[] };

export interface Turn extends Move {
  points: number;
  shuffled: boolean;
  events: GameEvent[];
}

export interface GameState {
  name: string | null;
  rows: Rows<Square>;
  status: "playing" | "won" | "lost" | "stuck";
  score: number;
  /** From 0 to 3, if the game is won and its level sets them. */
  stars: number | null;
  moves_played: number;
  move_limit: number;
  goals: { name: string; done: number; needed: number }[];
  legal_swaps: Swap[];
}

/** @internal */
export interface FreeMove {
  /** The tile that each colour of the events stands for, from `a` on. */
  palette: string[];
  events: GameEvent[];
  board: string;
}

export interface Playtest {
  complete: boolean;
  seed: number;
  games: number;
  wins: number;
  win_rate: number;
  /** The win rate's 95% interval. */
  interval: [number, number];
  move_limit: number;
  wins_by_limit: number[];
  moves_to_spare: number | null;
  mean_stars: number | null;
  suggested_stars: [number, number, number] | null;
  /** The move limit that gives the option `targetWinRate`. */
  target_moves?: number | null;
  /** For each cell, the share of the lost games that left something of a goal there. */
  leftovers: Rows<number>;
  /** A chart of the win rate for each move limit. */
  svg: string;
}
