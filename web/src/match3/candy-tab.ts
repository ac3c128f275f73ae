/** The Candy tab: the best swap on a grid of any tiles, and free play. */

import type { Cell, GameEvent, Swap } from "tilewise";
import { HOLE, writtenTiles } from "../board/letters";
import { gridText, placeName } from "../board/view";
import { Address, type Tab } from "../shell/address";
import { find, make, plural, reveal, tool } from "../shell/dom";
import { mainAnswer, sideAnswer, sentence } from "../shell/messages";
import { type EngineWorker, latest } from "../worker/engine";
import type { Answer } from "../worker/protocol";
import { CandyBoard, includesSwap } from "./candy-board";
import { COLORS, type Piece, drawPiece, pieceOfTile } from "./pieces";

function cellsBetween([first, last]: Swap): Cell[] {
  const length = last[0] - first[0] + last[1] - first[1] + 1;
  const isColumn = last[0] > first[0];
  return Array.from({ length }, (_, at) =>
    isColumn ? [first[0] + at, first[1]] : [first[0], first[1] + at],
  );
}

function summary(events: GameEvent[]): string {
  const waves = events.filter((event) => event.type === "clear");
  const tiles = waves.reduce((sum, { cells }) => sum + cells.length, 0);
  const cleared = `Cleared ${plural(tiles, "tile")} in ${plural(waves.length, "wave")}.`;
  const shuffled = "No swap made a match, so the board was shuffled.";
  return [tiles > 0 && cleared, events.at(-1)?.type === "shuffle" && shuffled]
    .filter(Boolean)
    .join(" ");
}

export function candyTab(engine: EngineWorker): Tab {
  const address = new Address("candy", {
    grid: "bcdeafb\nfabdcea\ncaadaab\ndebacfd\nbfcdebe\nedfbcdc\nacebfae",
  });
  const grid = find<HTMLTextAreaElement>("candy-grid");
  const played = find("candy-played");
  const playBest = find<HTMLButtonElement>("candy-best");
  const roll = find("candy-roll");
  const board = new CandyBoard(find("candy-board"), {
    swapped: play,
    brush: () => (brush ? paint : undefined),
  });
  let tiles: string[] = [];
  /** The swap that the button plays. With none, it clears the board's runs or shuffles it. */
  let advice: Swap | undefined;
  /** The tile that a click paints, or "" to play. */
  let brush = "";
  let isMoving = false;

  const refresh = latest(async (isStale) => {
    const answer = await mainAnswer("candy", grid, engine.ask("candy", grid.value));
    if (answer && !isStale()) show(answer);
  });

  function show({ board: read, best, moves, whyUnplayable }: Answer<"candy">): void {
    tiles = writtenTiles(read);
    const spots = read.rows
      .flat()
      .map((tile) => tile && { piece: pieceOfTile(tile.label), jelly: 0, lock: 0 });
    board.show(spots, read.rows[0]?.length ?? 1);
    find("candy-total").textContent = best.swap
      ? `The best swap makes a run of ${best.length}`
      : "There is nothing to swap";

    // The contest counts any swap, but only one that makes a match can be played.
    const matches = moves.map(({ swap }) => swap);
    advice = best.swap && includesSwap(matches, best.swap) ? best.swap : undefined;
    const hasRun = !advice && (best.length ?? 0) >= 3;
    let how = hasRun ? "That run is on the board already." : "That is too short to clear.";
    if (advice)
      how = `Swap the ringed tiles, ${advice.map(placeName).join(" and ")}; the run is shaded.`;
    find("candy-note").textContent =
      `${best.swap ? how : ""} This board has ${plural(moves.length, "matching swap")}.`;
    playBest.textContent = advice ? "Play the best swap" : hasRun ? "Clear the run" : "Shuffle";
    playBest.hidden = whyUnplayable !== undefined;
    if (whyUnplayable) played.textContent = sentence(whyUnplayable);
    if (best.run && (advice || hasRun)) board.mark(cellsBetween(best.run), "run");
    board.mark(advice ?? [], "swapped");
  }

  function write(text: string): void {
    if (grid.value !== text) grid.value = text.replace(/\/(?=.)/g, "\n");
    address.write();
  }

  function edit(text: string): void {
    played.textContent = "Drag a tile, or choose two neighbours, to swap them.";
    write(text);
    refresh();
  }

  /** The move is written before it is shown, so that it stands whatever cuts the showing short. */
  async function play(swap: Swap | undefined): Promise<void> {
    if (isMoving) return;
    isMoving = true;
    const before = grid.value;
    try {
      const { answer: move } = await engine.ask("playFreely", { grid: before, swap });
      if (grid.value !== before) return;
      address.checkpoint();
      write(move.board);
      const pieceOf = (sign: string): Piece =>
        pieceOfTile(move.palette[COLORS.indexOf(sign)] ?? "");
      if (!(await board.play(move.events, pieceOf))) return;
      played.textContent = summary(move.events);
      refresh();
    } catch (error) {
      played.textContent = sentence(error);
      if (swap) board.refuse(swap);
    } finally {
      isMoving = false;
    }
  }

  function paint(index: number, isFirst: boolean): void {
    if (isMoving) return;
    if (isFirst) address.checkpoint();
    tiles[index] = brush;
    edit(gridText(tiles, board.view.columns));
  }

  for (const tile of ["", ...COLORS.slice(0, 6), HOLE]) {
    const piece = pieceOfTile(tile);
    const name = { "": "Play", [HOLE]: "hole" }[tile] ?? piece.name;
    const face = { "": "Play", [HOLE]: make("span", "piece gap") }[tile] ?? drawPiece(piece);
    const { radio, label } = tool("candy-tool", name, face, () => (brush = tile));
    radio.checked = tile === "";
    find("candy-tools").append(label);
  }
  grid.onfocus = () => address.checkpoint();
  grid.oninput = () => edit(grid.value);
  playBest.onclick = () => {
    reveal(board.view.root);
    void play(advice);
  };
  roll.onclick = async () => {
    const { rows, columns } = board.view;
    const open = tiles.map((tile) => (tile === HOLE ? HOLE : "?"));
    const shape = rows * columns >= 16 ? `layout = '${gridText(open, columns)}'` : "size = '7x7'";
    const game = await sideAnswer(
      roll,
      engine.ask("newGame", `${shape}\nmoves = 1\ngoal.tiles = 1`),
    );
    if (!game) return;
    address.checkpoint();
    edit(
      game.state.rows.map((row) => row.map((square) => square?.sign ?? HOLE).join("")).join("/"),
    );
    reveal(board.view.root);
  };
  return { address, refresh: () => edit(grid.value) };
}
