/**
 * A board to type into.
 *
 * One invisible input moves over the tiles and never loses the focus, since a change of focus would
 * break off an input method in the middle of a syllable. What it holds is laid over the tiles from
 * where the typing began.
 */

import type { Board, Word } from "tilewise";
import { HOLE, drawLetters, fillBlanks, joinTile, splitTile, writtenTiles } from "../board/letters";
import { BoardView, gridText, placeName } from "../board/view";
import { arrowTarget, make } from "../shell/dom";
import { asOneTile, typedTiles } from "./typing";

export interface EditorEvents {
  /** `isFirstKey` is true for the first key since the cursor was placed. */
  typed: (grid: string, isFirstKey: boolean) => void;
  pasted: (text: string) => void;
  chose: (index: number) => void;
  /** So many typed tiles lie past the board's end. */
  overflowed: (tiles: number) => void;
}

export class Editor {
  readonly view: BoardView;
  tiles: string[] = [];
  /** Whether the rules read a lone Q as Qu. */
  qIsQu = false;
  cursor = 0;
  /** Where the input's text begins, and the tiles before it was typed. */
  #anchor = 0;
  #before: string[] = [];
  /** The grid that the input's text has made, if it has any. */
  #typedGrid: string | undefined;
  readonly #input = make("input", "tile cursor");

  constructor(
    root: HTMLElement,
    readonly events: EditorEvents,
  ) {
    this.view = new BoardView(root);
    Object.assign(this.#input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    this.#input.hidden = true;
    root.append(this.#input);
    root.onclick = (event) => {
      const index = event.target === this.#input ? this.cursor : this.view.targetOf(event);
      if (index < 0) return;
      this.#moveTo(index);
      // On a touch screen a first tap chooses, and only a second brings up the keyboard.
      if (event.pointerType !== "touch") this.#input.focus();
      events.chose(index);
    };
    this.#input.oninput = (event) => this.#layTypedText(event.isComposing);
    this.#input.addEventListener("compositionend", () => this.#layTypedText(false));
    this.#input.onkeydown = (event) => this.#press(event);
    this.#input.onpaste = (event) => {
      event.preventDefault();
      const text = event.clipboardData?.getData("text") ?? "";
      const tile = asOneTile(text, this.qIsQu);
      if (tile) {
        this.#input.value += tile;
        this.#layTypedText(false);
      } else if (text.trim()) events.pasted(text);
    };
  }

  /** Shows the board that was read from `grid`. If that grid was typed here, the typing goes on. */
  show(board: Board, grid: string): void {
    this.view.shape(board.rows.length, board.rows[0]?.length ?? 1, board.shifts_odd_rows);
    this.tiles = writtenTiles(board);
    this.qIsQu = board.q_is_qu;
    this.#input.hidden = false;
    if (grid === this.#typedGrid) this.#paint();
    else this.#moveTo(this.cursor < this.tiles.length ? this.cursor : 0);
  }

  showWord(word: Word | undefined): void {
    const path = word?.path.map(this.view.indexOf) ?? [];
    drawLetters(this.view, this.tiles, this.qIsQu);
    fillBlanks(this.view, word?.word ?? "", path);
    this.view.trace(path);
  }

  /** The grid with the tile under the cursor changed. A Qu is spelled out, to stay one under any rules. */
  gridWith(change: (face: string, multiplier: string) => string): string {
    const tiles = this.tiles.map((tile) => (this.qIsQu ? tile.replace(/^q/i, "[qu]") : tile));
    tiles[this.cursor] = change(...splitTile(tiles[this.cursor] ?? HOLE));
    return gridText(tiles, this.view.columns);
  }

  #moveTo(index: number): void {
    this.cursor = index;
    this.#anchor = index;
    this.#before = [...this.tiles];
    this.#typedGrid = undefined;
    this.#input.value = "";
    this.events.overflowed(0);
    this.#paint();
  }

  #layTypedText(isComposing: boolean): void {
    const typed = typedTiles(this.#input.value, this.view.columns, this.qIsQu);
    const room = this.tiles.length - this.#anchor;
    this.tiles = this.#before.map((tile, index) => {
      const { face, multiplier = splitTile(tile)[1] } = typed[index - this.#anchor] ?? {};
      return face ? joinTile(face, multiplier) : tile;
    });
    const settled = Math.max(0, typed.length - (isComposing ? 1 : 0));
    this.cursor = this.#anchor + Math.min(settled, room - 1);
    this.#paint();
    const isFirstKey = this.#typedGrid === undefined;
    this.#typedGrid = gridText(this.tiles, this.view.columns);
    this.events.overflowed(Math.max(0, typed.length - room));
    this.events.typed(this.#typedGrid, isFirstKey);
  }

  #press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const next = arrowTarget(event.key, this.cursor, this.view.columns, this.tiles.length);
    // While there is typed text, Backspace takes back its last letter, as in any box.
    const erases = event.key === "Delete" || (event.key === "Backspace" && !this.#input.value);
    if (next !== undefined) this.#moveTo(next);
    else if (event.key === "Enter") this.events.chose(this.cursor);
    else if (erases) {
      this.tiles[this.cursor] = HOLE;
      this.#moveTo(this.cursor);
      this.events.typed(gridText(this.tiles, this.view.columns), true);
    } else return;
    event.preventDefault();
  }

  #paint(): void {
    drawLetters(this.view, this.tiles, this.qIsQu);
    const place = placeName(this.view.cellAt(this.cursor));
    this.view.place(this.#input, this.cursor).ariaLabel =
      `Tile at ${place}: ${this.view.cells[this.cursor]?.textContent}`;
  }
}
