import fs from "node:fs";
import path from "node:path";
import { seededRandom } from "./random";

const AGENTS = ["reviewer", "reviewer", "planner", "test-runner", "docs:writer", "Explore", "general-purpose"];
const PROJECTS = ["/srv/shop", "/srv/billing", "/srv/handbook"];
/** With the words that a reader searches for, as a session about agents would hold them. */
const VOCABULARY = [
  ..."function result await export Array Type Table test passed failed src/index.ts a is in to größe 変更".split(" "),
  '"Agent"',
  '"subagent_type":',
  "\n",
];
const DAYS = 25;
const DAY_MS = 86_400_000;
const PROSE_WORDS = 80_000;

/** The lines of one file, and the clock that dates them. */
interface Thread {
  lines: string[];
  at: number;
  cwd: string;
  sessionId: string;
  agentId?: string;
}

/**
 * Writes about `megabytes` of Claude Code transcripts, dated within the last 25 days and otherwise the same at every
 * call, and gives the true number of launches by agent.
 */
export function writeTranscripts(projectsFolder: string, megabytes: number): Map<string, number> {
  const { between, pick } = seededRandom(7);
  const prose = Array.from({ length: PROSE_WORDS }, () => pick(VOCABULARY)).join(" ");
  const launches = new Map<string, number>();
  let ids = 0;
  let written = 0;

  const newId = (prefix: string): string => `${prefix}${(++ids).toString(16).padStart(16, "0")}`;

  function passage(length: number): string {
    const start = between(0, prose.length - length);
    return prose.slice(start, start + length);
  }

  function append(thread: Thread, record: object): void {
    const { cwd, sessionId, agentId } = thread;
    thread.at += between(500, 4_000);
    const timestamp = new Date(thread.at).toISOString();
    thread.lines.push(JSON.stringify({ agentId, ...record, uuid: newId(""), timestamp, cwd, sessionId }));
  }

  /** As the host does, gives each block of the message a line of its own. */
  function call(thread: Thread, name: string, input: object): string {
    const id = newId("toolu_");
    const usage = { input_tokens: 4, cache_read_input_tokens: between(5_000, 90_000), output_tokens: between(20, 900) };
    const message = { id: newId("msg_"), role: "assistant", usage };
    for (const block of [
      { type: "text", text: passage(between(40, 400)) },
      { type: "tool_use", id, name, input },
    ])
      append(thread, { type: "assistant", message: { ...message, content: [block] } });
    return id;
  }

  function answer(thread: Thread, id: string, content: string, toolUseResult?: object): void {
    const message = { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] };
    append(thread, { type: "user", message, toolUseResult });
  }

  function readFile(thread: Thread): void {
    const length = between(0, 40) === 0 ? 60_000 : between(100, 5_000);
    answer(thread, call(thread, "Read", { file_path: "src/index.ts" }), passage(length));
  }

  function launch(thread: Thread, folder: string): void {
    const agentType = pick(AGENTS);
    const toolUseId = call(thread, "Agent", { subagent_type: agentType, prompt: passage(500) });
    const agentId = newId("a");
    const subagent: Thread = { ...thread, lines: [], agentId };
    for (let turns = between(3, 15); turns > 0; turns--) readFile(subagent);
    save(path.join(folder, "subagents", `agent-${agentId}.jsonl`), subagent.lines);
    save(path.join(folder, "subagents", `agent-${agentId}.meta.json`), [JSON.stringify({ agentType, toolUseId })]);
    answer(thread, toolUseId, "Launched.", { status: "async_launched", agentId });
    launches.set(agentType, (launches.get(agentType) ?? 0) + 1);
  }

  function save(file: string, lines: readonly string[]): void {
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes);
    written += bytes.length;
  }

  while (written < megabytes * 1e6) {
    const cwd = pick(PROJECTS);
    const thread: Thread = { lines: [], at: Date.now() - between(1, DAYS + 1) * DAY_MS, cwd, sessionId: newId("s") };
    const folder = path.join(projectsFolder, cwd.replaceAll("/", "-"), thread.sessionId);
    for (let turns = between(10, 200); turns > 0; turns--) {
      if (between(0, 50) === 0) launch(thread, folder);
      else readFile(thread);
    }
    save(`${folder}.jsonl`, thread.lines);
  }
  return launches;
}
