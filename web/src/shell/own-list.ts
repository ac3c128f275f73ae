/** The user's own word list, which stays on the device. A link holds only its name. */

import { del, get, set } from "idb-keyval";
import { find } from "./dom";

export interface OwnList {
  name: string;
  bytes: Uint8Array;
}

const KEY = "tilewise:list";

let list: OwnList | undefined;
/** The name of the list that the last link was made with, until the user settles on one. */
let wanted: string | null = null;

export function ownList(): OwnList | undefined {
  return list;
}

/** The name for a link to hold. */
export function listName(): string | undefined {
  return wanted ?? list?.name;
}

export async function restoreList(): Promise<void> {
  try {
    list = await get<OwnList>(KEY);
  } catch {
    // A browser that keeps nothing has no list to restore.
  }
}

/** Takes a list or, with none, the English one. */
export async function chooseList(chosen: OwnList | undefined): Promise<void> {
  list = chosen;
  wantList(null);
  try {
    await (chosen ? set(KEY, chosen) : del(KEY));
  } catch {
    if (chosen) find("list-notice").append(" This browser cannot keep it for your next visit.");
  }
}

export function wantList(name: string | null): void {
  wanted = name;
  const inUse = list ? `your list “${list.name}”` : "the English list";
  const isMissing = wanted !== null && wanted !== list?.name;
  find("list-bar").hidden = !list && !isMissing;
  find("list-notice").textContent = isMissing
    ? `This link needs the word list “${wanted}”, but ${inUse} is in use. Choose that file on the Words tab.`
    : `The words are those of ${inUse}.`;
}
