/** Lays tiles out, and draws a path over them. */

import type { Cell } from "tilewise";
import { make } from "../shell/dom";

const SVG = "http://www.w3.org/2000/svg";

/** From the middle of one cell to that of another. */
export interface Line {
  from: number;
  to: number;
  className: string;
}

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
    if (this.tag === "button") this.cells.forEach((cell, at) => (cell.tabIndex = at > 0 ? -1 : 0));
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

  readonly indexOf = ([row, column]: Cell): number => row * this.columns + column;

  /** The index of the cell that an event happened in, or -1. */
  targetOf(event: Event): number {
    return this.cells.findIndex((cell) => event.composedPath().includes(cell));
  }

  /** The index of the cell whose middle is within `reach` cells of a point on the screen, or -1. */
  indexNear(screenX: number, screenY: number, reach: number): number {
    const { left, top, height } = this.root.getBoundingClientRect();
    const pitch = height / this.rows;
    return this.cells.findIndex((_, index) => {
      const [x, y] = this.#position(index);
      const across = (screenX - left) / pitch - x - 0.5;
      return Math.hypot(across, (screenY - top) / pitch - y - 0.5) <= reach;
    });
  }

  /** Draws a path, and numbers its cells. */
  trace(path: number[]): void {
    this.cells.forEach((cell, index) => {
      if (path.includes(index)) cell.dataset.step = String(path.indexOf(index) + 1);
      else delete cell.dataset.step;
    });
    const steps = path.slice(1).map((to, step) => {
      const from = path[step] ?? to;
      const [x1, y1] = this.#position(from);
      const [x2, y2] = this.#position(to);
      return { from, to, className: Math.hypot(x1 - x2, y1 - y2) > 1.5 ? "leap" : "" };
    });
    this.drawLines(steps);
  }

  drawLines(lines: Line[]): void {
    const paths = lines.map(({ from, to, className }) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", `M${this.#position(from)}L${this.#position(to)}`);
      path.setAttribute("class", className);
      return path;
    });
    this.#lines.replaceChildren(...paths);
  }

  #position(index: number): [number, number] {
    const [row, column] = this.cellAt(index);
    return [column + (this.#hex ? (row % 2) / 2 : 0), row];
  }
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
