import fs from "node:fs";
import path from "node:path";
import { findUserRoot } from "@/lib/audit/hooks/places";
import type { Environment } from "@/lib/model/scanning/disk";
import { stringAt } from "./event";

const UTF16_MARK = Buffer.from([0xff, 0xfe]);

/** Appends a SubagentStart event to the standard usage log. */
export function logLaunch(event: unknown, environment: Environment): void {
  const agent = stringAt(event, "agent_type");
  // In other events, `agent_type` names the caller or an agent that is stopping.
  if (agent === null || stringAt(event, "hook_event_name") !== "SubagentStart") return;
  const record = {
    ts: new Date().toISOString().replace(/\.\d+Z$/, "Z"),
    event: "invoke",
    agent,
    agent_id: stringAt(event, "agent_id"),
    project: stringAt(event, "cwd"),
    session: stringAt(event, "session_id"),
  };
  appendLine(path.join(findUserRoot(environment), "metrics", "agent-usage.jsonl"), JSON.stringify(record));
}

function appendLine(file: string, line: string): void {
  // Writing to a pipe could block.
  if (fs.statSync(file, { throwIfNoEntry: false })?.isFile() === false) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const log = fs.openSync(file, "a+");
  try {
    // A log that PowerShell began is UTF-16, and must stay so to be readable.
    const encoding = holdsAt(log, 0, UTF16_MARK) ? "utf16le" : "utf8";
    const lineEnd = Buffer.from("\n", encoding);
    const { size } = fs.fstatSync(log);
    const isTorn = size > 0 && !holdsAt(log, size - lineEnd.length, lineEnd);
    // One write, so that the lines of agents launched together do not mix.
    fs.writeSync(log, Buffer.from(`${isTorn ? "\n" : ""}${line}\n`, encoding));
  } finally {
    fs.closeSync(log);
  }
}

function holdsAt(descriptor: number, offset: number, expected: Buffer): boolean {
  const found = Buffer.alloc(expected.length);
  return fs.readSync(descriptor, found, 0, found.length, offset) === found.length && found.equals(expected);
}
