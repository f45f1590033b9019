import { availableParallelism } from "node:os";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Delegate } from "@/lib/scan/tasks";

/** Nothing waits for the thread: a task that it has not finished when asked is done here, so it may lag or fail. */
export function startSecondThread(script: URL = new URL("../worker.js", import.meta.url)): Delegate | undefined {
  // Node's permission model allows no threads unless it is told to.
  if (availableParallelism() < 2 || process.permission?.has("worker") === false) return undefined;
  const { port1: ours, port2: theirs } = new MessageChannel();
  new Worker(script, { workerData: theirs, transferList: [theirs] }).on("error", () => {}).unref();

  // The thread answers in the order in which it was asked.
  const results: never[] = [];
  let asked = 0;
  return (name, ...input) => {
    const place = asked++;
    ours.postMessage({ name, input });
    return () => {
      for (let mail = receiveMessageOnPort(ours); mail; mail = receiveMessageOnPort(ours))
        results.push(mail.message as never);
      return results[place];
    };
  };
}
