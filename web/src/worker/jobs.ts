/** What the page asks of its worker. Each job is a few calls to the `tilewise` package. */

import type * as api from "tilewise";
import { TilewiseError } from "tilewise";

/** The most rows, and the most columns, of a board that the page draws. */
const LONGEST_SIDE = 16;
/** The most words that the page lists. */
const MOST_LISTED = 3000;

/** The engine: `plain` has no word list, so that a tab which needs none downloads none. */
export interface Engines {
  plain: api.Tilewise;
  withWords(): Promise<api.Tilewise>;
  load(words: Uint8Array): Promise<api.Tilewise>;
}

/** An input that the engine takes, but the page does not. */
export class TooMuch extends Error {}

type WithGrid<Options> = Options & { grid: string };

function drawable(board: api.Board): api.Board {
  const size = [board.rows.length, board.rows[0]?.length ?? 0];
  if (Math.max(...size) <= LONGEST_SIDE) return board;
  const most = `${LONGEST_SIDE}x${LONGEST_SIDE}`;
  throw new TooMuch(`this page shows up to ${most} tiles, and the grid is ${size.join("x")}`);
}

/** A game as it crosses to the page and back. */
function snapshot(game: api.Game): { saved: string; state: api.GameState } {
  return { saved: game.save(), state: game.state() };
}

// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- the page's types are inferred from here
export function jobsOf({ plain, withWords, load }: Engines) {
  return {
    async checkList(words: Uint8Array): Promise<true> {
      await load(words);
      return true;
    },

    readGrid({ grid, ...options }: WithGrid<api.WordOptions>): api.Board {
      return drawable(plain.readGrid(grid, options));
    },

    /** The best words first, with the totals of all of them even if only some are listed. */
    async solve({ grid, through, ...options }: WithGrid<api.SolveOptions>) {
      const tilewise = await withWords();
      const listing = { ...options, sort: "points", top: MOST_LISTED, timeLimit: 2 };
      const all = tilewise.solve(grid, listing);
      const chosen = through ? tilewise.solve(grid, { ...listing, through }) : all;
      return { ...all, words: chosen.words, chosenCount: chosen.count };
    },

    async generate(options: api.GenerateOptions): Promise<string | undefined> {
      return (await withWords()).generate({ ...options, timeLimit: 8 })[0]?.board;
    },

    /** Posts each board that beats all before it. The page stops it by ending the worker. */
    async improve({ grid, size, template, require, ...options }: WithGrid<api.PlanOptions>) {
      const tilewise = await withWords();
      const scoreToBeat = tilewise.solve(grid, { ...options, top: 0, timeLimit: 2 }).score;
      const search = { ...options, size, template, require, top: 1, timeLimit: 600 };
      tilewise.optimize(search, ({ board, score }) => score > scoreToBeat && postMessage(board));
    },

    async progress({ grid, found, ...options }: WithGrid<api.HintOptions> & { found: string[] }) {
      return (await withWords()).hint(grid, found, { ...options, timeLimit: 5 });
    },

    async check({ grid, path, ...options }: WithGrid<api.WordOptions> & { path: api.Cell[] }) {
      return (await withWords()).check(grid, path, options);
    },

    /** A word that was typed, or the reason why it scores nothing. */
    async findWord({ grid, typed, ...options }: WithGrid<api.WordOptions> & { typed: string }) {
      const tilewise = await withWords();
      const word = tilewise.solve(grid, { ...options, top: 0, show: typed }).shown;
      if (word) return word;
      // On one tile that holds all its letters, only the word itself can be at fault. The moves
      // stay as they are, since other ones would have the whole list indexed again.
      const letters = typed.match(/\p{L}\p{M}*/gu)?.join("");
      if (!letters) return "not a word";
      const alone = tilewise.check([[`[${letters}]`]], [[0, 0]], { ...options, wrap: false });
      return alone.reason ?? "not on the board";
    },

    wordSearch({ words, ...options }: api.WordSearchOptions & { words: string }) {
      return plain.wordSearch(words, { ...options, timeLimit: 8 });
    },

    /** The walks of the whole string, and the cells' counts after `step` letters or, at 0, through all. */
    walks(question: WithGrid<api.PathOptions> & { letters: string[]; step: number }) {
      const { grid, letters, step, ...options } = question;
      // A walk reads a Q as it is, as the plain rules do.
      const board = drawable(plain.readGrid(grid, { ...options, rules: "plain" }));
      const walk = (length: number, maps: api.WalksOptions): api.Walks =>
        plain.walks(grid, letters.slice(0, length).join(""), { ...options, ...maps, timeLimit: 3 });
      const whole = walk(letters.length, { heatmap: step === 0 });
      const now = step === 0 ? whole : walk(step, { endings: true });
      const cells = (now.heatmap ?? now.endings)?.flat();
      if (whole.complete === false || !cells) {
        throw new TooMuch("counting takes too long for this page");
      }
      const before = step > 1 ? walk(step - 1, { endings: true }).endings?.flat() : [];
      return { board, count: whole.count, cells, shades: now.shades ?? [], before: before ?? [] };
    },

    candy(grid: string) {
      const board = drawable(plain.readGrid(grid, { symbols: true }));
      const best = plain.bestSwap(grid);
      const moves = plain.moves(grid, { timeLimit: 2 });
      // A move is tried out, so that the page offers none that it would then refuse.
      let whyUnplayable: string | undefined;
      try {
        plain.playFreely(grid, moves[0]?.swap);
      } catch (error) {
        if (!(error instanceof TilewiseError)) throw error;
        whyUnplayable = error.message;
      }
      return { board, best, moves, whyUnplayable };
    },

    playFreely({ grid, swap }: { grid: string; swap?: api.Swap }): api.FreeMove {
      return plain.playFreely(grid, swap);
    },

    exampleLevel(name: string): string {
      return plain.game(name).level();
    },

    newGame(level: string) {
      return snapshot(plain.game({ text: level }));
    },

    step({ saved, swap }: { saved: string; swap: api.Swap }) {
      const game = plain.resume(saved);
      const turn = game.step(swap);
      return { ...snapshot(game), turn };
    },

    bestMove(saved: string): api.Swap | null {
      return plain.resume(saved).hint("search");
    },

    playtest({ level, ...options }: api.PlaytestOptions & { level: api.Named }): api.Playtest {
      return plain.playtest(level, options);
    },

    contest({ problem, input }: { problem: string; input: string }): string {
      return plain.contest(problem, input);
    },
  };
}
