/** A board on which a player traces words, by dragging or a tile at a time. */

import type { Board, Cell, Rows } from "tilewise";
import { listen } from "../board/gestures";
import { HOLE, drawLetters, writtenTiles } from "../board/letters";
import { BoardView, placeName } from "../board/view";

export interface TracerEvents {
  /** The path has changed, and spells these letters. */
  traced: (letters: string) => void;
  submitted: (path: Cell[]) => void;
}

export class Tracer {
  readonly view: BoardView;
  #path: number[] = [];
  #tiles: string[] = [];

  constructor(
    root: HTMLElement,
    readonly events: TracerEvents,
  ) {
    this.view = new BoardView(root, "button");
    listen(this.view, {
      tap: (index) => {
        if (index === this.#path.at(-1)) this.submit();
        else this.#trace(this.#extended(this.#path, index));
      },
      drag: (cells) => this.#trace(cells.reduce(this.#extended, [])),
      drop: () => this.submit(),
    });
    root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.#path.length > 0) this.submit();
      else if (event.key === "Backspace") this.#trace(this.#path.slice(0, -1));
      else if (event.key === "Escape") this.#trace([]);
      else return;
      event.preventDefault();
    });
  }

  get isTracing(): boolean {
    return this.#path.length > 0;
  }

  show(board: Board): void {
    const tiles = writtenTiles(board);
    this.view.shape(board.rows.length, board.rows[0]?.length ?? 1, board.shifts_odd_rows);
    drawLetters(this.view, tiles, board.q_is_qu);
    if (tiles.join() !== this.#tiles.join()) this.#trace([]);
    this.#tiles = tiles;
  }

  /** Fades the tiles that no word needs. With `starts`, each shows how many words begin on it and use it. */
  showHints(uses: Rows<number>, starts: Rows<number> | undefined): void {
    const usesByCell = uses.flat();
    const startsByCell = starts?.flat();
    this.view.cells.forEach((cell, index) => {
      const used = usesByCell[index];
      const started = startsByCell?.[index];
      const counts = startsByCell && used ? `; starts ${started}, used by ${used}` : "";
      cell.classList.toggle("spent", used === 0);
      cell.dataset.counts = counts && `${started}·${used}`;
      cell.ariaLabel = `${cell.textContent}, ${placeName(this.view.cellAt(index))}${counts}`;
    });
  }

  submit(): void {
    const path = this.#path.map((index) => this.view.cellAt(index));
    this.#trace([]);
    if (path.length > 1) this.events.submitted(path);
  }

  /** Drops the path, since the player types the word instead. */
  forget(): void {
    this.#path = [];
    this.view.trace([]);
  }

  /** Going back a tile shortens the path. Whether a step is allowed is the engine's to say. */
  readonly #extended = (path: number[], index: number): number[] => {
    if (this.#tiles[index] === HOLE) return path;
    if (index === path.at(-2)) return path.slice(0, -1);
    return path.includes(index) ? path : [...path, index];
  };

  #trace(path: number[]): void {
    this.#path = path;
    this.view.trace(path);
    this.events.traced(path.map((index) => this.view.cells[index]?.textContent).join(""));
  }
}
