/** The playtest of an example level, on the Candy tab. */

import { find, plural } from "./dom";
import { Engine } from "./engine";
import { menu } from "./menus";
import { sentence } from "./messages";

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function offerPlaytest(): void {
  const level = menu("candy-level", "level");
  const bot = menu("candy-bot", "bot");
  const text = find("candy-report");
  const chart = find<HTMLImageElement>("candy-chart");
  // A playtest has a worker of its own, so that the board never waits for it.
  const engine = new Engine();
  level.value = "pond";
  bot.value = "greedy";
  find("candy-trial").onsubmit = async (event) => {
    event.preventDefault();
    engine.stop();
    text.textContent = "Playing…";
    try {
      const { answer } = await engine.ask("playtest", { level: level.value, bot: bot.value });
      const { win_rate, games, move_limit, interval } = answer;
      const rate = `${percent(win_rate)} of ${plural(games, "game")} within ${plural(move_limit, "move")}`;
      text.textContent = `The bot won ${rate} (95% interval ${interval.map(percent).join(" to ")}).`;
      chart.src = `data:image/svg+xml,${encodeURIComponent(answer.chart)}`;
      chart.hidden = false;
    } catch (error) {
      text.textContent = sentence(error);
    }
  };
}
