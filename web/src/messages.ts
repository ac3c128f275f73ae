/** Errors and notes, shown beside the field that they are about. */

import { find, make } from "./dom";
import type { Noted } from "./protocol";

/** The answer of `work`, or nothing if it failed. Its error or its notes show beside `field`. */
export async function reported<T>(
  field: HTMLElement,
  work: Promise<Noted<T>>,
): Promise<T | undefined> {
  try {
    const { answer, notes } = await work;
    showError(field, "");
    showNotes(field, notes);
    return answer;
  } catch (error) {
    showError(field, sentence(error));
    showNotes(field, []);
    return undefined;
  }
}

/** A field's error is in `#<id>-error`. An empty message clears it. */
export function showError(field: HTMLElement, message: string): void {
  const error = find(`${field.id}-error`);
  if (error.textContent === message) return;
  error.textContent = message;
  field.setAttribute("aria-describedby", error.id);
  if (!(field instanceof HTMLButtonElement)) field.ariaInvalid = String(message !== "");
}

/** A field's notes are in `#<id>-notes`, which is made when it is first needed. */
function showNotes(field: HTMLElement, notes: string[]): void {
  const id = `${field.id}-notes`;
  let paragraph = document.getElementById(id);
  if (!paragraph) {
    paragraph = Object.assign(make("p", "notes wide"), { id, role: "status" });
    find(`${field.id}-error`).after(paragraph);
  }
  const text = notes.map(sentence).join(" ");
  if (paragraph.textContent !== text) paragraph.textContent = text;
}

/** An error or a note of the engine's, with a capital and a full stop. */
export function sentence(message: unknown): string {
  const text = message instanceof Error ? message.message : String(message);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
