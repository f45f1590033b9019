import { iso, jsonl } from "@/lib/audit/usage/testing/records";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { open } from "./setup";

const SESSIONS = {
  copilot(box, id, name, folder, number) {
    const timestamp = iso(number);
    const records = [
      { type: "session.start", timestamp, data: { context: { cwd: box.at(folder) } } },
      { type: "subagent.started", timestamp, agentId: id, data: { agentName: name } },
    ];
    box.write(`home/.copilot/session-state/${id}/events.jsonl`, jsonl(records));
  },
  gemini(box, id, name, folder, number) {
    const timestamp = iso(number);
    const call = { id, name: "invoke_agent", args: { agent_name: name }, status: "success", timestamp, agentId: id };
    const records = [
      { sessionId: id, startTime: timestamp, kind: "main" },
      { id: `${id}-1`, type: "gemini", timestamp, toolCalls: [call] },
    ];
    box.write(`home/.gemini/tmp/${folder}/.project_root`, box.at(folder));
    box.write(`home/.gemini/tmp/${folder}/chats/session-${id}.jsonl`, jsonl(records));
  },
};

/** Two trusted repositories, the agents at `agents`, and a launch for each `[host, name, folder]` some days ago. */
export function setUpHosts(agents, launches = [], files = {}) {
  const box = sandbox({ "project/.git/HEAD": "", "other/.git/HEAD": "", ...files });
  box.write("home/.gemini/trustedFolders.json", JSON.stringify({ [box.root]: "TRUST_FOLDER" }));
  for (const file of agents) box.write(file, agentFile(/([^/.]+)[^/]*$/.exec(file)[1]));
  for (const [index, [host, name, folder]] of launches.entries())
    SESSIONS[host](box, `s${index}`, name, folder, index - 10);
  return open(box).then((app) => ({
    ...app,
    rowOf: (label, name) =>
      app
        .view()
        .groups.flatMap(({ id, rows }) => rows.map((row) => ({ ...row, group: id })))
        .find((row) => row.name === name && row.sort.startsWith(label)),
  }));
}
