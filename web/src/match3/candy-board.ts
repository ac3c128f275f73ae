/** A match-3 board, which takes swaps or paint, and shows the engine's events one after another. */

import type { Cell, GameEvent, Swap } from "tilewise";
import { listen } from "../board/gestures";
import { BoardView, placeName } from "../board/view";
import { COLORS, type Piece, type Spot, drawSpot, pieceOfSign } from "./pieces";

/** How long each kind of event shows. The others go with the one after them. */
const MILLISECONDS: Partial<Record<GameEvent["type"], number>> = {
  swap: 180,
  clear: 260,
  fall: 190,
  refill: 190,
  ingredient_left: 260,
  spread: 260,
  shuffle: 700,
};
const SPECIAL_SIGNS = { row: "-", column: "|", bomb: "+", "color-bomb": "*" };

export interface CandyEvents {
  swapped: (swap: Swap) => void;
  /** What a stroke does to each cell that it meets, or nothing while the board is played. */
  brush: () => ((index: number, isFirst: boolean) => void) | undefined;
}

export class CandyBoard {
  readonly view: BoardView;
  #spots: (Spot | null)[] = [];
  /** The cell that was chosen first for a swap. */
  #held: number | undefined;
  /** Counts the boards shown, so that a cascade can tell that it has been overtaken. */
  #shown = 0;

