/** How a game of the Play tab stands: its totals, what is left, and the words found. */

import type { Progress } from "tilewise";
import { find, make, plural } from "../shell/dom";

export interface FoundWord {
  word: string;
  points: number;
  /** False for a bonus word. */
  common: boolean;
}

export function showScorecard(progress: Progress, words: FoundWord[]): void {
  const { found, left, bonus_found, left_by_length } = progress;
  const points = words.reduce((sum, word) => sum + word.points, 0);
  find("play-total").textContent =
    left === 0 && found > 0
      ? `All ${plural(found, "word")} found!`
      : `${found} of ${plural(found + left, "word")}`;
  Object.assign(find("play-meter"), { max: Math.max(1, found + left), value: found });
  find("play-points").textContent =
    `${plural(points, "point")} · ${plural(bonus_found, "bonus word")}`;
  find("play-left").replaceChildren(
    ...left_by_length.map(({ length, count }) =>
      make("li", "", make("b", "", String(count)), ` of ${plural(length, "letter")}`),
    ),
  );
  find("play-found").replaceChildren(...words.toReversed().map(foundItem));
  find("play-left-heading").hidden = left === 0;
  find("play-found-heading").hidden = words.length === 0;
}

function foundItem({ word, points, common }: FoundWord): HTMLElement {
  const worth = make("small", "", ` ${common ? "" : "bonus "}+${points.toLocaleString("en")}`);
  return make("li", common ? "" : "bonus", word, worth);
}
