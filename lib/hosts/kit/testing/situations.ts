import fs from "node:fs";
import { sandbox, scanOf } from "@/lib/testing/sandbox";

/** Sets of files, each with the agents that the real host then offered to its model. */
export function listSituations(host) {
  const file = new URL(`../../../../fixtures/other-hosts/${host}.json`, import.meta.url);
  return Object.entries(JSON.parse(fs.readFileSync(file, "utf8"))).map(([name, one]) => ({ host, name, ...one }));
}

/** A sandbox with `files`, in whose text `@ROOT@` is the sandbox. */
export function enter(files, cwd = "project") {
  const box = sandbox();
  for (const [file, text] of Object.entries(files)) box.write(file, text.replaceAll("@ROOT@", box.root));
  fs.mkdirSync(box.at(cwd), { recursive: true });
  box.environment.cwd = box.at(cwd);
  return box;
}

/** Each file's status as one host sees it, by its path in the sandbox. */
export function readStatuses(box, host, options = {}) {
  const { agents } = scanOf(box, { hosts: [host], ...options });
  return Object.fromEntries(agents.map(({ path, status }) => [path.slice(box.root.length + 1), status]));
}
