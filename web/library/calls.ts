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
  checkShapes(request);
  request.wrap = typeof wrap === "boolean" ? (wrap ? "both" : "none") : wrap;
  // A request has no built-in lists, so the engine is asked for its own by another key.
  request[typeof common === "boolean" ? "everyday" : "common"] = common;
  // A request takes several block lists.
  request.block = block && [block];
  return JSON.stringify(request, (key, value: unknown) => {
    // JSON would write these as null, which the engine reads as an option that was left out.
    if (typeof value === "number" && !Number.isFinite(value)) {
      if (key === "timeLimit" && value > 0) return Number.MAX_VALUE;
      throw new TilewiseError(`${key}: ${value} is not a number that the engine takes`);
    }
    if (typeof value === "bigint") throw new TilewiseError(`${key}: give a number, not a bigint`);
    return value instanceof Set ? [...value] : value;
  });
}

/** Names the right form for the usual slips, which the engine would word in Rust's terms. */
function checkShapes(request: Record<string, unknown>): void {
  // Spreading a string or an array gives keys that are numbers.
  if ("0" in request) throw new TilewiseError('options are an object, such as { rules: "ruzzle" }');
  for (const [key, value] of Object.entries(request)) {
    if (["words", "score", "longest"].includes(key) && value && !Array.isArray(value)) {
      throw new TilewiseError(`${key} is the least and the most, such as [40, 60] or [9, null]`);
    }
    if (["level", "rules", "dice"].includes(key) && value instanceof Object && !("text" in value)) {
      throw new TilewiseError(`${key} is a name, or a file's text as { text }`);
    }
  }
}

/** WebAssembly has no random numbers of its own. */
export function seeded<T extends { seed?: number }>(options: T): T {
  return { ...options, seed: options.seed ?? Math.floor(Math.random() * 1e9) };
}
