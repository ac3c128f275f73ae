/** Errors and notes. Each shows beside the field that it is about, and in view. */

import { Breakdown } from "../worker/engine";
import type { Noted } from "../worker/protocol";
import { find, isInView, make, reveal } from "./dom";

/**
 * The answer that a tab is there to show, or nothing if `work` failed. Then all that is marked as an
 * `answer` on the tab is dimmed, and the reason shows beside it.
 */
export async function mainAnswer<T>(
  tab: string,
  field: HTMLElement,
  work: Promise<Noted<T>>,
): Promise<T | undefined> {
  find(tab).ariaBusy = "true";
  try {
    const { answer, notes } = await work;
    // The errors of the tab's buttons were about its fields as they were.
    for (const error of find(tab).querySelectorAll(".error.of-button")) {
      showError(find(error.id.replace(/-error$/, "")), "");
    }
    showError(field, "");
    showNotes(field, notes);
    markStale(tab, "");
    return answer;
  } catch (error) {
    const isBreakdown = error instanceof Breakdown;
    showError(field, isBreakdown ? "" : sentence(error));
    showNotes(field, []);
    markStale(tab, sentence(error), isBreakdown);
    // Scrolling to the reason would pull the board from under a finger, so it comes to the user.
    const reason = find(`${tab}-reason`);
    reason.classList.toggle("floating", ![reason, find(`${field.id}-error`)].some(isInView));
    const focusTop = document.activeElement?.closest("label")?.getBoundingClientRect().top ?? 0;
    reason.classList.toggle("at-top", focusTop > innerHeight / 2);
    return undefined;
  } finally {
    find(tab).ariaBusy = "false";
  }
}

/** Says why a tab has no answer. An empty reason says that it has one. */
export function markStale(tab: string, reason: string, canRetry = false): void {
  for (const part of find(tab).querySelectorAll<HTMLElement>(".answer")) part.inert = reason !== "";
  const retry = canRetry ? [make("button", "retry", "Try again")] : [];
  find(`${tab}-reason`).replaceChildren(...(reason ? [reason, ...retry] : []));
  find(`${tab}-reason`).classList.remove("floating");
  if (reason) find(`${tab}-total`).textContent = "No answer";
}

/** The answer of a side job, or nothing if it failed. Its error or its notes show beside `field`. */
export async function sideAnswer<T>(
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
    reveal(find(`${field.id}-error`));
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
