/**
 * What the jobs take. The options are picked from the engine's requests, whose types are generated
 * from the Rust. Those change freely, so only what is picked here is promised.
 */

import type * as requests from "../pkg/engine.js";

/** Counted from 0. */
export type Cell = readonly [row: number, column: number];

/** Text in any form that the command reads, such as `"pers/latg"`; or rows, as text or as tiles. */
export type Grid = string | readonly (string | readonly string[])[];

/** The name of a preset or an example, or the text of a file. */
export type Named = string | { text: string };

type CamelCase<Key> = Key extends `${infer First}_${infer Rest}`
  ? `${First}${Capitalize<CamelCase<Rest>>}`
  : Key;

type Picked<Request, Keys extends keyof Request> = {
  [Key in keyof Pick<Request, Keys> as CamelCase<Key>]: Request[Key];
};

export interface LoadOptions {
  /** A list of your own in place of the English one: its words, or a file's text or bytes. */
  words?: readonly string[] | string | Uint8Array | ArrayBuffer;
  /** With `false` no list is loaded, which suits walks, swaps, levels and word searches. */
  english?: boolean;
  /** The column of your list that holds the words: its heading, its number from 1, or `"all"`. */
  column?: string;
  /** The encoding of your list's bytes, if it is neither UTF-8 nor UTF-16. */
  encoding?: string;
  /** Is told each note on how an input was read. The default is `console.warn`. */
  onNote?: (note: string) => void;
  /** @internal What messages call the options that the user can set. Others go unmentioned. */
  optionNames?: Record<string, string>;
}

export interface GridOptions extends Picked<requests.GridOptions, "size"> {
  /** Seconds. A job that can give part of its answer then says that it is not `complete`. */
  timeLimit?: number;
}

export interface Seeded {
  /** Fixes every random choice. A seed gives the same result as it does in the command. */
  seed?: number;
}

export type LanguageOptions = Picked<requests.LanguageOptions, "lang" | "ignore_accents" | "fold">;

export interface PathOptions
  extends GridOptions, LanguageOptions, Picked<requests.GeometryOptions, "moves"> {
  /** Which edges are joined. `true` is `"both"`, a torus. */
  wrap?: boolean | requests.Wrap;
}

export interface BlockOptions extends Picked<requests.WordOptions, "block_offensive" | "allow"> {
  /** Words to leave out. */
  block?: readonly string[];
}

export interface WordOptions
  extends
    PathOptions,
    BlockOptions,
    Picked<requests.WordOptions, "min_length" | "reuse" | "skip_capitalized"> {
  /** What counts as a word, and what it scores. The default is `"boggle"`. */
  rules?: Named;
  /** The words to find, where the rest are bonus words. `true` is everyday English. */
  common?: boolean | readonly string[];
}

export interface SolveOptions extends WordOptions, Picked<requests.Solve, "sort" | "top" | "show"> {
  /** Only the words that can use this cell. */
  through?: Cell;
}

export interface HintOptions extends WordOptions {
  /** How many tiles the hint shows. The default is 1. */
  reveal?: number;
}

export interface PlanOptions
  extends WordOptions, Seeded, Picked<requests.PlanOptions, "alphabet" | "require"> {
  /** Holes and fixed tiles, with `?` for each cell to fill. */
  template?: Grid;
  /** Make the boards with these dice. */
  dice?: Named;
}

export interface GenerateOptions
  extends
    PlanOptions,
    Picked<requests.Generate, "count" | "words" | "score" | "longest" | "all_tiles_used"> {
  /** @internal Use the dice that were made for the size, if the words are English. */
  diceOfSize?: boolean;
}

export type OptimizeOptions = PlanOptions &
  Picked<requests.Optimize, "maximize" | "target" | "runs" | "top">;

export interface WordSearchOptions extends GridOptions, LanguageOptions, BlockOptions, Seeded {
  /** `"easy"`, `"medium"` (the default), `"all"`, or a list such as `"e,s,se"`. */
  directions?: string;
  /** The outline, such as `"circle"` or `"heart"`. */
  shape?: string;
  /** An outline of your own, with `?` for each cell to fill. */
  template?: Grid;
  /** More words to hide, which the word bank does not show. */
  secret?: readonly string[];
  /** Hide only so many of the words. */
  pick?: number;
  /** The cells that no word uses begin with these letters. */
  message?: string;
  /** The heading of the pages. */
  title?: string;
  /** The size of the pages. The default fits both. */
  paper?: "a4" | "letter";
  /** Show small letters. */
  lowercase?: boolean;
}

export type CountOptions = PathOptions & Picked<requests.Count, "mod" | "no_reuse">;

export type WalksOptions = CountOptions & Picked<requests.Count, "heatmap" | "endings" | "list">;

export type GameOptions = Seeded & Picked<requests.Playtest, "moves">;

export type PlaytestOptions = GameOptions &
  Pick<GridOptions, "timeLimit"> &
  Picked<requests.Playtest, "games" | "bot" | "skill" | "target_win_rate">;
