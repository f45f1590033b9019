import path from "node:path";
import { groupBy } from "@/lib/model/base/collections";
import { DAY_MS } from "@/lib/model/usage";
import type { Use } from "./launches";

const KEPT_DAYS = 28;

/** A session for each project and day, as Claude Code records them, by path under `projects/`. */
export function buildTranscripts(uses: readonly Use[], now: number): Map<string, string> {
  const recent = uses.filter(({ at }) => at > now - (KEPT_DAYS + 0.5) * DAY_MS);
  const sessions = groupBy(recent, ({ at, project }) =>
    path.join(path.basename(project), `day-${Math.floor(at / DAY_MS)}.jsonl`),
  );
  return new Map([...sessions].map(([file, each]) => [file, each.map(formatRecord).join("")]));
}

function formatRecord({ how, name, at, project }: Use): string {
  const id = `${name}-${at}`;
  const tool =
    how === "launched" ? { name: "Agent", input: { subagent_type: name } } : { name: "Skill", input: { skill: name } };
  const said =
    how === "typed"
      ? { type: "user", message: { content: `<command-name>/${name}</command-name>` } }
      : { type: "assistant", message: { content: [{ type: "tool_use", id, ...tool }] } };
  return `${JSON.stringify({ ...said, uuid: id, timestamp: new Date(at).toISOString(), cwd: project })}\n`;
}
