// The second thread of cli/search-ahead.ts. The build gives it a bundle of its own.
import { type MessagePort, workerData } from "node:worker_threads";
import { hitsIn } from "@/lib/scan/body-search";
import type { Answer } from "./search-ahead";

const port: MessagePort = workerData;

port.once("message", (texts: string[]) => {
  for (const [index, text] of [...texts.entries()].reverse()) {
    const answer: Answer = { index, hits: hitsIn(text) };
    port.postMessage(answer);
  }
});
