/**
 * A level file as the designer edits it. It checks nothing, since a level is often faulty between two
 * strokes; the engine says what is wrong with it. Keys that the page has no control for are kept.
 */

import { parse, stringify } from "smol-toml";
import type { Square } from "tilewise";

type Table = Record<string, unknown>;

const LONGEST_SIDE = 32;

/** The cells of a drawing, row by row. */
function rowsOf(drawing: string): string[][] {
  const rows = drawing.toLowerCase().split(/[\n/]/);
  return rows
    .map((row) => [...(row.match(/[a-l][-|+]|\S/g) ?? [])])
    .filter((row) => row.length > 0);
}

export function plainSquare(): Square {
  return { sign: "?", jelly: 0, lock: 0 };
}

export class Draft {
  /** A hole is `null`. */
  rows: (Square | null)[][];
  readonly #settings: Table;
  /** The comments at the top of the file. Those further down do not outlast an edit. */
  readonly #heading: string;

  /** Throws if the text is no TOML, or has no board to draw. */
  constructor(text: string) {
    const { size, layout, jelly, locks, ...settings } = parse(text.replace(/^\uFEFF/, ""));
    this.#settings = settings;
    this.#heading = /^(\s*#.*\n)*/.exec(text)?.[0] ?? "";
    const [height = 0, width = height] = (String(size).match(/\d+/g) ?? []).map(Number);
    const fits = Math.max(height, width) <= LONGEST_SIDE;
    const signs = rowsOf(String(layout ?? (fits ? `${"?".repeat(width)}/`.repeat(height) : "")));
    const columns = signs[0]?.length ?? 0;
    const isEven = signs.every((row) => row.length === columns);
    if (!isEven || columns === 0 || Math.max(signs.length, columns) > LONGEST_SIDE) {
      throw new Error("the level has no board to draw");
    }

    const jellyRows = rowsOf(String(jelly ?? ""));
    const lockRows = rowsOf(String(locks ?? ""));
    this.rows = signs.map((row, y) =>
      row.map((sign, x) => {
        if (sign === "." || sign === "#") return null;
        const everywhere = sign === "x" ? 0 : Number(jelly);
        const layers = typeof jelly === "number" ? everywhere : Number(jellyRows[y]?.[x]) || 0;
        return { sign, jelly: layers, lock: Number(lockRows[y]?.[x]) || 0 };
      }),
    );
  }

  get columns(): number {
    return this.rows[0]?.length ?? 0;
  }

  resize(height: number, width: number): void {
    const squareAt = (y: number, x: number): Square | null => {
      const square = this.rows[y]?.[x];
      return square === undefined ? plainSquare() : square;
    };
    this.rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => squareAt(y, x)),
    );
  }

  /** The value of a key such as `goal.colors.a`. */
  get(key: string): unknown {
    return key
      .split(".")
      .reduce<unknown>((table, name) => (table as Table)?.[name], this.#settings);
  }

  /** With `undefined`, the key is left out. */
  set(key: string, value: unknown): void {
    const [first = "", ...rest] = key.split(".");
    this.#settings[first] = withKey(this.#settings[first], rest, value);
  }

  toString(): string {
    const drawing = (key: string, sign: (square: Square) => string | number): string => {
      const rows = this.rows.map((row) => row.map((square) => (square && sign(square)) || "."));
      const isBlank = key !== "layout" && rows.flat().every((text) => text === ".");
      return isBlank ? "" : `${key} = """\n${rows.map((row) => row.join(" ")).join("\n")}\n"""\n`;
    };
    const drawings =
      drawing("layout", ({ sign }) => sign) +
      drawing("jelly", ({ jelly }) => jelly) +
      drawing("locks", ({ lock }) => lock);
    // With no goal at all, an empty table gets the clearer message from the engine.
    const text = stringify({ format: 1, ...this.#settings, goal: this.#settings.goal ?? {} });
    const tablesStart = text.search(/^\[/m);
    const keys = text.slice(0, tablesStart).trimEnd();
    return `${this.#heading}${keys}\n${drawings}\n${text.slice(tablesStart)}`;
  }
}

/** `table` with the value at `path` replaced. A table that is left empty goes too. */
function withKey(table: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return value;
  const old = typeof table === "object" ? (table as Table) : {};
  const entries = Object.entries({ ...old, [name]: withKey(old[name], rest, value) });
  const filled = entries.filter(([, entry]) => entry !== undefined);
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}
