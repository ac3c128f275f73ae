/** The messages between the page and a worker. Their types come from the Rust in `engine/src`. */

import type { Engine } from "../pkg/engine.js";

/** The methods of the engine that the page may call. */
export type Method = Exclude<keyof Engine, "free" | "takeNotes" | symbol>;
export type Question<M extends Method> = Parameters<Engine[M]>[0];
export type Answer<M extends Method> = ReturnType<Engine[M]>;

export interface Call {
  method: Method;
  question: unknown;
}

/** An answer, with the notes on how its input was read. */
export interface Noted<T> {
  answer: T;
  notes: string[];
}

export type Reply = Noted<unknown> | { error: string };

/** What a worker posts. A bare string is a board that `improve` found on its way. */
export type Message = Reply | string;
