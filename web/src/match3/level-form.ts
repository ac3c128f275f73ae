/** The controls for a level's settings and goals. Each has the key that it sets as its `data-key`. */

import { find, make } from "../shell/dom";
import type { Draft } from "./draft";
import { COLORS, drawPiece, pieceOfSign } from "./pieces";

type Control = HTMLInputElement | HTMLSelectElement;

const DEFAULT_COLORS = 6;

export function colorCount(draft: Draft): number {
  const weights = draft.get("weights");
  return Number(draft.get("colors") ?? (Array.isArray(weights) ? weights.length : DEFAULT_COLORS));
}

export class LevelForm {
  readonly #root = find("level-form");
  readonly #rows = find<HTMLInputElement>("level-rows");
  readonly #columns = find<HTMLInputElement>("level-columns");

  /** `edit` is given each change, to make to the draft. */
  constructor(edit: (change: (draft: Draft) => void) => void) {
    find("level-color-goals").append(...COLORS.map(colorGoal));
    for (const control of this.#controls()) {
      control.oninput = () => {
        // A box is empty for a moment while it is retyped.
        if (control.required && control.value === "") return;
        edit((draft) => draft.set(control.dataset.key ?? "", valueOf(control)));
      };
    }
    // A size is taken only once it is whole, or the 1 of a typed 12 would cut the board down.
    this.#rows.onchange = this.#columns.onchange = () => {
      if (!this.#rows.reportValidity() || !this.#columns.reportValidity()) return;
      edit((draft) => draft.resize(this.#rows.valueAsNumber, this.#columns.valueAsNumber));
    };
  }

  show(draft: Draft): void {
    this.#rows.value = String(draft.rows.length);
    this.#columns.value = String(draft.columns);
    for (const control of this.#controls()) {
      const value = draft.get(control.dataset.key ?? "");
      if (isCheckbox(control)) control.checked = value === true;
      else if (control instanceof HTMLSelectElement) control.value = String(value ?? "");
      else if (control !== document.activeElement) control.value = [value ?? ""].flat().join(" ");
    }
    [...find("level-color-goals").children].forEach((label, index) => {
      const isUsed = index < colorCount(draft) || draft.get(`goal.colors.${COLORS[index]}`);
      label.toggleAttribute("hidden", !isUsed);
    });
  }

  #controls(): NodeListOf<Control> {
    return this.#root.querySelectorAll("[data-key]");
  }
}

function isCheckbox(control: Control): control is HTMLInputElement & { type: "checkbox" } {
  return control.type === "checkbox";
}

/** An empty control leaves its key out. So does a goal of none. */
function valueOf(control: Control): unknown {
  if (isCheckbox(control)) return control.checked || undefined;
  if (control.value === "") return undefined;
  if (control.dataset.key === "stars") return scores(control.value);
  if (control.type !== "number") return control.value;
  const isNoGoal = control.dataset.key?.startsWith("goal.") && Number(control.value) === 0;
  return isNoGoal ? undefined : Number(control.value);
}

/** A comma parts two scores, unless that would make more than three: then it parts thousands. */
function scores(text: string): number[] {
  const numbers = (digits: string): number[] => digits.match(/\d+/g)?.map(Number) ?? [];
  return numbers(text).length <= 3 ? numbers(text) : numbers(text.replace(/,(?=\d{3})/g, ""));
}

function colorGoal(color: string): HTMLElement {
  const piece = pieceOfSign(color) ?? { name: color, className: "" };
  const input = Object.assign(make("input", ""), { type: "number", min: "0" });
  input.ariaLabel = `Clear so many of ${piece.name}`;
  input.dataset.key = `goal.colors.${color}`;
  return make("label", "", drawPiece(piece), input);
}
