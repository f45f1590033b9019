import fs from "node:fs";
import { expect, test } from "vitest";
import { BIN, cli } from "@/cli/testing/run";
import { agentFile } from "@/lib/testing/sandbox";
import { runClaude } from "./testing/hosts";
import { readText } from "./testing/model";
import { editSettings, installHook, launch, prepareTeam, SETTINGS } from "./testing/team";

const LOG = "home/.claude/metrics/agent-usage.jsonl";

const readLog = (box) => box.read(LOG).trim().split("\n").map(JSON.parse);

test("the usage hook logs each launch under its real name, until it is uninstalled", async () => {
  const box = prepareTeam();
  installHook(box, "usage");
  await runClaude(box, { calls: [launch("Scout"), launch("kit:cloud"), launch("nobody")] });
  const logged = ["scout", "kit:cloud"].map((agent) => ({ event: "invoke", agent, project: box.at("project") }));
  expect(readLog(box)).toMatchObject(logged);

  cli(box, ["hook", "uninstall", "usage"]);
  const { results } = await runClaude(box, { calls: [launch("scout")] });
  expect([results, readLog(box)]).toMatchObject([[{ isError: false }], logged]);
});

test("a usage hook that 0.1.0 wrote fires, and fires once after an install has rewritten it", async () => {
  const box = prepareTeam();
  const command = `'${process.execPath}' '${BIN}' hook run usage || true # agent-stocktake`;
  const hooks = { SubagentStart: [{ hooks: [{ type: "command", command, timeout: 300 }] }] };
  editSettings(box, (settings) => Object.assign(settings, { hooks }));
  await runClaude(box, { calls: [launch("scout")] });
  installHook(box, "usage");
  await runClaude(box, { calls: [launch("reviewer")] });
  expect(box.read(SETTINGS)).not.toContain("|| true");
  expect(readLog(box)).toMatchObject([{ agent: "scout" }, { agent: "reviewer" }]);
});

test("a usage hook whose package is gone stops no launch, and the model hears nothing of it", async () => {
  const box = prepareTeam();
  installHook(box, "usage");
  box.write(SETTINGS, box.read(SETTINGS).replace(fs.realpathSync(BIN), box.at("removed-package.js")));
  const { results, requests } = await runClaude(box, { calls: [launch("scout")] });
  expect([results, box.exists(LOG)]).toMatchObject([[{ isError: false }], false]);
  expect(JSON.stringify(requests)).not.toContain("removed-package");
});

test("the lint hook hands the model what blocks after a Write and an Edit, and nothing else", async () => {
  const box = prepareTeam({ "project/.claude-plugin/plugin.json": '{ "name": "mine" }' });
  installHook(box, "lint");
  const file_path = box.at("project/agents/draft.md");
  const calls = [
    ["Write", { file_path, content: agentFile("draft", "Drafts.", "Write.", "allowed-tools: Read\n") }],
    ["Edit", { file_path, old_string: "allowed-tools", new_string: "tools" }],
    ["Edit", { file_path, old_string: "tools", new_string: "allowed-tools" }],
  ];
  const { requests, results } = await runClaude(box, { calls, args: ["--allowedTools", "Write,Edit"] });
  expect(results).toMatchObject(calls.map(() => ({ isError: false })));
  const countReports = ({ messages }) =>
    readText(messages).match(/the file was saved, but has 1 blocking finding/g)?.length ?? 0;
  expect(requests.map(countReports)).toEqual([0, 1, 1, 2]);
  expect(readText(requests[1].messages)).toMatch(/draft\.md.*allowed-tools/s);
});
