/**
 * A board to type into.
 *
 * One invisible input moves over the tiles and never loses the focus, since a change of focus would
 * break off an input method in the middle of a syllable. What it holds is laid over the tiles from
 * where the typing began.
 */

import { BoardView, gridText, label, placeName } from "./board";
import { arrowTarget, graphemes, make } from "./dom";

export interface EditorEvents {
  typed: (grid: string) => void;
  pasted: (text: string) => void;
  chose: (index: number) => void;
}

export class Editor {
  readonly view: BoardView;
  tiles: string[] = [];
  /** Whether the rules read a lone Q as Qu. */
  qIsQu = false;
  #cursor = 0;
  /** Where the input's text begins, and the tiles before it was typed. */
  #anchor = 0;
  #before: string[] = [];
  readonly #input = make("input", "tile cursor");

  constructor(
    root: HTMLElement,
    readonly events: EditorEvents,
  ) {
    this.view = new BoardView(root);
    Object.assign(this.#input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    root.append(this.#input);
    root.onclick = (event) => {
      const index = event.target === this.#input ? this.#cursor : this.view.indexOf(event);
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
      const text = event.clipboardData?.getData("text") ?? "";
      if (graphemes(text.trim()).length <= 1) return;
      event.preventDefault();
      events.pasted(text);
    };
  }

  show(rows: string[][], hex: boolean): void {
    const tiles = rows.flat();
    const columns = rows[0]?.length ?? 1;
    const isSame = columns === this.view.columns && tiles.join() === this.tiles.join();
    this.view.shape(rows.length, columns, hex);
    this.tiles = tiles;
    if (isSame) this.#paint();
    else this.#moveTo(this.#cursor < tiles.length ? this.#cursor : 0);
  }

  #moveTo(index: number): void {
    this.#cursor = index;
    this.#anchor = index;
    this.#before = [...this.tiles];
    this.#input.value = "";
    this.#paint();
  }

  #layTypedText(isComposing: boolean): void {
    const typed = graphemes(this.#input.value).filter((text) => /^[\p{L}\p{N}.? ]/u.test(text));
    const at = (offset: number): number => (this.#anchor + offset) % this.tiles.length;
    this.tiles = [...this.#before];
    typed.forEach((text, offset) => {
      const tile = /^[\p{L}.?]$/u.test(text) ? text : `[${text}]`;
      if (text !== " ") this.tiles[at(offset)] = tile;
    });
    this.#cursor = at(Math.max(0, typed.length - (isComposing ? 1 : 0)));
    this.#paint();
    this.events.typed(gridText(this.tiles, this.view.columns));
  }

  #press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const cells = this.tiles.length;
    const next = arrowTarget(event.key, this.#cursor, this.view.columns, cells);
    if (next !== undefined) this.#moveTo(next);
    else if (event.key === "Enter") this.events.chose(this.#cursor);
    else if (event.key === "Backspace" || event.key === "Delete") {
      const index = event.key === "Delete" ? this.#cursor : (this.#cursor + cells - 1) % cells;
      this.tiles[index] = ".";
      this.#moveTo(index);
      this.events.typed(gridText(this.tiles, this.view.columns));
    } else return;
    event.preventDefault();
  }

  #paint(): void {
    const { cells } = this.view;
    cells.forEach((cell, index) => {
      const tile = this.tiles[index] ?? ".";
      const isQu = /^\[qu\]$/i.test(tile) || (this.qIsQu && /^q$/i.test(tile));
      const text = isQu ? "Qu" : label(tile);
      cell.classList.toggle("qu", isQu);
      if (cell.textContent !== text) cell.textContent = text;
      cell.classList.toggle("hole", text === ".");
      cell.classList.toggle("long", text.length > 2);
    });
    const place = placeName(this.view.cellAt(this.#cursor));
    this.view.place(this.#input, this.#cursor).ariaLabel =
      `Tile at ${place}: ${cells[this.#cursor]?.textContent}`;
  }
}
