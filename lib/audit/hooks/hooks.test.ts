import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { applyHook, previewHook } from "./hooks";

const SETTINGS = "home/.claude/settings.json";
const THEIRS = { type: "command", command: "other-tool hook run lint" };

function setUp(settings) {
  const box = sandbox(settings === undefined ? {} : { [SETTINGS]: settings });
  const launcher = { AGENT_STOCKTAKE_NODE: process.execPath, AGENT_STOCKTAKE_BIN: box.at("it's $HOME é/cli.js") };
  Object.assign(box.environment.variables, launcher);
  const workspace = workspaceOf(box);
  const change = (hook, direction) =>
    applyHook(workspace, hook, direction, previewHook(workspace, hook, direction).digest);
  return { box, workspace, change, parsed: () => JSON.parse(box.read(SETTINGS)) };
}

describe.each([
  ["an empty file", ""],
  ["an empty object", "{ }"],
  ["one line", '{"model":"opus","big":12345678901234567890}'],
  ["a BOM, CRLF and tabs", '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n'],
  ["empty lists", '{\n  "hooks": { "PostToolUse": [], "SubagentStart": [ ] }\n}\n'],
  ["other hooks", JSON.stringify({ hooks: { PostToolUse: [{ matcher: "Bash", hooks: [THEIRS] }] } }, null, 4)],
])("settings with %s", (_, original) => {
  test.each(["usage", "lint"])("take the %s hook once, and come back byte for byte", (hook) => {
    const { box, workspace, change } = setUp(original);
    expect(previewHook(workspace, hook, "install").isInstalled).toBe(false);
    expect(change(hook, "install")).not.toBeNull();
    expect(previewHook(workspace, hook, "install").isInstalled).toBe(true);
    expect(change(hook, "install")).toBeNull();
    change(hook, "uninstall");
    expect(box.read(SETTINGS)).toBe(original);
    expect(change(hook, "uninstall")).toBeNull();
  });
});

test("settings that the install created are removed again", () => {
  const { box, change } = setUp();
  change("usage", "install");
  change("usage", "uninstall");
  expect(box.exists(SETTINGS)).toBe(false);
});

test("an uninstall keeps later edits, in whatever order the hooks go", () => {
  const { box, change } = setUp('{\n  "model": "opus"\n}\n');
  change("usage", "install");
  change("lint", "install");
  box.write(SETTINGS, box.read(SETTINGS).replace("opus", "haiku"));
  change("usage", "uninstall");
  change("lint", "uninstall");
  expect(box.read(SETTINGS)).toBe('{\n  "model": "haiku"\n}\n');
});

test("an uninstall takes every copy, and leaves a neighbour in the same group", () => {
  const ours = { type: "command", command: "agent-stocktake hook run lint" };
  const groups = [{ hooks: [ours] }, { matcher: "Edit", hooks: [ours, THEIRS, ours] }];
  const { change, parsed } = setUp(JSON.stringify({ hooks: { PostToolUse: groups } }));
  change("lint", "uninstall");
  expect(parsed()).toEqual({ hooks: { PostToolUse: [{ matcher: "Edit", hooks: [THEIRS] }] } });
});

test("installing from a new place updates the hook, which can still be removed", () => {
  const { box, change, parsed } = setUp("{}");
  change("usage", "install");
  box.environment.variables.AGENT_STOCKTAKE_BIN = "/moved/cli.js";
  change("usage", "install");
  expect(parsed().hooks.SubagentStart).toMatchObject([
    { hooks: [{ args: ["/moved/cli.js", "hook", "run", "usage"] }] },
  ]);
  change("usage", "uninstall");
  expect(parsed()).toEqual({});
});

test("the installed command runs without a shell or PATH, from a path with spaces and quotes", () => {
  const { box, change, parsed } = setUp();
  box.write("it's $HOME é/cli.js", "console.log(process.argv.slice(2).join());");
  change("lint", "install");
  const [group] = parsed().hooks.PostToolUse;
  expect(group.matcher).toBe("Write|Edit");
  const [{ command, args }] = group.hooks;
  expect(String(spawnSync(command, args, { env: { PATH: "" } }).stdout)).toBe("hook,run,lint\n");
});

describe.each([
  ["usage", "SubagentStart", "'/bin/node' '/opt/cli.js' hook run usage || true # agent-stocktake"],
  ["lint", "PostToolUse", "'/bin/node' '/opt/cli.js' hook run lint # agent-stocktake"],
])("the %s hook as a line for a shell, the way 0.1.0 wrote it,", (hook, event, command) => {
  const theirs = { type: "command", command: "other-tool", args: ["hook", "run", hook] };
  const settingsWith = (...hooks) => ({ hooks: { [event]: [{ hooks }] } });
  const released = JSON.stringify(settingsWith({ type: "command", command, timeout: 33 }, theirs), null, 2);

  test("is recognised and removed", () => {
    const { workspace, change, parsed } = setUp(released);
    expect(previewHook(workspace, hook, "uninstall").isInstalled).toBe(true);
    change(hook, "uninstall");
    expect(parsed()).toEqual(settingsWith(theirs));
  });

  test("is rewritten in place by an install, and keeps its timeout", () => {
    const { box, change, parsed } = setUp(released);
    change(hook, "install");
    const args = [box.environment.variables.AGENT_STOCKTAKE_BIN, "hook", "run", hook];
    const ours = { type: "command", command: process.execPath, args, statusMessage: "agent-stocktake", timeout: 33 };
    expect(parsed()).toEqual(settingsWith(ours, theirs));
    change(hook, "uninstall");
    expect(parsed()).toEqual(settingsWith(theirs));
  });
});

test("linked settings stay linked", () => {
  const { box, change } = setUp();
  box.write("dotfiles/settings.json", "{}\n");
  fs.mkdirSync(box.at("home/.claude"));
  fs.symlinkSync(box.at("dotfiles/settings.json"), box.at(SETTINGS));
  change("usage", "install");
  expect(box.read("dotfiles/settings.json")).toContain("SubagentStart");
});

test.each([
  ['{\n  "a": 1,\n}', /settings\.json:3: It is not valid JSON/],
  ["[]", /wrong shape/],
  ['{"hooks": "none"}', /unexpected shape/],
  [Buffer.from("\uFEFF{}", "utf16le"), /not UTF-8/],
])("refuses the settings %j", (settings, message) => {
  const { box, change } = setUp(settings);
  expect(() => change("usage", "install")).toThrow(message);
  expect(box.read(SETTINGS)).toBe(String(settings));
});

test("refuses settings that changed after the preview", () => {
  const { box, workspace } = setUp("{}");
  const { digest } = previewHook(workspace, "usage", "install");
  box.write(SETTINGS, '{"model": "opus"}');
  expect(() => applyHook(workspace, "usage", "install", digest)).toThrow("changed since the preview");
});

test("warns when hooks are switched off", () => {
  const { workspace } = setUp('{"disableAllHooks": true}');
  expect(previewHook(workspace, "usage", "install").warnings).toEqual([expect.stringContaining("disableAllHooks")]);
});
