import fs from "node:fs";
import { expect, test } from "vitest";
import { enter } from "@/lib/hosts/kit/testing/situations";
import { cli } from "./testing/run";

const reports = JSON.parse(fs.readFileSync(new URL("../fixtures/situations/reports.json", import.meta.url), "utf8"));

const loud = ({ findings }) =>
  findings.filter(({ severity }) => severity !== "info").map(({ rule, line }) => `${rule}:${line}`);
const heldBack = ({ agents }) => agents.flatMap((agent) => agent.suppression_candidates.map(({ line }) => line));
const launches = ({ agents: [agent] }) =>
  agent.references
    .filter(({ kind }) => kind === "launch")
    .map(({ path, line, entry }) => [path.split("/").at(-1), line, entry]);

/** For each reported input: what to read from the command's JSON, and what it must be. */
const OUTCOMES = {
  "absolute-edit-deny-is-dead": [loud, ["opencode/absolute-edit-path:7"]],
  "allows-cancelled-by-later-deny": [loud, ["opencode/overridden-allowance:8", "opencode/overridden-allowance:11"]],
  "bash-specifier-grants-all": [loud, ["claude-code/tool-pattern:4"]],
  "connection-empty-keyword": [loud, []],
  "dotfiles-root-everything-is-an-agent": [({ agents }) => agents.map(({ name }) => name), ["checker"]],
  "gateway-model-blocks": [loud, []],
  "inline-code-is-no-fence": [heldBack, [10]],
  "launched-from-a-skills-own-file": [launches, [["steps.md", 1, "/ship"]]],
  "launched-through-an-include": [launches, [["plan.md", 3, "/kit:plan"]]],
  "list-under-will-not": [heldBack, []],
  "mcp-folder-tool": [loud, []],
  "one-word-name-in-a-hand-off": [
    ({ agents }) => agents.find(({ name }) => name === "critic").references.map(({ line }) => line),
    [6],
  ],
  "only-noteworthy-missed": [heldBack, [6]],
  "opencode-1-loads-broken-yaml": [
    ({ agents: [agent] }) => [agent.status, ...loud(agent)],
    expect.arrayContaining(["active", "opencode/syntax:6"]),
  ],
  "opposite-order-as-suppression": [heldBack, []],
  "path-in-a-history-note": [loud, []],
  "planner-gets-output-by-default": [(json) => loud(json).filter((each) => each.startsWith("ASV-RUN-025")), []],
  "preloaded-skill-not-invocable": [loud, ["claude-code/manual-skill:5"]],
  "references-of-a-named-skill": [loud, []],
  "skill-names-missing-agent": [loud, ["claude-code/missing-agent:6"]],
  "stow-tilde-paths": [loud, []],
  "teammate-credited-to-nickname": [
    ({ agents: { builder, docs } }) => [builder.seen, builder.tokens, docs.seen],
    [1, 1500, 0],
  ],
};

test.each(Object.entries(reports))("%s", (name, { files, args, expected }) => {
  const [read, outcome] = OUTCOMES[name];
  expect(read(JSON.parse(cli(enter(files), args).stdout)), expected).toEqual(outcome);
});
