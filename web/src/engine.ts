/** The page's side of a worker. */

import type { Answer, Call, Message, Method, Noted, Question, Reply } from "./protocol";

export class Engine {
  /** Is told each board that `improve` finds on its way. */
  onBoard: (board: string) => void = () => {};
  #worker: Worker | undefined;
  /** What to do with each reply that is due, in order. */
  #waiting: ((reply: Reply) => void)[] = [];
  #file: Uint8Array | undefined;

  ask<M extends Method>(method: M, question: Question<M>): Promise<Noted<Answer<M>>> {
    const worker = this.#worker ?? this.#start();
    worker.postMessage({ method, question } satisfies Call);
    return new Promise((resolve, reject) => {
      this.#waiting.push((reply) => {
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply as Noted<Answer<M>>);
      });
    });
  }

  /** Ends all work at once. Questions that are still open are never answered. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = [];
  }

  /** Starts afresh with a word list that another engine has already accepted. */
  restartWith(file: Uint8Array | undefined): void {
    this.stop();
    this.#file = file;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if (typeof data === "string") this.onBoard(data);
      else this.#waiting.shift()?.(data);
    };
    worker.onerror = () => {
      for (const answer of this.#waiting) answer({ error: "the engine could not be loaded" });
      this.stop();
    };
    this.#worker = worker;
    if (this.#file) void this.ask("load", this.#file);
    return worker;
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
