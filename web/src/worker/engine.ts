/** The page's side of a worker. */

import { ownList } from "../shell/own-list";
import type { Answer, Call, Job, Message, Noted, Question, Reply } from "./protocol";

/** A failure that is no fault of the input, so that the same question may succeed later. */
export class Breakdown extends Error {}

export class EngineWorker {
  /** Is told each board that `improve` finds on its way. */
  onBoard: (board: string) => void = () => {};
  #worker: Worker | undefined;
  /** What to do with each reply that is due, in order. */
  #waiting: ((reply: Reply) => void)[] = [];
  /** The word list that the worker has. */
  #list: Uint8Array | undefined;

  ask<J extends Job>(job: J, question: Question<J>): Promise<Noted<Answer<J>>> {
    const worker = this.#worker ?? this.#start();
    const call: Call = { job, question };
    if (this.#list !== ownList()?.bytes) call.list = ownList()?.bytes ?? null;
    this.#list = ownList()?.bytes;
    worker.postMessage(call);
    return new Promise((resolve, reject) => {
      this.#waiting.push((reply) => {
        if ("error" in reply) reject(new (reply.isBreakdown ? Breakdown : Error)(reply.error));
        else resolve(reply as Noted<Answer<J>>);
      });
    });
  }

  /** Ends all work at once. Questions that are still open are never answered. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = [];
    this.#list = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if (typeof data === "string") this.onBoard(data);
      else if ("error" in data && data.isBreakdown) this.#breakDown(data.error);
      else this.#waiting.shift()?.(data);
    };
    worker.onerror = () => this.#breakDown("the engine could not be downloaded");
    this.#worker = worker;
    return worker;
  }

  /** A trap may leave the engine's memory in any state, so the next question gets a new worker. */
  #breakDown(error: string): void {
    for (const answer of this.#waiting) answer({ error, isBreakdown: true });
    this.stop();
  }
}

/**
 * Runs `work` once at a time: calls that come meanwhile make it run once more, so typing never
 * queues up. `isStale` tells it that such a call has come.
 */
export function latest(work: (isStale: () => boolean) => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    while (wanted && !running) {
      running = true;
      wanted = false;
      await work(() => wanted).finally(() => (running = false));
    }
  };
}
