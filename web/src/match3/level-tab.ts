/** The Levels tab: paint a level, play it, and see how often a bot wins it. */

import type { Playtest } from "tilewise";
import { Address, type Tab, remember } from "../shell/address";
import { find, percent, plural, reveal, tool } from "../shell/dom";
import { menu } from "../shell/menus";
import { mainAnswer, sideAnswer, showError } from "../shell/messages";
import { download, offerLink, onFile, textOf } from "../shell/sharing";
import { EngineWorker, latest } from "../worker/engine";
import { brushes } from "./brushes";
import { CandyBoard } from "./candy-board";
import { Draft, plainSquare } from "./draft";
import { describe, showChart } from "./example-playtest";
import { LevelForm, colorCount } from "./level-form";
import { LevelGame } from "./level-game";
import { drawMark, spotsOf } from "./pieces";

/** In bytes. No real level comes near this, and a box of text would choke on more. */
const LARGEST_FILE = 1_000_000;

/** Smaller shares of leftovers would only clutter the board. The chart has them all. */
const LEAST_SHOWN = 0.05;

const EXAMPLE = `name = "My level"
colors = 5
moves = 15
layout = """
. ? ? ? ? ? .
? ? ? ? ? ? ?
? ? ? ? ? ? ?
? ? ? ? ? ? ?
? ? ? ? ? ? ?
? ? 1 2 1 ? ?
. ? ? ? ? ? .
"""
jelly = """
. . . . . . .
. . . . . . .
. . . 1 . . .
. . 1 1 1 . .
. 1 1 2 1 1 .
. 1 1 1 1 1 .
. . . . . . .
"""

[goal]
jelly = true

[rules]
gravity = "slide"
`;

export function levelTab(engine: EngineWorker): Tab {
  const address = new Address("level", { text: EXAMPLE });
  const text = find<HTMLTextAreaElement>("level-text");
  const file = find<HTMLInputElement>("level-file");
  const example = menu("level-example", "level");
  const bot = menu("level-bot", "bot");
  bot.value = "greedy";
  remember(bot);
  const isPlaying = (): boolean => find<HTMLInputElement>("level-play").checked;
  const board = new CandyBoard(find("level-board"), {
    swapped: (swap) => game.play(swap),
    brush: () => (isPlaying() ? undefined : paint),
  });
  const game = new LevelGame(engine, board, isPlaying);
  const form = new LevelForm(edit);
  // A playtest has a worker of its own, so that the board never waits for it.
  const tester = new EngineWorker();
  /** There is none while the text is too faulty to draw. */
  let draft: Draft | undefined;
  /** The playtest of the level as it is now, once that has ended. */
  let report: Playtest | undefined;

  const tools = brushes().map((brush) => {
    const chosen = (): string => (find("level-brush").textContent = brush.name);
    return { brush, ...tool("level-tool", brush.name, brush.face, chosen) };
  });
  find("level-tools").append(...tools.map(({ label }) => label));
  tools[0]?.radio.click();

  const playtest = latest(async (isStale) => {
    // One seed for all, so that a change in the figures comes from the edit.
    const question = { level: { text: text.value }, bot: bot.value, seed: 1, timeLimit: 4 };
    const answer = await mainAnswer("level", text, tester.ask("playtest", question));
    if (isStale()) return;
    report = answer;
    find("level-rate").textContent = "";
    if (!answer) return;
    const spare = answer.moves_to_spare;
    const rate = `${percent(answer.win_rate)} win rate`;
    find("level-total").textContent = rate;
    find("level-rate").textContent = rate;
    find("level-note").textContent = [
      describe(answer),
      spare === null ? "" : `A win had ${plural(Number(spare.toFixed(1)), "move")} to spare.`,
      answer.suggested_stars ? `Suggested stars: ${answer.suggested_stars.join(" ")}.` : "",
    ].join(" ");
    showChart(find("level-chart"), answer);
    if (!isPlaying()) drawDraft();
  });

  function drawDraft(): void {
    if (!draft) return;
    board.show(spotsOf(draft.rows), draft.columns, "any tile");
    report?.leftovers.flat().forEach((share, index) => {
      const cell = board.view.cells[index];
      if (!cell || !share || share < LEAST_SHOWN) return;
      const badge = cell.appendChild(drawMark("leftover", percent(share)));
      badge.style.setProperty("--heat", String(share));
      cell.ariaLabel += `, left in ${percent(share)} of the losses`;
    });
  }

  function draw(): void {
    board.view.root.inert = !draft;
    find("level-design-tools").hidden = isPlaying();
    find("level-game").hidden = find("level-game-tools").hidden = !isPlaying();
    if (isPlaying()) void game.open(text.value);
    else drawDraft();
  }

  function refresh(): void {
    try {
      draft = new Draft(text.value);
      form.show(draft);
      const colors = colorCount(draft);
      for (const { brush, label } of tools) label.hidden = (brush.colors ?? 0) > colors;
    } catch {
      // The playtest says what is wrong, in the engine's words.
      draft = undefined;
      find<HTMLDetailsElement>("level-source").open = true;
    }
    find("level-form").inert = !draft;
    report = undefined;
    address.write();
    draw();
    playtest();
  }

  function edit(change: (draft: Draft) => void): void {
    if (!draft) return;
    change(draft);
    text.value = String(draft);
    refresh();
  }

  function paint(index: number, isFirst: boolean): void {
    const brush = tools.find(({ radio }) => radio.checked)?.brush;
    const [row, column] = board.view.cellAt(index);
    if (isFirst) address.checkpoint();
    edit(({ rows }) => {
      const squares = rows[row];
      if (squares && brush) squares[column] = brush.paint(squares[column] ?? plainSquare());
    });
  }

  function replace(level: string): void {
    address.checkpoint();
    text.value = level;
    refresh();
    reveal(board.view.root);
  }

  text.onfocus = () => address.checkpoint();
  find("level-form").addEventListener("focusin", () => address.checkpoint());
  text.oninput = bot.onchange = refresh;
  find("level-mode").onchange = draw;
  find("level-restart").onclick = () => game.start(text.value);
  find("level-save").onclick = () => download(`${draft?.get("name") ?? "level"}.toml`, text.value);
  example.onchange = async () => {
    const level = await sideAnswer(file, engine.ask("exampleLevel", example.value));
    example.value = "";
    if (level) replace(level);
  };
  onFile(file, async (chosen) => {
    if (chosen.size > LARGEST_FILE) showError(file, "That file is too large to be a level.");
    else replace(await textOf(chosen));
  });
  offerLink(address);
  return { address, refresh };
}
