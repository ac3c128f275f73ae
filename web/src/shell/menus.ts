/** Menus of the names that the engine knows. A new name needs no change here. */

import choices from "../../pkg/choices.json";
import { find } from "./dom";

/** Where the engine's name would be unclear in a menu. */
const LABELS: Partial<Record<keyof typeof choices, Record<string, string>>> = {
  moves: { king: "King (8)", rook: "Rook (4)", hex: "Hexagons", line: "Straight" },
  wrap: { both: "Torus", rows: "Top to bottom", columns: "Left to right" },
  rules: { plain: "1 point a word" },
};

/** "big-boggle" becomes "Big Boggle". */
function titleCase(name: string): string {
  return name.replaceAll("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

/** Fills a select with the names that an option takes. */
export function menu(id: string, option: keyof typeof choices): HTMLSelectElement {
  const select = find<HTMLSelectElement>(id);
  for (const name of choices[option]) {
    select.append(new Option(LABELS[option]?.[name] ?? titleCase(name), name));
  }
  return select;
}
