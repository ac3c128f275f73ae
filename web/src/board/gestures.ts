/** Turns a finger, a mouse or the keyboard on a board of buttons into taps and drags. */

import { arrowTarget } from "../shell/dom";
import type { BoardView } from "./view";

/** How near a cell's middle a drag must pass. Under half a cell, so that a diagonal misses the cells beside it. */
const REACH = 0.42;
/** A fast swipe reports few points, so the line between them is walked in steps of so many pixels. */
const STRIDE = 6;

export interface Gestures {
  /** A tap, a click, or Space or Enter on the focused cell. */
  tap(index: number): void;
  /** A drag has come to another cell. `cells` are all that it has met, from where it began. */
  drag(cells: number[]): void;
  /** The drag has ended. */
  drop?(cells: number[]): void;
}

export function listen(view: BoardView, gestures: Gestures): void {
  const { root } = view;
  let cells: number[] = [];
  let last = { x: 0, y: 0 };

  function moveTabStop(index: number): void {
    view.cells.forEach((cell, at) => (cell.tabIndex = at === index ? 0 : -1));
  }

  root.classList.add("draggable");
  root.onpointerdown = (event) => {
    const index = view.targetOf(event);
    if (index < 0 || !event.isPrimary || event.button !== 0) return;
    root.setPointerCapture(event.pointerId);
    moveTabStop(index);
    cells = [index];
    last = { x: event.clientX, y: event.clientY };
  };
  root.onpointermove = ({ clientX: x, clientY: y, isPrimary }) => {
    if (cells.length === 0 || !isPrimary) return;
    const steps = Math.ceil(Math.hypot(x - last.x, y - last.y) / STRIDE);
    for (let step = 1; step <= steps; step++) {
      const along = (from: number, to: number): number => from + ((to - from) * step) / steps;
      const index = view.indexNear(along(last.x, x), along(last.y, y), REACH);
      if (index < 0 || index === cells.at(-1)) continue;
      cells.push(index);
      gestures.drag(cells);
    }
    last = { x, y };
  };
  root.onpointerup = root.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    const [first, ...others] = cells;
    if (others.length > 0) gestures.drop?.(cells);
    else if (first !== undefined && event.type === "pointerup") gestures.tap(first);
    cells = [];
  };
  // A click that no pointer made comes from the keyboard or a screen reader.
  root.onclick = (event) => {
    if (event.detail === 0 && view.targetOf(event) >= 0) gestures.tap(view.targetOf(event));
  };
  root.addEventListener("keydown", (event) => {
    const next = arrowTarget(event.key, view.targetOf(event), view.columns, view.cells.length);
    if (next === undefined) return;
    event.preventDefault();
    moveTabStop(next);
    view.cells[next]?.focus();
  });
}
