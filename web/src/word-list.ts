/** The words found, by length: one stop for the Tab key, walked with the arrows. */

import { make, plural } from "./dom";
import type { Solved, Word } from "./protocol";

/** The words that are drawn at once. The rest are out of sight, and follow a moment later. */
const AT_ONCE = 150;

export class WordList {
  #words: Word[] = [];
  #items: HTMLElement[] = [];
  #active = -1;
  #timer = 0;

  constructor(
    readonly root: HTMLElement,
    readonly onWord: (word: Word | undefined) => void,
  ) {
    root.onpointerover = root.onpointerdown = ({ target }) => {
      const index = this.#items.findIndex((item) => item === target);
      if (index >= 0) this.#reach(index);
    };
    root.onfocus = () => this.#reach(Math.max(0, this.#active));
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
      this.#reach(Math.max(0, Math.min(this.#items.length - 1, this.#active + step)));
      this.#items[this.#active]?.scrollIntoView({ block: "nearest" });
    };
  }

  show(groups: Solved["groups"]): void {
    clearTimeout(this.#timer);
    this.#reach(-1);
    [this.#words, this.#items] = [[], []];
    this.root.replaceChildren();
    this.root.hidden = groups.length === 0;
    const rest = [...groups];
    while (this.#words.length < AT_ONCE && rest.length > 0) rest.splice(0, 1).forEach(this.#add);
    this.#timer = setTimeout(() => rest.forEach(this.#add), 120);
  }

  readonly #add = ({ length, words }: Solved["groups"][number]): void => {
    const title = `${plural(length, "letter")} · ${plural(words.length, "word")}`;
    const heading = make("div", "heading", title);
    heading.ariaHidden = "true";
    const group = Object.assign(make("div", "group", heading), { role: "group", ariaLabel: title });
    for (const word of words) {
      const item = Object.assign(make("span", "", word[0]), { role: "option" });
      this.#words.push(word);
      this.#items.push(group.appendChild(item));
    }
    this.root.append(group);
  };

  #reach(index: number): void {
    for (const name of ["id", "aria-selected"]) this.#items[this.#active]?.removeAttribute(name);
    this.#active = index;
    const item = this.#items[index];
    if (item) Object.assign(item, { id: `word-${index}`, ariaSelected: "true" });
    this.root.setAttribute("aria-activedescendant", item?.id ?? "");
    this.onWord(this.#words[index]);
  }
}
