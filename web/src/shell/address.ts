/**
 * Keeps a tab's fields from being lost: in the address, so that a link shares them; in the history, so
 * that Back undoes a change; and on the device, for the tabs that the address is not about.
 */

import { find } from "./dom";
import { listName, wantList } from "./own-list";
import { keep, kept } from "./storage";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
type Values = Record<string, string>;

/** No puzzle that the page can draw needs more. */
const LONGEST = 30_000;

/** The hash as last read or written. If the real one differs, a `hashchange` is pending. */
let known = "";

/** A tab's fields, which have ids such as `words-grid`, and the example that each starts with. */
export class Address {
  #timer = 0;
  /** Whether the next change gets an entry of its own in the history. */
  #isStepDue = false;
  /** The fields as a link gave them. Until they are changed, they replace nothing on the device. */
  #linked = "";

  constructor(
    readonly tab: string,
    readonly examples: Values,
    readonly usesWordList = false,
  ) {}

  /** Fills the fields as they were left on this device. */
  restore(): void {
    this.#fill(kept<Values>(this.tab) ?? {});
  }

  /** Fills the fields from a link for this tab. One that names only the tab leaves them as they are. */
  read(link: URLSearchParams): void {
    clearTimeout(this.#timer);
    this.#isStepDue = false;
    if (link.size <= 1) return;
    this.#fill(Object.fromEntries(link));
    this.#linked = JSON.stringify(this.#values());
    if (this.usesWordList) wantList(link.get("list"));
  }

  /** Call this before a change that Back and Ctrl+Z should undo. */
  checkpoint(): void {
    this.#writeHash();
    this.#isStepDue = true;
  }

  write(): void {
    const values = this.#values();
    if (JSON.stringify(values) !== this.#linked) {
      keep(this.tab, values);
      this.#linked = "";
    }
    clearTimeout(this.#timer);
    // Browsers limit how often the address may change, so typing waits for a pause.
    if (this.#isStepDue) this.#writeHash();
    else this.#timer = setTimeout(() => this.#writeHash(), 150);
  }

  /** A link to the fields as they are now, unless they are too long for one. */
  link(): string | undefined {
    const link = new URLSearchParams({ tab: this.tab, ...this.#values() });
    const list = this.usesWordList && listName();
    if (list) link.set("list", list);
    const hash = `#${link}`.replaceAll("%2F", "/");
    return hash.length <= LONGEST ? hash : undefined;
  }

  #writeHash(): void {
    if (location.hash !== known || find(this.tab).hidden) return;
    const link = this.link();
    if (!link) showLinkError("This is too long for a link, so the address does not hold it.");
    else if (known === `#tab=${this.tab}`) showLinkError("");
    const hash = link ?? `#tab=${this.tab}`;
    if (hash === known) return;
    if (this.#isStepDue) history.pushState({ stepOf: this.tab }, "", hash);
    else history.replaceState(history.state, "", hash);
    this.#isStepDue = false;
    known = location.hash;
  }

  #field(key: string): Field {
    return find<Field>(`${this.tab}-${key}`);
  }

  #values(): Values {
    const keys = Object.keys(this.examples);
    return Object.fromEntries(keys.map((key) => [key, this.#field(key).value]));
  }

  #fill(values: Values): void {
    for (const [key, example] of Object.entries(this.examples)) {
      fill(this.#field(key), values[key], example);
    }
  }
}

function fill(field: Field, value: string | undefined, example: string): void {
  field.value = value ?? example;
  if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = example;
}

/** Keeps a field on the device that is no part of any link. */
export function remember(field: Field): void {
  fill(field, kept<string>(field.id), field.value);
  field.addEventListener("input", () => keep(field.id, field.value));
}

/** Takes back the last step, if it was made on this tab. */
export function undo(tab: string): void {
  if (history.state?.stepOf === tab) history.back();
}

export function showLinkError(message: string): void {
  find("link-error").textContent = message;
}

export function readLink(): URLSearchParams {
  known = location.hash;
  const isHuge = known.length > LONGEST;
  showLinkError(isHuge ? "That link is too large for this page, so it was not opened." : "");
  return new URLSearchParams(isHuge ? "" : known.slice(1));
}

/** What `main.ts` needs of a tab. */
export interface Tab {
  address: Address;
  /** Shows the answer for the fields as they are. */
  refresh: () => void;
}
