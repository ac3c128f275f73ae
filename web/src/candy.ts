/** The Candy tab. */

import type { Cell, GridView, SwapView } from "../pkg/engine.js";
import { Address, type Tab } from "./address";
import { BoardView, gridText, placeName } from "./board";
import { arrowTarget, find, make, plural } from "./dom";
import { type Engine, latest } from "./engine";
import { reported, sentence } from "./messages";

const NAMES: Record<string, string> = {
  a: "red circle",
  b: "green square",
  c: "yellow star",
  d: "blue diamond",
  e: "purple triangle",
  f: "orange cross",
  ".": "hole",
};
const WAVE_MILLISECONDS = 420;

function candy(tile: string): HTMLElement {
  return make("span", `candy candy-${tile === "." ? "none" : tile}`);
}

function isInRun([row, column]: Cell, { run: [first, last] }: SwapView): boolean {
  return row >= first[0] && row <= last[0] && column >= first[1] && column <= last[1];
}

export function candyTab(engine: Engine): Tab {
  const address = new Address("candy", {
    grid: "bcdeafb\nfabdcea\ncaadaab\ndebacfd\nbfcdebe\nedfbcdc\nacebfae",
  });
  const grid = find<HTMLTextAreaElement>("candy-grid");
  const played = find("candy-played");
  const playBest = find<HTMLButtonElement>("candy-best");
  const view = new BoardView(find("candy-board"), "button");
  const indexOf = ([row, column]: Cell): number => row * view.columns + column;
  let tiles: string[] = [];
  let best: SwapView | null = null;
  /** The cell that was chosen first for a swap. */
  let held: number | undefined;
  /** The tile that a click paints, or "" to play. */
  let brush = "";
  let focused = 0;
  /** Counts the changes to the board, so that a cascade can tell that it has been overtaken. */
  let changes = 0;
  let isFalling = false;

  function draw({ rows }: GridView, marks: (index: number) => string): void {
    tiles = rows.flat();
    view.shape(rows.length, rows[0]?.length ?? 1);
    view.cells.forEach((cell, index) => {
      const tile = tiles[index] ?? ".";
      cell.className = `tile ${tile === "." ? "hole" : ""} ${marks(index)}`;
      cell.ariaLabel = `${NAMES[tile]}, ${placeName(view.cellAt(index))}`;
      cell.ariaPressed = "false";
      cell.tabIndex = index === focused % tiles.length ? 0 : -1;
      cell.replaceChildren(candy(tile));
    });
  }

  const refresh = latest(async (isStale) => {
    const answer = await reported(grid, engine.ask("candy", { grid: grid.value }));
    if (!answer || isStale()) return;
    best = answer.best;
    draw(answer.grid, (index) => {
      if (!best) return "";
      const isSwapped = best.swap.map(indexOf).includes(index);
      return `${isInRun(view.cellAt(index), best) ? "run" : ""} ${isSwapped ? "swapped" : ""}`;
    });
    find("candy-total").textContent = best
      ? `The best swap makes a run of ${best.length}`
      : "There is nothing to swap";
    const how = best
      ? `Swap the ringed tiles, ${best.swap.map(placeName).join(" and ")}; the run is shaded. `
      : "";
    find("candy-note").textContent =
      `${how}This board has ${plural(answer.moves, "matching swap")}.`;
    playBest.disabled = !best;
    address.write();
  });

  function replace(text: string): void {
    if (grid.value !== text) grid.value = text.replace(/\/(?=.)/g, "\n");
    held = undefined;
    isFalling = false;
    changes += 1;
    refresh();
  }

  async function play(swap: [Cell, Cell]): Promise<void> {
    if (isFalling) return;
    isFalling = true;
    const started = changes;
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    let text = grid.value;
    let cleared = 0;
    let waves = 0;
    try {
      const { answer: frames } = await engine.ask("play", { grid: text, swap });
      for (const frame of frames) {
        if (changes !== started) return;
        text = frame.grid.text;
        if (frame.runs.length === 0) break;
        draw(frame.grid, (index) =>
          frame.runs.map(indexOf).includes(index) ? "run clearing" : "",
        );
        cleared += frame.runs.length;
        waves += 1;
        await new Promise((resolve) => setTimeout(resolve, isCalm ? 0 : WAVE_MILLISECONDS));
      }
      played.textContent = `Cleared ${plural(cleared, "tile")} in ${plural(waves, "wave")}.`;
    } catch (error) {
      played.textContent = sentence(error);
    }
    if (changes === started) replace(text);
  }

  view.root.onclick = (event) => {
    const index = view.indexOf(event);
    if (index < 0 || isFalling) return;
    focused = index;
    if (brush) {
      tiles[index] = brush;
      return replace(gridText(tiles, view.columns));
    }
    const cell = view.cellAt(index);
    const heldCell = view.cellAt(held ?? index);
    const distance = Math.abs(cell[0] - heldCell[0]) + Math.abs(cell[1] - heldCell[1]);
    if (distance === 1) return play([heldCell, cell]);
    held = held === index ? undefined : index;
    view.cells.forEach((cell, at) => (cell.ariaPressed = String(at === held)));
  };
  view.root.onkeydown = (event) => {
    const next = arrowTarget(event.key, view.indexOf(event), view.columns, tiles.length);
    if (next === undefined) return;
    event.preventDefault();
    focused = next;
    view.cells.forEach((cell, at) => (cell.tabIndex = at === next ? 0 : -1));
    view.cells[next]?.focus();
  };
  for (const tool of ["", ...Object.keys(NAMES)]) {
    const radio = Object.assign(make("input", ""), {
      type: "radio",
      name: "tool",
      checked: !tool,
      ariaLabel: NAMES[tool] ?? "Play",
    });
    radio.onchange = () => (brush = tool);
    find("candy-tools").append(make("label", "tool", radio, tool ? candy(tool) : "Play"));
  }
  grid.oninput = () => replace(grid.value);
  playBest.onclick = () => best && play(best.swap);
  find("candy-roll").onclick = async () => {
    const size = tiles.length >= 16 ? `${view.rows}x${view.columns}` : "7x7";
    const board = await reported(grid, engine.ask("deal", size));
    if (board) replace(board);
  };
  return { address, refresh: () => replace(grid.value) };
}
