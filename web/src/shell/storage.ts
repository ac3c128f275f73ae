/** What the page keeps on the device. A browser may forbid that, or be full, and the page still works. */

/** `sessionStorage` lasts only as long as the browser's tab, and has room of its own. */
type Store = "localStorage" | "sessionStorage";

export function keep(key: string, value: unknown, store: Store = "localStorage"): void {
  try {
    window[store].setItem(`tilewise:${key}`, JSON.stringify(value));
  } catch {
    // The value lasts as long as the page is open.
  }
}

export function kept<T>(key: string, store: Store = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[store].getItem(`tilewise:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
