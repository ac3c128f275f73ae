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

export function plural(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count == 1 ? "" : "s"}`;
}

const segmenter = new Intl.Segmenter();

export function graphemes(text: string): string[] {
  return Array.from(segmenter.segment(text.normalize()), ({ segment }) => segment);
}

/** Where an arrow key leads from `index`, in rows of `columns`; nowhere for any other key. */
export function arrowTarget(
  key: string,
  index: number,
  columns: number,
  cells: number,
): number | undefined {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  return step === undefined ? undefined : (index + step + cells) % cells;
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

export function isInView(element: HTMLElement): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && element.checkVisibility() && top >= 0 && bottom <= innerHeight;
}

/** Scrolls as little as will show the element. */
export function reveal(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest" });
}

/** A radio button that shows as its `face`. */
export function tool(group: string, name: string, face: Node | string, chosen: () => void): Tool {
  const radio = Object.assign(make("input", ""), { type: "radio", name: group, ariaLabel: name });
  radio.onchange = chosen;
  return { radio, label: Object.assign(make("label", "tool", radio, face), { title: name }) };
}

export interface Tool {
  radio: HTMLInputElement;
  label: HTMLElement;
}
