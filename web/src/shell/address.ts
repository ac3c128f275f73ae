/**
 * Keeps a tab's fields from being lost, in four places.
 *
 * - The address holds those of the open tab, so that a link shares them.
 * - The device holds those of every tab. Someone else's link replaces them only once it is edited.
 * - Each checkpoint starts an entry in the browser's history, for Back.
 * - Each checkpoint also goes on the tab's own stack, for Undo, since the history mixes all the tabs.
 */

import { find } from "./dom";
import { listName, wantList } from "./own-list";
import { keep, kept } from "./storage";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
type Values = Record<string, string>;

/** No puzzle that the page can draw needs more. */
const LONGEST = 30_000;

/** So many of a tab's latest steps can still be undone after a reload. */
const KEPT_STEPS = 20;

/** The hash as last read or written. If the real one differs, a `hashchange` is pending. */
let known = "";

/** A tab's fields, which have ids such as `words-grid`, and the example that each starts with. */
export class Address {
  #timer = 0;
  /** Whether the next change gets an entry of its own in the history. */
  #isStepDue = false;
  /** The fields as someone else's link gave them, for as long as they are unchanged. */
  #borrowed: Values | undefined;
  readonly #undoStack: Values[] = [];

  constructor(
    readonly tab: string,
    readonly examples: Values,
    readonly usesWordList = false,
  ) {}

  /** Fills the fields as they were left on this device. */
  restore(): void {
    this.#fill(kept<Values>(this.tab) ?? {});
    const displaced = kept<Values>(`${this.tab}:displaced`);
    if (displaced) this.#undoStack.push(displaced);
    this.#undoStack.push(...(kept<Values[]>(`${this.tab}:undo`, "sessionStorage") ?? []));
  }

  /** Fills the fields from a link for this tab. One that names only the tab leaves them as they are. */
  read(link: URLSearchParams): void {
    clearTimeout(this.#timer);
    this.#isStepDue = false;
    if (link.size <= 1) return;
    this.#addUndoStep();
    this.#fill(Object.fromEntries(link));
    this.#borrowed = history.state?.isOwn ? undefined : this.#values();
    if (this.usesWordList) wantList(link.get("list"));
  }

  /** Call this before a change that Back and Undo should take back. */
  checkpoint(): void {
    this.#writeHash();
    this.#isStepDue = true;
    this.#addUndoStep();
  }

  /** Fills the fields as they were at the last checkpoint that differs. */
  undo(): void {
    let earlier = this.#undoStack.pop();
    while (earlier && areSame(earlier, this.#values())) earlier = this.#undoStack.pop();
    if (earlier) this.#fill(earlier);
    this.#keepUndoSteps();
  }

  /** Makes a link's fields the user's own. What they displace can be undone to, even on a later visit. */
  adopt(): void {
    if (this.#borrowed) keep(`${this.tab}:displaced`, kept(this.tab) ?? null);
    this.#borrowed = undefined;
    keep(this.tab, this.#values());
  }

  write(): void {
    if (!this.#borrowed || !areSame(this.#borrowed, this.#values())) this.adopt();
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

  #addUndoStep(): void {
    const last = this.#undoStack.at(-1);
    if (!last || !areSame(last, this.#values())) this.#undoStack.push(this.#values());
    this.#keepUndoSteps();
  }

  #keepUndoSteps(): void {
    keep(`${this.tab}:undo`, this.#undoStack.slice(-KEPT_STEPS), "sessionStorage");
  }

  #writeHash(): void {
    if (location.hash !== known || find(this.tab).hidden) return;
    const link = this.link();
    if (!link) showLinkError("This is too long for a link, so the address does not hold it.");
    else if (known === `#tab=${this.tab}`) showLinkError("");
    const hash = link ?? `#tab=${this.tab}`;
    const state = { isOwn: !this.#borrowed };
    if (this.#isStepDue && hash !== known) {
      history.pushState(state, "", hash);
      this.#isStepDue = false;
    } else if (hash !== known || state.isOwn !== history.state?.isOwn) {
      history.replaceState(state, "", hash);
    }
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

function areSame(first: Values, second: Values): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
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
