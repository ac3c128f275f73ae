import type * as engine from "../pkg/engine.js";
import type { GameState, Swap, Turn } from "./answers.js";
import { withErrors } from "./calls.js";

/** One game of a match-3 level. Get one from `Tilewise.game`. */
export class Game {
  readonly #game: engine.Game;

  /** @internal */
  constructor(game: engine.Game) {
    this.#game = game;
  }

  /** The board, the goals and the legal swaps, as they are now. */
  state(): GameState {
    return JSON.parse(this.#game.state());
  }

  /** Plays a legal swap, and tells all that happened. */
  step(swap: Swap): Turn {
    return JSON.parse(withErrors(() => this.#game.step(JSON.stringify(swap ?? null))));
  }

  /** The swap that a bot would play, or `null` if the game is stuck. */
  hint(bot: "random" | "greedy" | "search" = "greedy"): Swap | null {
    return JSON.parse(withErrors(() => this.#game.hint(bot)));
  }

  /** A copy gets the same tiles from here on, unless it is given a `seed`. */
  copy(seed?: number): Game {
    return new Game(this.#game.copy(seed));
  }

  /** The whole game as text, for `Tilewise.resume`. */
  save(): string {
    return this.#game.save();
  }

  /** The text of its level's file. */
  level(): string {
    return this.#game.level();
  }
}
