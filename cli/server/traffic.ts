import type http from "node:http";

/** So that a steady stream of requests slows other work, and does not stop it. */
const LONGEST_WAIT_MS = 500;

export interface Traffic {
  note(request: http.IncomingMessage, response: http.ServerResponse): void;
  /** Resolves once no page or file is being sent. */
  awaitLull(): Promise<void>;
}

/** Sending a page takes many turns of the event loop. Work in the background would otherwise delay each of them. */
export function watchTraffic(longestWaitMs: number = LONGEST_WAIT_MS): Traffic {
  const waiting = new Set<() => void>();
  let open = 0;
  return {
    note({ method }, response): void {
      // An action may wait for minutes, as on a model's draft.
      if (method !== "GET") return;
      open++;
      response.once("close", () => {
        if (--open === 0) for (const resume of waiting) resume();
      });
    },
    awaitLull: () =>
      new Promise((resolve) => {
        if (open === 0) return resolve();
        const timer = setTimeout(resume, longestWaitMs);
        waiting.add(resume);
        function resume(): void {
          clearTimeout(timer);
          waiting.delete(resume);
          resolve();
        }
      }),
  };
}
