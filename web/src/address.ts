/** Keeps fields in the address, so that a link shares a puzzle. */

import { find } from "./dom";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** No grid that the page can draw needs more. */
const LONGEST = 8000;

/** The hash as last read or written. If the real one differs, a `hashchange` is pending. */
let known = "";

/** A tab's fields, which have ids such as `words-grid`, and the example that each starts with. */
export class Address {
  constructor(
    readonly tab: string,
    readonly examples: Record<string, string>,
  ) {}

  /** Fills the fields from the link, if it is for this tab, and otherwise with the examples. */
  read(link: URLSearchParams): void {
    for (const [key, example] of Object.entries(this.examples)) {
      const field = find<Field>(`${this.tab}-${key}`);
      field.value = (link.get("tab") === this.tab ? link.get(key) : null) ?? example;
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = example;
    }
  }

  #timer = 0;

  /** Browsers limit how often the address may change, so this waits for a pause. */
  write(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (location.hash !== known) return;
      const link = new URLSearchParams({ tab: this.tab });
      for (const key in this.examples) link.set(key, find<Field>(`${this.tab}-${key}`).value);
      const hash = `#${link}`.replaceAll("%2F", "/");
      if (!find(this.tab).hidden && hash.length <= LONGEST) history.replaceState(null, "", hash);
      known = location.hash;
    }, 150);
  }
}

export function readLink(): URLSearchParams {
  known = location.hash;
  const isHuge = known.length > LONGEST;
  find("link-error").textContent = isHuge
    ? "That link's grid is too large for this page, so here is an example."
    : "";
  return new URLSearchParams(isHuge ? "" : known.slice(1));
}

/** What `main.ts` needs of a tab. */
export interface Tab {
  address: Address;
  refresh: () => void;
}
