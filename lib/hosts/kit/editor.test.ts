import { describe, expect, test } from "vitest";
import { hostWithId } from "@/lib/hosts/hosts";
import { buildOverlay } from "@/lib/model/changes/edit";
import { createScanner } from "@/lib/scan/scanner";
import { agentFile } from "@/lib/testing/sandbox";
import { enter } from "./testing/situations";

function open(host, files) {
  const box = enter(files);
  const scanner = createScanner({ dir: null, hosts: [host] }, box.environment);
  const { editor, switches } = hostWithId(host);
  const agents = () => scanner.scan().agents;
  const preview = (edits) => buildOverlay(edits, scanner.context().disk);
  function apply(edits) {
    for (const [file, text] of preview(edits)) box.write(file.slice(box.root.length), text);
  }
  return { box, editor, switches, agents, preview, apply, context: scanner.context() };
}

describe.each([
  ["copilot", "home/.copilot"],
  ["gemini", "home/.gemini"],
  ["cursor", "home/.cursor"],
])("%s", (host, folder) => {
  const file = `${folder}/agents/scout.md`;
  const text =
    "---\n# Ours\nname: scout # short\ndescription: >\n  Finds\n  things.\n# Last\nmodel: fast\n---\n\nLook.\n";

  test("edits change the one value, and keep the comments", () => {
    const { box, editor, agents, apply, context } = open(host, { [file]: text });
    const [agent] = agents();
    const description = 'Use when: a "thing" is lost.\n---\n# Not a comment';
    apply([
      ...editor.setDescription(agent, description, context),
      ...editor.replacePassage(agent, agent.body[0], "Search.", context),
      ...editor.appendToBody(agent, "Report.", context),
    ]);
    expect(agents()).toMatchObject([{ status: "active", description }]);
    expect(box.read(file).replace(/^description: .*\n/m, "")).toBe(
      "---\n# Ours\nname: scout # short\n# Last\nmodel: fast\n---\n\nSearch.\n\nReport.\n",
    );
  });

  test("a demoted agent becomes a skill in the host's own folder", () => {
    const { box, editor, agents, context } = open(host, { [file]: text });
    expect(editor.toSkill(agents()[0], context)).toEqual({
      folder: box.at(folder, "skills"),
      name: "scout",
      text: "---\nname: scout\ndescription: Finds things.\n---\n\nLook.\n",
    });
  });

  test("fields that do not parse are not edited", () => {
    const { editor, agents, context } = open(host, { [file]: "---\nname: [scout\n---\nLook.\n" });
    expect(() => editor.setDescription(agents()[0], "Finds.", context)).toThrow("do not parse");
  });

  test.skipIf(host === "cursor")("its switch goes off and on, around the settings' comments", () => {
    const settings = `${folder}/settings.json`;
    const { box, switches, agents, apply, context } = open(host, {
      [file]: text,
      [settings]: '// Mine\n{\n  "theme": "dark"\n}\n',
    });
    apply(switches.turnOff(agents()[0], context).edits);
    expect(agents()).toMatchObject([{ status: "disabled", listingLine: null }]);
    expect(switches.turnOff(agents()[0], context).edits).toEqual([]);
    apply(switches.turnOn(agents()[0], context));
    expect(agents()).toMatchObject([{ status: "active" }]);
    expect(box.read(settings)).toMatch(/^\/\/ Mine\n\{\n {2}"theme": "dark",/);
  });
});

test.each([
  ["tools: read, search", "tools: read, search, edit"],
  ["tools: [read] # few", 'tools: [read, "edit"] # few'],
  ["tools:\n  - read", "tools:\n  - read\n  - edit"],
])("a tool is added in the form of the list: %s", (before, after) => {
  const file = "home/.copilot/agents/scout.md";
  const write = (tools) => agentFile("scout", "Finds.", "Look.", `${tools}\n`);
  const { box, editor, agents, apply, context } = open("copilot", { [file]: write(before) });
  apply(editor.addTools(agents()[0], ["read", "edit"], context));
  expect(box.read(file)).toBe(write(after));
});

test("one of several remote agents is removed from its file alone", () => {
  const item = (name) => `- kind: remote\n  name: ${name}\n  agent_card_url: https://${name}.example/card\n`;
  const file = "home/.gemini/agents/remote.md";
  const { box, editor, agents, apply, context } = open("gemini", { [file]: `---\n${item("one")}${item("two")}---\n` });
  apply(editor.removals(agents()[0], new Set(), context)[0].edits);
  expect(box.read(file)).toBe(`---\n${item("two")}---\n`);
  expect(editor.removals(agents()[0], new Set(), context)[0].edits).toEqual([{ kind: "delete", path: box.at(file) }]);
});

test("an installed plugin's agent is switched off or copied, and never edited", () => {
  const { editor, agents, apply, context } = open("copilot", {
    "home/.copilot/config.json": '{ "installedPlugins": [{ "name": "kit", "cache_path": "@ROOT@/kit" }] }',
    "kit/agents/scout.md": agentFile("scout"),
  });
  expect(editor.removals(agents()[0], new Set(), context)).toMatchObject([{ id: "switch-off" }]);
  apply(editor.fork(agents()[0], agentFile("scout", "Mine."), context));
  expect(agents().map(({ name, status }) => `${name} ${status}`)).toEqual(["scout active", "kit:scout disabled"]);
});
