/** The messages between the page and a worker. */

import type { jobsOf } from "./jobs";

type Jobs = ReturnType<typeof jobsOf>;

export type Job = keyof Jobs;
export type Question<J extends Job> = Parameters<Jobs[J]>[0];
export type Answer<J extends Job> = Awaited<ReturnType<Jobs[J]>>;

export interface Call {
  job: Job;
  question: unknown;
  /** Given when the word list has changed. `null` is the English one. */
  list?: Uint8Array | null;
}

/** An answer, with the notes on how its input was read. */
export interface Noted<T> {
  answer: T;
  notes: string[];
}

/** `isBreakdown` is true if the fault was not in the input, but in a download or in the engine. */
export type Reply = Noted<unknown> | { error: string; isBreakdown: boolean };

/** What a worker posts. A bare string is a board that `improve` found on its way. */
export type Message = Reply | string;
