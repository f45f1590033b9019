import { availableParallelism } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { evidenceJson } from "@/lib/scan/evidence";
import { createScanner } from "@/lib/scan/scanner";
import { TASKS } from "@/lib/scan/tasks";
import { sandbox } from "@/lib/testing/sandbox";
import { startSecondThread } from "./second-thread";

const ORDER = "You review code.\nOnly report findings above 80% confidence.";
const twin = (name) => `---\nname: ${name}\ndescription: Reviews Go code for bugs.\n---\n\n${ORDER}\n`;
const built = (name) => pathToFileURL(path.join(import.meta.dirname, "..", "dist", name));

it.skipIf(availableParallelism() < 2)("the built thread answers each task as this one would", async () => {
  const delegate = startSecondThread(built("worker.js"));
  const [none, some] = ["Write the plan.", ORDER].map((text) => delegate("findSuppression", text));
  await expect.poll(some, { timeout: 60_000 }).toEqual(TASKS.findSuppression(ORDER));
  expect(some()).toHaveLength(1);
  expect(none()).toEqual([]);
});

it("the evidence is the same whether the thread answers or fails", () => {
  const box = sandbox({ "set/agents/a.md": twin("go-reviewer"), "set/agents/b.md": twin("golang-reviewer") });
  const read = (delegate) =>
    evidenceJson(createScanner({ dir: box.at("set") }, box.environment).scan(undefined, delegate));
  const answerAtOnce =
    (name, ...input) =>
    () =>
      structuredClone(TASKS[name](...structuredClone(input)));

  const alone = read(undefined);
  expect(alone.overlaps).toHaveLength(1);
  expect(read(answerAtOnce)).toEqual(alone);
  expect(read(startSecondThread(built("no-such-worker.js")))).toEqual(alone);
});
