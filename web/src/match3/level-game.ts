/** A game of the level that is being designed. */

import type { GameState, Swap } from "tilewise";
import { placeName } from "../board/view";
import { find, make, plural } from "../shell/dom";
import { sentence, sideAnswer } from "../shell/messages";
import { keep, kept } from "../shell/storage";
import type { EngineWorker } from "../worker/engine";
import type { Answer } from "../worker/protocol";
import { type CandyBoard, includesSwap } from "./candy-board";
import { drawPiece, pieceOfSign, spotsOf } from "./pieces";

type Played = Answer<"newGame"> & { level: string };

function standing({ status, stars, moves_played, move_limit }: GameState): string {
  const starred = stars === null ? "" : ` ${"★".repeat(stars)}${"☆".repeat(3 - stars)}`;
  return {
    playing: `${plural(move_limit - moves_played, "move")} left`,
    won: `Won in ${plural(moves_played, "move")}!${starred}`,
    lost: "Out of moves",
    stuck: "Stuck: no move is left",
  }[status];
}

function goalItem({ name, done, needed }: GameState["goals"][number]): HTMLElement {
  const piece = /^[a-l] tiles$/.test(name) && pieceOfSign(name.charAt(0));
  const picture = piece && Object.assign(drawPiece(piece), { role: "img", ariaLabel: piece.name });
  const count = make("b", "", ` ${Math.min(done, needed)}/${needed}`);
  return make("li", done >= needed ? "met" : "", picture || name, count);
}

export class LevelGame {
  readonly #restart = find("level-restart");
  readonly #said = find("level-said");
  #game = kept<Played>("game");
  #isMoving = false;

  /** `isShown` tells whether the board is the game's, and not the designer's. */
  constructor(
    readonly engine: EngineWorker,
    readonly board: CandyBoard,
    readonly isShown: () => boolean,
  ) {
    find("level-hint").onclick = () => this.#hint();
  }

  /** Goes on with the game of this level, or else starts one. */
  async open(level: string): Promise<void> {
    if (this.#game?.level === level) this.#show();
    else await this.start(level);
  }

  async start(level: string): Promise<void> {
    try {
      this.#set({ ...(await this.engine.ask("newGame", level)).answer, level });
      this.#said.textContent = "";
    } catch (error) {
      this.#set(undefined);
      this.#said.textContent = sentence(error);
    }
    this.#show();
  }

  /** The move is kept before it is shown, so that it stands whatever cuts the showing short. */
  async play(swap: Swap): Promise<void> {
    const before = this.#game;
    if (this.#isMoving || before?.state.status !== "playing") return;
    if (!includesSwap(before.state.legal_swaps, swap)) {
      this.#said.textContent = "A swap needs two free pieces, and must make a run of three.";
      return this.board.refuse(swap);
    }
    this.#isMoving = true;
    const question = { saved: before.saved, swap };
    const moved = await sideAnswer(this.#restart, this.engine.ask("step", question));
    if (moved && this.#game === before) {
      const { turn, ...game } = moved;
      this.#set({ ...game, level: before.level });
      const shuffled = turn.shuffled ? " No move was left, so the board was shuffled." : "";
      this.#said.textContent = `Cleared ${plural(turn.cleared, "tile")}.${shuffled}`;
      if (this.isShown() && (await this.board.play(turn.events))) this.#show();
    }
    this.#isMoving = false;
  }

  async #hint(): Promise<void> {
    const game = this.#game;
    if (this.#isMoving || game?.state.status !== "playing") return;
    const swap = await sideAnswer(this.#restart, this.engine.ask("bestMove", game.saved));
    if (!swap || game !== this.#game) return;
    this.board.mark(swap, "swapped");
    this.#said.textContent = `Try ${swap.map(placeName).join(" and ")}.`;
  }

  #set(game: Played | undefined): void {
    this.#game = game;
    keep("game", game ?? null);
  }

  #show(): void {
    const state = this.#game?.state;
    find("level-standing").textContent = state
      ? `${standing(state)} · ${plural(state.score, "point")}`
      : "";
    find("level-goals").replaceChildren(...(state?.goals.map(goalItem) ?? []));
    if (!this.isShown()) return;
    this.board.view.root.inert = !state;
    if (state) this.board.show(spotsOf(state.rows), state.rows[0]?.length ?? 1);
  }
}
