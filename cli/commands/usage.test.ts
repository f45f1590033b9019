import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { home, jsonl, LOG, PROJECTS } from "@/lib/audit/usage/testing/records";
import { writeTranscripts } from "@/scripts/bench/transcripts";
import { BIN, cli } from "../testing/run";

test("processes that read at the same time leave the true counts", async () => {
  const box = home();
  const launches = writeTranscripts(box.at(PROJECTS), 5);
  const options = { cwd: box.at("project"), env: box.environment.variables, stdio: "ignore" };
  const exits = await Promise.all([1, 2, 3].map(() => once(spawn(process.execPath, [BIN, "usage"], options), "exit")));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);

  const { agents } = JSON.parse(cli(box, ["usage", "--json"]).stdout);
  for (const [name, count] of launches) expect(agents[name].seen).toBe(count);
});

test("a name in a log cannot drive the terminal", () => {
  const { stdout, stderr } = cli(home({ [LOG]: jsonl([{ ts: Date.now(), agent: "a\u001b[2Jb" }]) }), ["usage"]);
  expect(stdout).toContain("a\\u001b[2Jb");
  expect(stderr).toBe("");
});

test("a named log that is missing is an error that names it", () => {
  const { status, stderr } = cli(home(), ["usage", "--json", "--usage", "nowhere.jsonl"]);
  expect(status).toBe(2);
  expect(stderr).toContain("nowhere.jsonl: There is no such file.");
});
