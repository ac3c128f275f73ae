/** What goes in and out of the page: links and files. */

import type { Address } from "./address";
import { find, make } from "./dom";

/** Makes the button `#<tab>-share` copy the tab's link. */
export function offerLink(address: Address): void {
  const button = find(`${address.tab}-share`);
  const label = button.textContent;
  button.onclick = async () => {
    const link = address.link();
    try {
      if (link) await navigator.clipboard.writeText(new URL(link, location.href).href);
      button.textContent = link ? "Copied" : "Too long for a link";
    } catch {
      button.textContent = "Copy the address bar";
    }
    setTimeout(() => (button.textContent = label), 2500);
  };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tells of each file that is chosen, even if it is the same one again. */
export function onFile(input: HTMLInputElement, take: (file: File) => Promise<void>): void {
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await take(file);
    input.value = "";
  };
}

/** Unlike `File.text`, a `FileReader` follows a byte-order mark. */
export function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
