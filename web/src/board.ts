/** Lays tiles out, and draws a path over them. */

import type { Cell } from "../pkg/engine.js";
import { make } from "./dom";

const SVG = "http://www.w3.org/2000/svg";

export class BoardView {
  cells: HTMLElement[] = [];
  rows = 0;
  columns = 0;
  #layout = "";
  #hex = false;
  readonly #lines = document.createElementNS(SVG, "svg");

  constructor(
    readonly root: HTMLElement,
    readonly tag: "div" | "button" = "div",
  ) {
    this.#lines.ariaHidden = "true";
    root.append(this.#lines);
  }

  /** Makes the cells anew only if the shape has changed, so that they keep the focus. */
  shape(rows: number, columns: number, hex = false): void {
    if (this.#layout === `${rows} ${columns} ${hex}`) return;
    this.#layout = `${rows} ${columns} ${hex}`;
    this.rows = rows;
    this.columns = columns;
    this.#hex = hex;
    const width = columns + (hex ? 0.5 : 0);
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--columns", String(width));
    this.root.classList.toggle("hex", hex);
    this.#lines.setAttribute("viewBox", `-0.5 -0.5 ${width} ${rows}`);
    for (const cell of this.cells) cell.remove();
    this.cells = Array.from({ length: rows * columns }, (_, index) =>
      this.place(make(this.tag, "tile"), index),
    );
    this.root.prepend(...this.cells);
    this.trace([]);
  }

  place<T extends HTMLElement>(element: T, index: number): T {
    const [x, y] = this.#position(index);
    element.style.setProperty("--x", String(x));
    element.style.setProperty("--y", String(y));
    return element;
  }

  /** The cell that has this index in reading order. */
  cellAt(index: number): Cell {
    return [Math.floor(index / this.columns), index % this.columns];
  }

  /** The index of the cell that an event happened in, or -1. */
  indexOf(event: Event): number {
    return this.cells.findIndex((cell) => event.composedPath().includes(cell));
  }

  trace(path: number[]): void {
    this.cells.forEach((cell, index) => {
      if (path.includes(index)) cell.dataset.step = String(path.indexOf(index) + 1);
      else delete cell.dataset.step;
    });
    const lines = path.slice(1).map((to, step) => {
      const [x1, y1] = this.#position(path[step] ?? to);
      const [x2, y2] = this.#position(to);
      const line = document.createElementNS(SVG, "path");
      line.setAttribute("d", `M${x1} ${y1}L${x2} ${y2}`);
      line.classList.toggle("leap", Math.hypot(x1 - x2, y1 - y2) > 1.5);
      return line;
    });
    this.#lines.replaceChildren(...lines);
  }

  #position(index: number): [number, number] {
    const [row, column] = this.cellAt(index);
    return [column + (this.#hex ? (row % 2) / 2 : 0), row];
  }
}

/** A tile's letters, without the brackets of the `/` form. */
export function label(tile: string): string {
  return tile.replace(/^\[(.*)\]/su, "$1");
}

/** A cell as people count it, from 1. */
export function placeName([row, column]: Cell): string {
  return `row ${row + 1}, column ${column + 1}`;
}

/** Rows of tiles in the `/` form. */
export function gridText(tiles: string[], columns: number): string {
  const text = tiles
    .map((tile, index) => (index > 0 && index % columns === 0 ? `/${tile}` : tile))
    .join("");
  return tiles.length === columns ? `${text}/` : text;
}