  constructor(
    root: HTMLElement,
    readonly events: CandyEvents,
  ) {
    this.view = new BoardView(root, "button");
    root.classList.add("candies");
    listen(this.view, { tap: (index) => this.#tap(index), drag: (cells) => this.#drag(cells) });
  }

  /** `empty` is what to call a cell that has no piece. */
  show(spots: (Spot | null)[], columns: number, empty = "empty"): void {
    this.#shown += 1;
    this.#spots = spots;
    this.view.shape(spots.length / columns, columns);
    delete this.view.root.dataset.event;
    this.#hold(undefined);
    this.#draw(empty);
  }

  mark(cells: readonly Cell[], className: string): void {
    for (const cell of cells) this.view.cells[this.view.indexOf(cell)]?.classList.add(className);
  }

  /** Shakes the two pieces of a swap that is not allowed. */
  refuse(swap: Swap): void {
    const shake = { translate: ["0", "-8%", "8%", "-8%", "0"] };
    for (const cell of swap) this.#animate(cell, shake, 260);
  }

  /** Returns whether it came to the end, and no other board was shown meanwhile. */
  async play(events: GameEvent[], pieceOf = pieceOfSign): Promise<boolean> {
    const shown = this.#shown;
    this.#hold(undefined);
    for (const event of events) {
      const duration = MILLISECONDS[event.type] ?? 0;
      const finish = this.#begin(event, pieceOf, duration);
      if (duration > 0) {
        this.view.root.dataset.event = event.type;
        await new Promise((resolve) => setTimeout(resolve, duration));
      }
      if (shown !== this.#shown) return false;
      finish?.();
    }
    return true;
  }

  /** Starts to show an event. What it returns is done once the event has had its time. */
  #begin(
    event: GameEvent,
    pieceOf: typeof pieceOfSign,
    duration: number,
  ): (() => void) | undefined {
    const appear = { scale: [0, 1] };
    switch (event.type) {
      case "swap":
        this.#move([event.cells, [event.cells[1], event.cells[0]]], duration);
        break;
      case "fall":
        this.#move(event.moves, duration);
        break;
      case "special_set_off":
        this.mark(event.blast, "blast");
        break;
      case "clear":
        return this.#remove(event.cells, duration);
      case "ingredient_left":
        return this.#remove([event.cell], duration);
      case "layer_lost": {
        const spot = this.#spots[this.view.indexOf(event.cell)];
        if (spot && (event.layer === "jelly" || event.layer === "lock"))
          spot[event.layer] = event.left;
        else this.#put(event.cell, event.left > 0 ? pieceOfSign(String(event.left)) : undefined);
        this.#draw();
        break;
      }
      case "special_made":
        this.#put(
          event.cell,
          pieceOf((COLORS[event.color - 1] ?? "") + SPECIAL_SIGNS[event.special]),
        );
        this.#draw();
        break;
      case "refill":
        event.cells.forEach((cell, at) => this.#put(cell, pieceOf(event.tiles[at] ?? "?")));
        this.#draw();
        for (const cell of event.cells) {
          this.#animate(cell, { translate: ["0 -140%", "0"], opacity: [0, 1] }, duration);
        }
        break;
      case "spread":
        this.#put(event.cell, pieceOfSign("~"));
        this.#draw();
        this.#animate(event.cell, appear, duration);
        break;
      case "shuffle":
        event.squares.forEach((sign, at) => this.#put(this.view.cellAt(at), pieceOf(sign ?? "?")));
        this.#draw();
        event.squares.forEach((_, at) => this.#animate(this.view.cellAt(at), appear, duration));
        break;
    }
  }

  #move(moves: Swap[], duration: number): void {
    const pieces = moves.map(([from]) => this.#spots[this.view.indexOf(from)]?.piece);
    for (const [from] of moves) this.#put(from, undefined);
    moves.forEach(([, to], at) => this.#put(to, pieces[at]));
    this.#draw();
    const pitch = this.view.root.clientHeight / this.view.rows;
    for (const [from, to] of moves) {
      const start = `${(from[1] - to[1]) * pitch}px ${(from[0] - to[0]) * pitch}px`;
      this.#animate(to, { translate: [start, "0 0"] }, duration);
    }
  }

  #remove(cells: Cell[], duration: number): () => void {
    this.mark(cells, "run");
    for (const cell of cells) this.#animate(cell, { scale: [1, 1.2, 0] }, duration);
    return () => {
      for (const cell of cells) this.#put(cell, undefined);
      this.#draw();
    };
  }

  #put(cell: Cell, piece: Piece | undefined): void {
    const spot = this.#spots[this.view.indexOf(cell)];
    if (spot) spot.piece = piece;
  }

  /** With reduced motion nothing moves, but each event still shows for its time. */
  #animate(cell: Cell, frames: PropertyIndexedKeyframes, duration: number): void {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const piece = this.view.cells[this.view.indexOf(cell)]?.querySelector(".piece");
    piece?.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" });
  }

  #draw(empty = "empty"): void {
    this.view.cells.forEach((cell, index) => {
      drawSpot(cell, this.#spots[index] ?? null, placeName(this.view.cellAt(index)), empty);
    });
  }

  #hold(index: number | undefined): void {
    this.#held = index;
    this.view.cells.forEach((cell, at) => (cell.ariaPressed = String(at === index)));
  }

  #tap(index: number): void {
    const brush = this.events.brush();
    if (brush) brush(index, true);
    else if (!this.#trySwap(this.#held, index))
      this.#hold(this.#held === index ? undefined : index);
  }

  #drag(cells: number[]): void {
    const [first = 0, second = 0] = cells;
    const newest = cells.at(-1) ?? 0;
    const brush = this.events.brush();
    const hasJustBegun = cells.length === 2;
    if (!brush) {
      if (hasJustBegun) this.#trySwap(first, second);
      return;
    }
    if (hasJustBegun) brush(first, true);
    // A stroke that crosses itself must not add a second layer.
    if (!cells.slice(0, -1).includes(newest)) brush(newest, false);
  }

  #trySwap(first: number | undefined, second: number): boolean {
    const from = this.view.cellAt(first ?? second);
    const to = this.view.cellAt(second);
    if (Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) !== 1) return false;
    this.#hold(undefined);
    this.events.swapped([from, to]);
    return true;
  }
}

/** Whether `swap` is one of `swaps`, in either order. */
export function includesSwap(swaps: readonly Swap[], swap: Swap): boolean {
  const orders = [String(swap), String(swap.toReversed())];
  return swaps.some((known) => orders.includes(String(known)));
}
