/** The words found, by length: one stop for the Tab key, walked with the arrows. */

import type { WordGroup, WordView } from "../pkg/engine.js";
import { make, plural } from "./dom";

/** The words that are drawn at once. The rest are out of sight, and follow a moment later. */
const AT_ONCE = 150;

export class WordList {
  #words: WordView[] = [];
  #items: HTMLElement[] = [];
  #active = -1;
  #timer = 0;

  constructor(
    readonly root: HTMLElement,
    readonly onWord: (word: WordView | undefined) => void,
  ) {
    root.onpointerover = root.onpointerdown = ({ target }) => {
      const index = this.#items.findIndex((item) => item === target);
      if (index >= 0) this.#activate(index);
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
      this.#activate(Math.max(0, Math.min(this.#items.length - 1, this.#active + step)));
      this.#items[this.#active]?.scrollIntoView({ block: "nearest" });
    };
  }

  show(groups: WordGroup[]): void {
    clearTimeout(this.#timer);
    this.#activate(-1);
    this.#words = [];
    this.#items = [];
    this.root.replaceChildren();
    this.root.hidden = groups.length === 0;
    const later: WordGroup[] = [];
    for (const group of groups) {
      if (this.#words.length < AT_ONCE) this.#add(group);
      else later.push(group);
    }
    this.#timer = setTimeout(() => later.forEach(this.#add), 120);
  }

  readonly #add = ({ length, words }: WordGroup): void => {
    const title = `${plural(length, "letter")} · ${plural(words.length, "word")}`;
    const heading = make("div", "heading", title);
    heading.ariaHidden = "true";
    const group = Object.assign(make("div", "group", heading), { role: "group", ariaLabel: title });
    for (const word of words) {
      const item = Object.assign(make("span", "", word.text), { role: "option" });
      this.#words.push(word);
      this.#items.push(group.appendChild(item));
    }
    this.root.append(group);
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
