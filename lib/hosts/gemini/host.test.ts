import { hash } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { enter, readStatuses } from "@/lib/hosts/kit/testing/situations";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile, scanOf } from "@/lib/testing/sandbox";

const FILE = "project/.gemini/agents/scout.md";
const ACKNOWLEDGED = {
  [FILE]: agentFile("scout"),
  "home/.gemini/acknowledgments/agents.json": JSON.stringify({
    "@ROOT@/project": { scout: hash("sha256", agentFile("scout")) },
  }),
};
const trusting = (entries) => ({ "home/.gemini/trustedFolders.json": JSON.stringify(entries) });

test.each([
  [{}, "not-loaded"],
  [trusting({ "@ROOT@/project": "TRUST_FOLDER" }), "active"],
  [trusting({ "@ROOT@/home": "TRUST_PARENT" }), "active"],
  [trusting({ "@ROOT@": "TRUST_FOLDER", "@ROOT@/project": "DO_NOT_TRUST" }), "not-loaded"],
  [{ "home/.gemini/settings.json": '{ "security": { "folderTrust": { "enabled": false } } }' }, "active"],
])("with %j a project's agent is %s", (files, status) => {
  expect(readStatuses(enter({ ...ACKNOWLEDGED, ...files }), "gemini")).toEqual({ [FILE]: status });
});

test("an edit unlists an agent without blocking, but not in a preview or a named folder", () => {
  const box = enter({ ...ACKNOWLEDGED, ...trusting({ "@ROOT@": "TRUST_FOLDER" }) });
  const edited = agentFile("scout", "Edited.");
  const previewed = createScanner({ dir: null }, box.environment).scan(new Map([[box.at(FILE), edited]]));
  expect(previewed.agents).toMatchObject([{ status: "active", editNote: expect.stringContaining("acknowledged") }]);

  box.write(FILE, edited);
  expect(scanOf(box).agents).toMatchObject([
    { status: "not-loaded", statusReason: expect.stringContaining("has changed"), findings: [{ severity: "warning" }] },
  ]);
  expect(scanOf(box, { dir: "." }).agents).toMatchObject([{ status: "active", findings: [] }]);
});

test("only regular files directly in the folder load, the first of a name, and none named like a built-in", () => {
  const files = { a: "twin", b: "twin", "deep/c": "c", d: "generalist", e: "browser_agent", f: "Big Name" };
  const box = enter({
    ...Object.fromEntries(Object.entries(files).map(([file, name]) => [`real/${file}.md`, agentFile(name)])),
    "moved/.gemini/settings.json": "{}",
    "elsewhere.md": agentFile("linked"),
  });
  box.environment.variables.GEMINI_CLI_HOME = box.at("moved");
  fs.symlinkSync(box.at("real"), box.at("moved/.gemini/agents"));
  fs.symlinkSync(box.at("elsewhere.md"), box.at("real/g.md"));
  expect(scanOf(box).agents.map(({ file, status }) => `${file} ${status}`)).toEqual([
    "a.md active",
    "b.md shadowed",
    "d.md not-loaded",
    "deep/c.md not-loaded",
    "e.md active",
    "f.md not-loaded",
    "g.md not-loaded",
  ]);
});

test.each([
  ["tracker_visualize", "active"],
  ["discovered_tool_x", "active"],
  ["mcp_my_server_*", "active"],
  ["mcp_docs", "not-loaded"],
  ["mcp__docs__get", "not-loaded"],
])("with the tool %s an agent is %s", (tool, status) => {
  const box = enter({ "home/.gemini/agents/a.md": agentFile("a", "Does.", "Do.", `tools: ["${tool}"]\n`) });
  expect(scanOf(box).agents).toMatchObject([{ status }]);
});

test("a remote agent's credentials are nowhere in the scan", () => {
  const auth = "agent_card_url: https://agents.example/card\nauth:\n  type: http\n\n  token: s3cret\nkind: remote\n";
  const listed = `---\n- name: b\n${auth.replace(/^(?=.)/gm, "  ")}---\n`;
  const { agents } = scanOf(
    enter({ "home/.gemini/agents/a.md": agentFile("a", "Does.", "", auth), "home/.gemini/agents/b.md": listed }),
  );
  expect(agents).toMatchObject([{ status: "active" }, { status: "active" }]);
  expect(JSON.stringify(agents)).not.toContain("s3cret");
  for (const { excerpt } of agents) expect(excerpt.text).toContain("kind: remote");
});

test("an extension's checkout is read as Gemini CLI's", () => {
  const box = enter({
    "project/gemini-extension.json": '{ "name": "kit" }',
    "project/agents/a.md": agentFile("a", "Does.", "Do.", "tools: [read_file]\n"),
  });
  expect(scanOf(box, { dir: "." })).toMatchObject({ agents: [{ host: "gemini", plugin: "kit" }], findings: [] });
});
