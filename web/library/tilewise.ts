import type { Engine } from "../pkg/engine.js";
import type * as answers from "./answers.js";
import { TilewiseError, requestOf, seeded, withErrors } from "./calls.js";
import { Game } from "./game.js";
import type * as takes from "./options.js";
import type { Cell, Grid, Named } from "./options.js";

/** The methods of the engine that take a request, and give the JSON of its answer. */
type Job = {
  [Name in keyof Engine]: Engine[Name] extends (request: string) => string ? Name : never;
}[keyof Engine];

/** The engine, with its word list. Every method answers at once, or throws a `TilewiseError`. */
export class Tilewise {
  readonly #engine: Engine;
  readonly #onNote: (note: string) => void;

  /** @internal */
  constructor(engine: Engine, onNote: (note: string) => void) {
    this.#engine = engine;
    this.#onNote = onNote;
  }

  /** The tiles of a grid, for drawing it. With `symbols` it is read as a match-3 grid. */
  readGrid(grid: Grid, options: takes.WordOptions & { symbols?: boolean } = {}): answers.Board {
    return this.#run("readGrid", { ...options, common: undefined, grid });
  }

  /** Every word on a grid, with its points and a path. */
  solve(grid: Grid, options: takes.SolveOptions = {}): answers.Solution {
    return this.#run("solve", { ...options, grid });
  }

  /** The word that a path spells, or the reason why it spells none. The last board stays solved. */
  check(grid: Grid, path: readonly Cell[], options: takes.WordOptions = {}): answers.Check {
    return this.#run("check", { ...options, grid, path });
  }

  /** What is left once these words are found, and the beginning of one more. */
  hint(
    grid: Grid,
    found: readonly string[] = [],
    options: takes.HintOptions = {},
  ): answers.Progress {
    return this.#run("hint", { ...options, grid, found });
  }

  /** Boards made to order: one, unless `count` asks for more. */
  generate(options: takes.GenerateOptions = {}): answers.GeneratedBoard[] {
    return this.#run("generate", seeded(options));
  }

  /** Searches for the best boards. `onBest` is told each that beats all before it. */
  optimize(
    options: takes.OptimizeOptions = {},
    onBest: (best: answers.RankedBoard) => void = () => {},
  ): answers.Ranking {
    const failures: unknown[] = [];
    const tell = (json: string): void => {
      try {
        onBest(JSON.parse(json));
      } catch (error) {
        failures.push(error);
        throw error;
      }
    };
    const ranking = this.#call(() => this.#engine.optimize(requestOf(seeded(options)), { tell }));
    if (failures.length > 0) throw failures[0];
    return JSON.parse(ranking);
  }

  /** Hides words or phrases in a grid. They are an array, or the text of a list. */
  wordSearch(
    words: readonly string[] | string,
    options: takes.WordSearchOptions = {},
  ): answers.WordSearch {
    const bank = typeof words === "string" ? { dictionary: { text: words } } : { hidden: words };
    return this.#run("wordSearch", { ...seeded(options), ...bank });
  }

  /** The number of walks that spell a string. */
  count(grid: Grid, string: string, options: takes.CountOptions = {}): bigint {
    const { count, complete = true } = this.walks(grid, string, options);
    if (!complete) throw new TilewiseError("the time limit came before the count was done");
    return BigInt(count);
  }

  /** The same walks in detail: by cell, or as a list. */
  walks(grid: Grid, string: string, options: takes.WalksOptions = {}): answers.Walks {
    return this.#run<[answers.Walks]>("count", { ...options, grid, strings: [string] })[0];
  }

  /** The swap of two adjacent tiles that leaves the longest run. */
  bestSwap(grid: Grid, options: takes.GridOptions = {}): answers.BestSwap {
    return this.#run("bestSwap", { ...options, grid });
  }

  /** Every swap that makes a match, by the tiles that its cascade clears. */
  moves(grid: Grid, options: takes.GridOptions = {}): answers.Move[] {
    return this.#run("moves", { ...options, grid });
  }

  /** @internal Plays a swap on a grid with no level or, with none, brings the grid to rest. */
  playFreely(grid: Grid, swap?: answers.Swap): answers.FreeMove {
    return this.#run("playFreely", { ...seeded({}), grid, swap });
  }

  /** A new game of a match-3 level. */
  game(level: Named, options: takes.GameOptions = {}): Game {
    return new Game(this.#call(() => this.#engine.game(requestOf({ ...seeded(options), level }))));
  }

  /** The game that `Game.save` wrote. */
  resume(saved: string): Game {
    return new Game(this.#call(() => this.#engine.game(requestOf({ saved }))));
  }

  /** How often a bot wins a level. */
  playtest(level: Named, options: takes.PlaytestOptions = {}): answers.Playtest {
    return this.#run("playtest", { ...seeded(options), level });
  }

  /** The judge's output for an input of `"boggle"`, `"walks"` or `"candy"`. */
  contest(problem: string | number, input: string): string {
    return this.#run("contest", { problem: String(problem), input });
  }

  #run<Answer>(job: Job, options: object): Answer {
    return JSON.parse(this.#call(() => this.#engine[job](requestOf(options))));
  }

  #call<T>(work: () => T): T {
    // A call that failed may have left its notes behind.
    this.#engine.takeNotes();
    const answer = withErrors(work);
    for (const note of this.#engine.takeNotes()) this.#onNote(note);
    return answer;
  }
}
