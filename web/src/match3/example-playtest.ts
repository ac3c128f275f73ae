/** The playtest of an example level, on the Candy tab. */

import type { Playtest } from "tilewise";
import { remember } from "../shell/address";
import { find, percent, plural } from "../shell/dom";
import { menu } from "../shell/menus";
import { sentence } from "../shell/messages";
import { EngineWorker } from "../worker/engine";

export function describe({ win_rate, games, move_limit, interval }: Playtest): string {
  const within = `${plural(games, "game")} within ${plural(move_limit, "move")}`;
  const range = interval.map((share) => percent(share, 1)).join(" to ");
  return `The bot won ${percent(win_rate, 1)} of ${within} (95% interval ${range}).`;
}

export function showChart(chart: HTMLImageElement, { svg }: Playtest): void {
  chart.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  chart.hidden = false;
}

export function offerPlaytest(): void {
  const level = menu("candy-level", "level");
  const bot = menu("candy-bot", "bot");
  const text = find("candy-report");
  const chart = find<HTMLImageElement>("candy-chart");
  // A playtest has a worker of its own, so that the board never waits for it.
  const engine = new EngineWorker();
  level.value = "pond";
  bot.value = "greedy";
  [level, bot].forEach(remember);

  function clear(): void {
    engine.stop();
    text.textContent = "";
    chart.hidden = true;
  }

  level.onchange = bot.onchange = clear;
  find("candy-trial").onsubmit = async (event) => {
    event.preventDefault();
    clear();
    text.textContent = "Playing…";
    try {
      const question = { level: level.value, bot: bot.value, timeLimit: 20 };
      const { answer } = await engine.ask("playtest", question);
      text.textContent = describe(answer);
      showChart(chart, answer);
    } catch (error) {
      text.textContent = sentence(error);
    }
  };
}
