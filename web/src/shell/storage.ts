/** What the page keeps on the device. A browser may forbid that, or be full, and the page still works. */

export function keep(key: string, value: unknown): void {
  try {
    localStorage.setItem(`tilewise:${key}`, JSON.stringify(value));
  } catch {
    // The value lasts as long as the page is open.
  }
}

export function kept<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`tilewise:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
