/** How options go into the engine, and how its errors come out. */

/** A fault in the input. Its message names the cause. */
export class TilewiseError extends Error {
  override name = "TilewiseError";
}

/** The engine throws a string for a fault in the input. Anything else is passed on as it is. */
export function withErrors<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new TilewiseError(thrown) : thrown;
  }
}

/** The JSON of a request, in which the package's shorthands are spelled out. */
export function requestOf(options: object): string {
  const { wrap, common, block, ...request } = options as Record<string, unknown>;
  request.wrap = typeof wrap === "boolean" ? (wrap ? "both" : "none") : wrap;
  request[typeof common === "boolean" ? "everyday" : "common"] = common;
  request.block = block && [block];
  return JSON.stringify(request, (key, value: unknown) => {
    // JSON would write these as null, which the engine reads as an option that was left out.
    if (typeof value === "number" && !Number.isFinite(value)) {
      if (key === "timeLimit" && value > 0) return Number.MAX_VALUE;
      throw new TilewiseError(`${key}: ${value} is not a number that the engine takes`);
    }
    return value;
  });
}

/** WebAssembly has no random numbers of its own. */
export function seeded<T extends { seed?: number }>(options: T): T {
  return { ...options, seed: options.seed ?? Math.floor(Math.random() * 1e9) };
}
