/** A word search on screen. A player drags along a word, or chooses its two ends. */

import type { WordSearch } from "tilewise";
import { listen } from "../board/gestures";
import { BoardView, type Line, placeName } from "../board/view";
import { find, make, plural } from "../shell/dom";
import { keep, kept } from "../shell/storage";

/** The colours that the style sheet has for found words. */
const HUES = 6;

export class SearchSolver {
  readonly view = new BoardView(find("search-board"), "button");
  readonly #key = find<HTMLInputElement>("search-key");
  readonly #said = find("search-said");
  #puzzle: WordSearch | undefined;
  #found: string[] = [];
  /** The end that was chosen first. */
  #anchor: number | undefined;

  constructor() {
    const ends = (cells: number[]): [number, number] => [cells[0] ?? 0, cells.at(-1) ?? 0];
    listen(this.view, {
      tap: (index) => {
        if (this.#anchor !== undefined) return this.#guess(this.#anchor, index);
        this.#anchor = index;
        this.#said.textContent = "Now choose the word's other end.";
        this.#draw([index, index]);
      },
      drag: (cells) => this.#draw(ends(cells)),
      drop: (cells) => this.#guess(...ends(cells)),
    });
    this.#key.onchange = () => this.#draw();
  }

  show(puzzle: WordSearch): void {
    const letters = puzzle.letters.flat();
    if (puzzle.board !== this.#puzzle?.board) {
      this.#found = kept<string[]>(`searched:${puzzle.board}`) ?? [];
      this.#anchor = undefined;
      this.#said.textContent = "";
    }
    this.#puzzle = puzzle;
    this.view.shape(puzzle.letters.length, puzzle.letters[0]?.length ?? 1);
    this.view.cells.forEach((cell, index) => {
      cell.textContent = letters[index] ?? "";
      cell.ariaLabel = `${letters[index] ?? "hole"}, ${placeName(this.view.cellAt(index))}`;
    });
    this.#draw();
  }

  #lineOf({ path }: WordSearch["words"][number], number: number): Line {
    const cells = path.map(this.view.indexOf);
    return { from: cells[0] ?? 0, to: cells.at(-1) ?? 0, className: `hue-${number % HUES}` };
  }

  #guess(first: number, last: number): void {
    const word = this.#puzzle?.words.find((word, number) => {
      const { from, to } = this.#lineOf(word, number);
      return (from === first && to === last) || (from === last && to === first);
    });
    if (word && !this.#found.includes(word.word)) {
      this.#found.push(word.word);
      keep(`searched:${this.#puzzle?.board}`, this.#found);
    }
    const miss = first === last ? "" : "That is none of the words.";
    this.#said.textContent = word ? `Found: ${word.word}` : miss;
    this.#anchor = undefined;
    this.#draw();
  }

  #draw(guess?: [from: number, to: number]): void {
    const words = this.#puzzle?.words ?? [];
    const isFound = ({ word }: { word: string }): boolean => this.#found.includes(word);
    const lines = words.flatMap((word, number) =>
      this.#key.checked || isFound(word) ? [this.#lineOf(word, number)] : [],
    );
    if (guess) lines.push({ from: guess[0], to: guess[1], className: "" });
    this.view.drawLines(lines);

    const found = words.filter(isFound).length;
    const all = plural(words.length, "word");
    find("search-total").textContent =
      found === words.length ? `All ${all} found!` : `${found} of ${all}`;
    const items = words.map((word) =>
      make("li", "", make(isFound(word) ? "s" : "bdi", "", word.word)),
    );
    find("search-bank").replaceChildren(...items);
  }
}
