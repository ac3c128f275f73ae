/** The playtest of an example level, on the Candy tab. */

import { choices, find, plural, sentence } from "./dom";
import { Engine, anySeed } from "./engine";

const LEVELS = {
  meadow: "Meadow",
  orchard: "Orchard",
  pond: "Pond",
  quarry: "Quarry",
  fortress: "Fortress",
};

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function offerPlaytest(): void {
  const level = choices("candy-level", LEVELS);
  const bot = choices("candy-bot", { greedy: "Greedy", random: "Random", search: "Search" });
  const [text, chart, engine] = [
    find("candy-report"),
    find<HTMLImageElement>("candy-chart"),
    new Engine(),
  ];
  level.value = "pond";
  find("candy-trial").onsubmit = async (event) => {
    event.preventDefault();
    engine.stop();
    text.textContent = "Playing…";
    try {
      const tried = await engine.ask("playtest", {
        level: level.value,
        bot: bot.value,
        seed: anySeed(),
      });
      const { win_rate, games, move_limit, interval } = tried.report;
      const rate = `${percent(win_rate)} of ${plural(games, "game")} within ${plural(move_limit, "move")}`;
      text.textContent = `The bot won ${rate} (95% interval ${interval.map(percent).join(" to ")}).`;
      chart.src = `data:image/svg+xml,${encodeURIComponent(tried.chart)}`;
      chart.hidden = false;
    } catch (error) {
      text.textContent = sentence(error);
    }
  };
}
