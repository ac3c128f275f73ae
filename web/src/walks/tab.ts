/** The Walks tab. */

import { BoardView } from "../board/view";
import { Address, type Tab } from "../shell/address";
import { find, graphemes, make, plural } from "../shell/dom";
import { menu } from "../shell/menus";
import { mainAnswer, markStale, showError } from "../shell/messages";
import { type EngineWorker, latest } from "../worker/engine";
import type { Answer } from "../worker/protocol";

type WalksView = Answer<"walks">;

/** A count that fits a tile, rounded: 2,097,152 is 2.1M. */
function short(digits: string): string {
  if (digits.length <= 4) return digits;
  if (digits.length < 15) return BigInt(digits).toLocaleString("en", { notation: "compact" });
  // The count may be past the range of a number, so only its first digits are rounded.
  const [first, carried] = Number(`${digits[0]}.${digits.slice(1, 3)}`)
    .toExponential(0)
    .split("e");
  return `${first}e${digits.length - 1 + Number(carried)}`;
}

export function walksTab(engine: EngineWorker): Tab {
  const address = new Address("walks", {
    grid: "abna\nnxab\nanan\nbaxa",
    string: "banana",
    moves: "king",
    wrap: "both",
  });
  const grid = find<HTMLTextAreaElement>("walks-grid");
  const string = find<HTMLInputElement>("walks-string");
  const slider = find<HTMLInputElement>("walks-step");
  const moves = menu("walks-moves", "moves");
  const wrap = menu("walks-wrap", "wrap");
  const view = new BoardView(find("walks-board"));
  const letters = (): string[] => graphemes(string.value.trim());
  /** The slider's last stop, one past the letters, is the heat map. */
  const step = (): number => slider.valueAsNumber % (letters().length + 1);

  const refresh = latest(async (isStale) => {
    address.write();
    const fault = letters().length > 0 ? "" : "Type at least one letter.";
    showError(string, fault);
    if (fault) return markStale("walks", fault);
    const question = {
      grid: grid.value,
      moves: moves.value,
      wrap: wrap.value,
      letters: letters(),
      step: step(),
    };
    const walked = await mainAnswer("walks", grid, engine.ask("walks", question));
    if (!walked || isStale()) return;
    draw(walked);
    explain(walked);
  });

  /** A wrapped edge has faded copies of the opposite edge beside it. */
  function draw({ board: { rows, shifts_odd_rows: hex }, cells, shades, before }: WalksView): void {
    const height = rows.length;
    const width = rows[0]?.length ?? 1;
    // Two rows are repeated for hexagons, so that the same rows stay shifted.
    const above = ["both", "rows"].includes(wrap.value) ? (hex ? 2 : 1) : 0;
    const beside = ["both", "columns"].includes(wrap.value) ? 1 : 0;
    view.shape(height + 2 * above, width + 2 * beside, hex);
    view.cells.forEach((cell, place) => {
      const [drawnRow, drawnColumn] = view.cellAt(place);
      const row = (drawnRow - above + 2 * height) % height;
      const column = (drawnColumn - beside + width) % width;
      const isCopy = row !== drawnRow - above || column !== drawnColumn - beside;
      const index = row * width + column;
      const text = rows[row]?.[column]?.label ?? ".";
      const count = cells[index] ?? "0";
      const earlier = before[index] ?? "0";
      cell.className = `tile counted${isCopy ? " copy" : ""}${text === "." ? " hole" : ""}`;
      cell.style.setProperty("--heat", String(shades[index]));
      cell.title = BigInt(count).toLocaleString("en");
      cell.replaceChildren(make("span", "letter", text));
      if (count !== "0") cell.append(make("b", "", short(count)));
      if (earlier !== "0") cell.append(make("i", "", short(earlier)));
    });
    const counts = rows.map((_, row) =>
      cells
        .slice(row * width, (row + 1) * width)
        .map(short)
        .join(" "),
    );
    view.root.ariaLabel = `Walks at each cell, row by row: ${counts.join("; ")}`;
  }

  function explain({ count }: WalksView): void {
    const all = letters();
    const walked = step();
    const prefix = all.slice(0, walked).join("");
    const last = all[walked - 1];
    find("walks-total").textContent = plural(BigInt(count), "walk");
    find("walks-letters").replaceChildren(
      ...all.map((letter, at) => make(walked === 0 || at < walked ? "mark" : "span", "", letter)),
    );
    slider.ariaValueText = walked === 0 ? "All letters, as a heat map" : prefix;
    const rule =
      moves.value === "line" ? "the walks that arrive in a straight line from" : "the sum of";
    const notes = [
      "Each tile shows how many of the walks pass through it. A walk may return to a tile. Move the slider to see how they are counted.",
      `One walk starts on every “${last}”.`,
      `The walks that spell “${prefix}”, by their last tile: each “${last}” gets ${rule} its neighbours' counts from the step before, which are shown small.`,
    ];
    const copies =
      wrap.value === "none"
        ? ""
        : " The dashed tiles repeat the opposite edge, where a walk comes back in.";
    find("walks-note").textContent = `${notes[Math.min(walked, 2)]}${copies}`;
  }

  function restart(): void {
    slider.max = String(letters().length + 1);
    slider.value = slider.max;
    refresh();
  }

  string.oninput = restart;
  grid.oninput = slider.oninput = moves.onchange = wrap.onchange = refresh;
  return { address, refresh: restart };
}
