/** Menus of the names that the engine knows. A new name needs no change here. */

import type { WordOptions } from "tilewise";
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

/** Adds to a select the square boards that have these sides. */
export function sizeMenu(id: string, sides: number[]): HTMLSelectElement {
  const select = find<HTMLSelectElement>(id);
  select.append(...sides.map((side) => new Option(`${side} × ${side}`, `${side}x${side}`)));
  return select;
}

/** A tab's menus for the rules of words. The Words tab links to Play, so the two must have the same. */
export class WordMenus {
  static readonly EXAMPLES = { rules: "boggle", moves: "king", wrap: "none" };
  readonly rules: HTMLSelectElement;
  readonly moves: HTMLSelectElement;
  readonly wrap: HTMLSelectElement;

  constructor(tab: string, changed: () => void) {
    this.rules = menu(`${tab}-rules`, "rules");
    this.moves = menu(`${tab}-moves`, "moves");
    this.wrap = menu(`${tab}-wrap`, "wrap");
    this.rules.onchange = this.moves.onchange = this.wrap.onchange = changed;
  }

  options(): WordOptions {
    return { rules: this.rules.value, moves: this.moves.value, wrap: this.wrap.value };
  }
}
