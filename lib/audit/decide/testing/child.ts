import fs from "node:fs";
import { json } from "node:stream/consumers";
import { watchFileOps } from "@/lib/apply/testing/faults";
import { openWorkspace } from "@/lib/audit/workspace";
import { makeMove } from "./moves";

// Loads first and reads its orders afterwards, so that a test can start it ahead of time.
fs.writeSync(1, "ready\n");
const { environment, move, dieAt } = await json(process.stdin);
const workspace = openWorkspace({ dir: null }, environment);
watchFileOps((count) => {
  if (count === dieAt) process.kill(process.pid, "SIGKILL");
});
try {
  fs.writeSync(1, JSON.stringify(makeMove(workspace, move)));
} catch (error) {
  fs.writeSync(1, JSON.stringify({ error: error.code ?? error.stack }));
}
workspace.close();
