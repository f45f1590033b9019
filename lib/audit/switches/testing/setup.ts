import { appAt } from "@/lib/audit/decide/testing/app";
import { rescan } from "@/lib/audit/rescan";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { call, day, jsonl, PROJECTS, writeLaunch } from "@/lib/audit/usage/testing/records";
import { savingsView } from "@/lib/audit/views/savings";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { answerSwitch } from "../answer";
import { previewSwitch } from "../preview";

export const USER = "home/.claude";
export const SETTINGS = `${USER}/settings.json`;

export const skillFile = (description, body = "Do it.") => `---\ndescription: ${description}\n---\n${body}\n`;

const PLUGINS = {
  cloud: {
    "agents/a.md": agentFile("aws"),
    "agents/b.md": agentFile("gcp"),
    "skills/up/SKILL.md": skillFile("Deploys."),
  },
  infra: { "agents/a.md": agentFile("terra"), "agents/b.md": agentFile("helm") },
  daily: { "skills/note/SKILL.md": skillFile("Takes a note.") },
};

/**
 * Three plugins and three agents, over 28 days: `cloud` and `idle` have no use, `infra` and `local` are used in
 * `other` alone, and `daily` and `busy` in both projects.
 */
export async function setUp(files = {}, { hasRecords = true, launches = [] } = {}) {
  const box = sandbox({
    "project/.git/HEAD": "",
    "other/.git/HEAD": "",
    "other/src/main.ts": "",
    ...Object.fromEntries(["idle", "local", "busy"].map((name) => [`${USER}/agents/${name}.md`, agentFile(name)])),
    [SETTINGS]: '{\n\t"enabledPlugins": { "cloud@m": true, "infra@m": true, "daily@m": true }\n}\n',
  });
  const installs = Object.entries(PLUGINS).map(([name, held]) => {
    for (const [file, text] of Object.entries(held)) box.write(`plugins/${name}/${file}`, text);
    return [`${name}@m`, [{ installPath: box.at("plugins", name) }]];
  });
  box.write(`${USER}/plugins/installed_plugins.json`, JSON.stringify({ plugins: Object.fromEntries(installs) }));
  for (const [file, text] of Object.entries(files)) box.write(file, text);

  if (hasRecords) {
    const used = [
      ["busy", "project"],
      ["busy", "other"],
      ["local", "other/src"],
      ["infra:terra", "other"],
      ...launches,
    ];
    for (const [index, [name, folder]] of used.entries())
      writeLaunch(box, `s${index}`, index - 28, { name, cwd: box.at(folder) });
    for (const folder of ["project", "other"]) {
      const content = [{ type: "tool_use", id: folder, name: "Skill", input: { skill: "daily:note" } }];
      const record = call(folder, "", -1, { cwd: box.at(folder), message: { content } });
      box.write(`${PROJECTS}/${folder}/skills.jsonl`, jsonl([record]));
    }
  }
  return open(box);
}

export async function open(box, options = {}) {
  const app = appAt(box, options);
  const { workspace } = app;
  let tick = 0;
  workspace.now = () => day(0) + tick++;
  await ingestUsage(workspace);

  const view = () => rescan(workspace) && savingsView(workspace);
  const row = (name) =>
    view()
      .groups.flatMap(({ rows }) => rows)
      .find((each) => each.name === name);
  const show = (id, projects = null) => previewSwitch(workspace, { id, projects });
  const send = ({ id, digest }, more = {}) =>
    answerSwitch(workspace, { id, projects: null, digest, reason: "", ...more });
  const wayBack = (name) => show(view().off.find((each) => each.name === name).id);
  return {
    ...app,
    view,
    row,
    show,
    send,
    wayBack,
    groups: () => Object.fromEntries(view().groups.map(({ id, rows }) => [id, rows.map(({ name }) => name).sort()])),
    flip: (name, more) => send(show(row(name).id), more),
    turnOn: (name) => send(wayBack(name)),
    status: (name) => rescan(workspace) && app.agentNamed(name)?.status,
    json: (file) => JSON.parse(box.read(file)),
  };
}
