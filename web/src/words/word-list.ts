/** The words found, the best first: one stop for the Tab key, walked with the arrows. */

import type { Word } from "tilewise";
import { make, plural } from "../shell/dom";

/** The words that are drawn at once. The rest are out of sight, and follow a moment later. */
const AT_ONCE = 150;

export class WordList {
  #words: Word[] = [];
  #items: HTMLElement[] = [];
  #active = -1;
  /** A word that was clicked stays, while the mouse crosses the others. */
  #isPinned = false;
  #timer = 0;

  constructor(
    readonly root: HTMLElement,
    readonly onWord: (word: Word | undefined) => void,
  ) {
    const indexOf = ({ target }: Event): number => this.#items.findIndex((item) => item === target);
    root.onpointerover = (event) => {
      if (indexOf(event) >= 0 && !this.#isPinned) this.#activate(indexOf(event));
    };
    root.onclick = (event) => {
      if (indexOf(event) < 0) return;
      this.#isPinned = !this.#isPinned || indexOf(event) !== this.#active;
      this.#activate(indexOf(event));
    };
    root.onfocus = () => this.#activate(Math.max(0, this.#active));
    root.onkeydown = (event) => {
      const steps: Record<string, number> = {
        ArrowLeft: -1,
        ArrowUp: -1,
        ArrowRight: 1,
        ArrowDown: 1,
        PageUp: -20,
        PageDown: 20,
        Home: -Infinity,
        End: Infinity,
      };
      const step = steps[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.#isPinned = true;
      this.#activate(Math.max(0, Math.min(this.#items.length - 1, this.#active + step)));
      this.#items[this.#active]?.scrollIntoView({ block: "nearest" });
    };
  }

  /** `words` are in the order of their points. */
  show(words: Word[]): void {
    clearTimeout(this.#timer);
    this.#activate(-1);
    this.#isPinned = false;
    this.#words = [];
    this.#items = [];
    this.root.replaceChildren();
    this.root.hidden = words.length === 0;
    const later: Word[][] = [];
    for (const group of Map.groupBy(words, ({ points }) => points).values()) {
      if (this.#words.length < AT_ONCE) this.#add(group);
      else later.push(group);
    }
    this.#timer = setTimeout(() => later.forEach(this.#add), 120);
  }

  readonly #add = (words: Word[]): void => {
    const title = plural(words[0]?.points ?? 0, "point");
    const heading = make("div", "heading", title);
    heading.ariaHidden = "true";
    const list = make("div", "");
    for (const word of words) {
      const item = Object.assign(make("span", "", word.word), { role: "option" });
      this.#words.push(word);
      this.#items.push(list.appendChild(item));
    }
    const group = make("div", "group", heading, list);
    this.root.append(Object.assign(group, { role: "group", ariaLabel: title }));
  };

  #activate(index: number): void {
    for (const name of ["id", "aria-selected"]) this.#items[this.#active]?.removeAttribute(name);
    this.#active = index;
    const item = this.#items[index];
    if (item) Object.assign(item, { id: `word-${index}`, ariaSelected: "true" });
    this.root.setAttribute("aria-activedescendant", item?.id ?? "");
    this.onWord(this.#words[index]);
  }
}
