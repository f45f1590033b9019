import path from "node:path";
import { groupBy } from "@/lib/model/base/collections";
import { DAY_MS } from "@/lib/model/usage";
import type { Use } from "./launches";

const KEPT_DAYS = 28;

/** As the example's definitions ask. The others run on Sonnet. */
const MODELS: Record<string, string> = {
  "security-auditor": "claude-opus-5-6",
  "api-designer": "claude-opus-5-6",
  "incident-responder": "claude-opus-5-6",
  "commit-writer": "claude-haiku-5-5",
  Explore: "claude-haiku-5-5",
};
const USUAL_MODEL = "claude-sonnet-4-6";

/** A session for each project and day, as Claude Code records them, by path under `projects/`. */
export function buildTranscripts(uses: readonly Use[], now: number): Map<string, string> {
  const recent = uses.filter(({ at }) => at > now - (KEPT_DAYS + 0.5) * DAY_MS);
  const sessions = groupBy(recent, ({ at, project }) =>
    path.join(path.basename(project), `day-${Math.floor(at / DAY_MS)}`),
  );
  return new Map(
    [...sessions].flatMap(([session, each]): [string, string][] => [
      [`${session}.jsonl`, each.map(formatRecord).join("")],
      ...each.filter(({ how }) => how === "launched").flatMap((use, index) => formatRun(session, use, index)),
    ]),
  );
}

/** A subagent's own two files. Its size is made up from its name and its time. */
function formatRun(session: string, { name, at, project }: Use, index: number): [string, string][] {
  const file = path.join(session, "subagents", `agent-a${at}${index}`);
  const effort = (name.includes("writer") ? 4 : name.length) * (0.5 + (at % 997) / 997);
  const usage = { cache_read_input_tokens: Math.round(effort * 9_000), output_tokens: Math.round(effort * 250) };
  const message = { id: "reply", model: MODELS[name] ?? USUAL_MODEL, usage };
  const records = [
    { type: "user", timestamp: new Date(at).toISOString(), cwd: project },
    { type: "assistant", timestamp: new Date(at + effort * 6_000).toISOString(), message },
  ];
  return [
    [`${file}.jsonl`, records.map((record) => `${JSON.stringify(record)}\n`).join("")],
    [`${file}.meta.json`, JSON.stringify({ agentType: name, toolUseId: `${name}-${at}` })],
  ];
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
