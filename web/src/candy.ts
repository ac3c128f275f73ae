/** The Candy tab. */

import { Address, type Tab } from "./address";
import { BoardView, gridText } from "./board";
import { arrowed, checked, find, make, plural, sentence } from "./dom";
import { type Engine, anySeed, latest } from "./engine";
import type { Cell, Grid, Looked } from "./protocol";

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

function place([row, column]: Cell): string {
  return `row ${row + 1}, column ${column + 1}`;
}

export function candyTab(engine: Engine): Tab {
  const address = new Address("candy", {
    grid: "bcdeafb\nfabdcea\ncaadaab\ndebacfd\nbfcdebe\nedfbcdc\nacebfae",
  });
  const grid = find<HTMLTextAreaElement>("candy-grid");
  const [played, playBest] = [find("candy-played"), find<HTMLButtonElement>("candy-best")];
  const view = new BoardView(find("candy-board"), "button");
  const cellAt = (index: number): Cell => [Math.floor(index / view.columns), index % view.columns];
  const indexOf = ([row, column]: Cell): number => row * view.columns + column;
  let tiles: string[] = [];
  let best: Looked["best"] = null;
  let held: number | undefined;
  let brush = "";
  let focused = 0;
  /** Counts the changes to the board, so that a cascade can tell that it has been overtaken. */
  let changes = 0;
  let isFalling = false;

  function draw({ rows }: Grid, marks: (index: number) => string): void {
    tiles = rows.flat();
    view.shape(rows.length, rows[0]?.length ?? 1);
    view.cells.forEach((cell, index) => {
      const tile = tiles[index] ?? ".";
      cell.className = `tile ${tile === "." ? "hole" : ""} ${marks(index)}`;
      cell.ariaLabel = `${NAMES[tile]}, ${place(cellAt(index))}`;
      cell.ariaPressed = "false";
      cell.tabIndex = index === focused % tiles.length ? 0 : -1;
      cell.replaceChildren(candy(tile));
    });
  }

  const refresh = latest(async (isStale) => {
    const looked = await checked(grid, engine.ask("candy", { grid: grid.value }));
    if (!looked || isStale()) return;
    best = looked.best;
    draw(looked.grid, (index) => {
      const [row, column] = cellAt(index);
      const [[top, left], [bottom, right]] = best?.run ?? [
        [1, 1],
        [0, 0],
      ];
      const inRun = row >= top && row <= bottom && column >= left && column <= right;
      return `${inRun ? "run" : ""} ${best?.swap.map(indexOf).includes(index) ? "swapped" : ""}`;
    });
    find("candy-total").textContent = best
      ? `The best swap makes a run of ${best.length}`
      : "There is nothing to swap";
    const how = best
      ? `Swap the ringed tiles, ${best.swap.map(place).join(" and ")}; the run is shaded. `
      : "";
    find("candy-note").textContent =
      `${how}This board has ${plural(looked.moves, "matching swap")}.`;
    playBest.disabled = !best;
    address.write();
  });

  function replace(text: string): void {
    if (grid.value !== text) grid.value = text.replace(/\/(?=.)/g, "\n");
    [held, isFalling, changes] = [undefined, false, changes + 1];
    refresh();
  }

  async function play(swap: [Cell, Cell]): Promise<void> {
    if (isFalling) return;
    isFalling = true;
    const [started, isCalm] = [changes, matchMedia("(prefers-reduced-motion)").matches];
    let [text, cleared, waves] = [grid.value, 0, 0];
    try {
      for (const frame of await engine.ask("play", { grid: text, swap, seed: anySeed() })) {
        if (changes !== started) return;
        text = frame.grid.text;
        if (frame.runs.length === 0) break;
        draw(frame.grid, (index) =>
          frame.runs.map(indexOf).includes(index) ? "run clearing" : "",
        );
        [cleared, waves] = [cleared + frame.runs.length, waves + 1];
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
    const [[row, column], [heldRow, heldColumn]] = [cellAt(index), cellAt(held ?? index)];
    if (Math.abs(row - heldRow) + Math.abs(column - heldColumn) === 1) {
      return play([
        [heldRow, heldColumn],
        [row, column],
      ]);
    }
    held = held === index ? undefined : index;
    view.cells.forEach((cell, at) => (cell.ariaPressed = String(at === held)));
  };
  view.root.onkeydown = (event) => {
    const next = arrowed(event.key, view.indexOf(event), view.columns, tiles.length);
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
    const size = tiles.length >= 16 ? `${tiles.length / view.columns}x${view.columns}` : "7x7";
    const board = await checked(grid, engine.ask("roll", { size, seed: anySeed() }));
    if (board) replace(gridText(board.split(/\s/), parseInt(size.split("x")[1] ?? "")));
  };
  return { address, refresh: () => replace(grid.value) };
}
