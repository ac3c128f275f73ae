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
