/** Small helpers. Text only ever enters the page as text nodes. */

export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Fills a select with options, given as their values and labels. */
export function choices(id: string, labels: Record<string, string>): HTMLSelectElement {
  const select = find<HTMLSelectElement>(id);
  select.append(...Object.entries(labels).map(([value, label]) => new Option(label, value)));
  return select;
}

export const MOVES = {
  king: "King (8)",
  rook: "Rook (4)",
  knight: "Knight",
  hex: "Hexagons",
  line: "Straight",
};
export const WRAPS = {
  none: "None",
  both: "Torus",
  rows: "Top to bottom",
  columns: "Left to right",
};

/** Does `work`, and shows beside `field` why it failed. Its message is in `#<id>-error`. */
export async function checked<T>(field: HTMLElement, work: Promise<T>): Promise<T | undefined> {
  try {
    const result = await work;
    blame(field, "");
    return result;
  } catch (error) {
    blame(field, sentence(error));
    return undefined;
  }
}

export function blame(field: HTMLElement, message: string): void {
  const note = find(`${field.id}-error`);
  if (note.textContent === message) return;
  note.textContent = message;
  field.setAttribute("aria-describedby", note.id);
  if (!(field instanceof HTMLButtonElement)) field.ariaInvalid = String(message !== "");
}

/** The engine's message, without its advice on flags that only the command has. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const plain = text.replace(/(, or give|;) [^;]*?--(size|wrap|encoding)\b.*$/, "");
  return `${plain.charAt(0).toUpperCase()}${plain.slice(1)}.`;
}

export function plural(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count == 1 ? "" : "s"}`;
}

const segmenter = new Intl.Segmenter();

export function graphemes(text: string): string[] {
  return Array.from(segmenter.segment(text.normalize()), ({ segment }) => segment);
}

/** Where an arrow key leads from `index`, in rows of `columns`; nowhere for any other key. */
export function arrowed(
  key: string,
  index: number,
  columns: number,
  cells: number,
): number | undefined {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  return step === undefined ? undefined : (index + step + cells) % cells;
}
