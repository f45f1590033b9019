import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Passage } from "@/lib/model/base/text";
import { type BodyHits, type BodySearch, type HitsOf, hitsOf } from "@/lib/scan/body-search";

export interface Answer {
  index: number;
  hits: BodyHits;
}

/**
 * Searches the first scan's bodies on a second thread, from the last to the first, while the work goes on. Nothing
 * waits for it. A body that it has not reached when asked for is searched here, so it may lag or fail without harm.
 */
export function searchAhead(): BodySearch {
  if (availableParallelism() < 2) return () => hitsOf;
  // Now, so that it starts up while the files are read.
  const port = startWorker();

  // A rescan meets the same passages again, but for the few that changed.
  let hitsOfAny: HitsOf | undefined;
  return (bodies) => (hitsOfAny ??= handOver(bodies, port));
}

function handOver(bodies: readonly Passage[], port: MessagePort): HitsOf {
  port.postMessage(bodies.map(({ text }) => text));
  const answered = new Map<Passage | undefined, BodyHits>();
  return (body) => {
    for (let mail = receiveMessageOnPort(port); mail; mail = receiveMessageOnPort(port)) {
      const { index, hits }: Answer = mail.message;
      answered.set(bodies[index], hits);
    }
    return answered.get(body) ?? hitsOf(body);
  };
}

function startWorker(): MessagePort {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const script = new URL("search-worker.cjs", import.meta.url);
  try {
    new Worker(script, { workerData: theirs, transferList: [theirs] }).on("error", () => {}).unref();
  } catch {
    // Node's permission model, for one, allows no threads.
  }
  return ours;
}
