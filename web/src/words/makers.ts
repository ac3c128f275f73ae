/** The buttons that make a new board for the Words tab: roll, make to order, and improve. */

import type { PlanOptions, WordOptions } from "tilewise";
import { BLANK, HOLE, joinTile, splitTile } from "../board/letters";
import { gridText } from "../board/view";
import { remember } from "../shell/address";
import { find, reveal } from "../shell/dom";
import { sideAnswer } from "../shell/messages";
import { EngineWorker } from "../worker/engine";
import type { Noted } from "../worker/protocol";
import type { Editor } from "./editor";

export interface MadeBoards {
  grid: () => string;
  wordOptions: () => WordOptions;
  /** A search begins, whose boards are one step to undo. */
  began: () => void;
  made: (board: string) => void;
}

export class Makers {
  /** Searches have a worker of their own, so that typing never waits for them. */
  readonly #searcher = new EngineWorker();
  readonly #improve = find("words-improve");
  readonly #make = find("words-make");
  readonly #hidden = find<HTMLInputElement>("words-hidden");
  #running: HTMLElement | undefined;

  constructor(
    readonly engine: EngineWorker,
    readonly editor: Editor,
    readonly tab: MadeBoards,
  ) {
    const least = find<HTMLInputElement>("words-least");
    const most = find<HTMLInputElement>("words-most");
    [least, most, this.#hidden].forEach(remember);
    // The browser then refuses an empty range, beside the field that is at fault.
    most.min = least.value;
    least.addEventListener("input", () => (most.min = least.value));
    const require = (): string[] => this.#hidden.value.split(/[ ,]/).filter(Boolean);

    this.#searcher.onBoard = tab.made;
    find("words-roll").onclick = () => this.roll(this.#plan());
    this.#improve.onclick = () => {
      const question = { ...this.#plan(), grid: tab.grid(), require: require() };
      void this.#search(this.#improve, this.#improve, () =>
        this.#searcher.ask("improve", question),
      );
    };
    find("words-order").onsubmit = (event) => {
      event.preventDefault();
      const words: [number, number] = [least.valueAsNumber, most.valueAsNumber];
      const request = { ...this.#plan(), words, require: require() };
      void this.#search(this.#make, this.#hidden, () => this.#searcher.ask("generate", request));
    };
  }

  async roll(plan: PlanOptions): Promise<void> {
    this.stop();
    const request = { ...plan, diceOfSize: true };
    const board = await sideAnswer(this.#improve, this.engine.ask("generate", request));
    if (!board) return;
    this.tab.began();
    this.#show(board);
  }

  stop(): void {
    if (this.#running) this.#searcher.stop();
    this.#ended();
  }

  /** A new board keeps the size, the holes and the multipliers of the one that is drawn. */
  #plan(): PlanOptions {
    const { tiles, view } = this.editor;
    if (tiles.length === 0) return { ...this.tab.wordOptions(), size: "4x4" };
    const open = tiles.map((tile) => (tile === HOLE ? HOLE : joinTile(BLANK, splitTile(tile)[1])));
    const size = `${view.rows}x${view.columns}`;
    return { ...this.tab.wordOptions(), size, template: gridText(open, view.columns) };
  }

  /** Starts a search, or stops it if `button` has started it. Its error shows beside `field`. */
  async #search(
    button: HTMLElement,
    field: HTMLElement,
    start: () => Promise<Noted<unknown>>,
  ): Promise<void> {
    const wasRunning = this.#running === button;
    this.stop();
    if (wasRunning) return;
    this.#running = button;
    button.textContent = "Stop";
    this.tab.began();
    const board = await sideAnswer(field, start());
    this.#ended();
    if (typeof board === "string") this.#show(board);
  }

  #ended(): void {
    this.#running = undefined;
    this.#improve.textContent = "Improve";
    this.#make.textContent = "Make me a board";
  }

  #show(board: string): void {
    this.tab.made(board);
    reveal(this.editor.view.root);
  }
}
