import { describe, expect, it } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { undoChange } from "./recovery";
import { appAt, appWith } from "./testing/app";

describe("OpenCode agents in one JSON file", () => {
  const FILE = "project/opencode.jsonc";
  const CONFIG = `{
  // Mine.
  "agent": {
    "code-checker": {
      "mode": "subagent",
      "description": "Checks diffs. <example>user: check it assistant: asking</example>",
      "prompt": "Read the diff.\\nOnly report issues with confidence above 80%."
    },
    "shipper": { "mode": "subagent", "description": "Ships.", "prompt": "Ship it." },
    "leader": { "mode": "subagent", "description": "Leads.", "prompt": "Ask code-checker." }
  }
}
`;
  const setUp = () => appWith({ [FILE]: CONFIG }, { dir: ".", hostFlags: { opencode: "1" } });

  it("are improved inside their strings", () => {
    const app = setUp();
    app.yes(app.judge("code-checker", "improve", { nos: { suppression: "A threshold.", residency: "Examples." } }));
    const { description, body, suppression } = app.agentNamed("code-checker");
    expect([description, suppression]).toEqual(["Checks diffs.", []]);
    expect(body[0].text).toMatch(/^Read the diff\.\n.+\n\n## Example requests\n\n<example>/);
    expect(app.box.read(FILE)).toContain("// Mine.");
  });

  it("are merged in a single edit, which an undo takes back", () => {
    const app = setUp();
    const id = app.judge("code-checker", "merge", { into: "shipper" });
    expect(app.view(id).impact).toMatchObject([{ line: 10 }]);
    const { changeId } = app.insist(id);
    expect(app.agentNamed("shipper").body[0].text).toMatch(/^Ship it\.\n\nRead the diff\./);
    expect(app.agentNamed("code-checker")).toBeUndefined();
    undoChange(app.workspace, changeId);
    expect(app.box.read(FILE)).toBe(CONFIG);
  });
});

describe("an Agent Script block", () => {
  const FILE = "project/shop.agent";
  const SCRIPT = `config:
    developer_name: "Shop"

variables:
    order_help: mutable string = ""

start_agent router:
    description: "Routes."
    reasoning:
        instructions: ->
            | Route by {!@variables.order_help}.
        actions:
            to_help: @utils.transition to @subagent.order_help
            to_orders: @utils.transition to @subagent.orders

subagent order_help:
    description: "Helps with orders."
    actions:
        look_up:
            description: "Looks up."
            target: "flow://Look"
    reasoning:
        instructions: ->
            | Explain delays.
        actions:
            look_up: @actions.look_up

subagent orders:
    description: "Takes orders."
    reasoning:
        instructions: ->
            | Take the order.
`;

  it("is merged with its transitions redirected, and a variable of its name untouched", () => {
    const app = appWith({ [FILE]: SCRIPT }, { dir: "." });
    const id = app.judge("order_help", "merge", { into: "orders" });
    const { impact, preview } = app.view(id);
    expect(impact).toMatchObject([{ line: 13 }]);
    expect([preview.outcome.breaks, preview.hazards]).toEqual([[], [expect.stringContaining("@actions.look_up")]]);

    app.insist(id);
    const text = app.box.read(FILE);
    expect(text).toContain("to_help: @utils.transition to @subagent.orders\n");
    expect(text).toContain("{!@variables.order_help}");
    expect(text).toMatch(/\| Take the order\.\n +\| Explain delays\.\n$/);
    expect(text).not.toContain("subagent order_help");
  });
});

it.each([null, "project"])("a Demote that creates .opencode keeps the other verdicts, with the folder %s", (dir) => {
  const agent = (job) => ({ mode: "subagent", description: `${job}.`, prompt: `${job} well.` });
  const config = JSON.stringify({ agent: { docs: agent("Writes docs"), lint: agent("Lints code") } });
  const box = sandbox({ "project/opencode.json": config });
  const options = { dir: dir && box.at(dir) };
  const app = appAt(box, options);
  app.judge("lint", "retire");
  const id = app.judge("docs", "demote");
  expect(app.preview(id).hazards).toEqual([]);
  app.yes(id);
  expect(box.exists("project/.opencode/skills/docs/SKILL.md")).toBe(true);
  expect([app.toDecide(), appAt(box, options).toDecide()]).toEqual([["Retire lint"], ["Retire lint"]]);
});

it("Improve names a slim agent's orchestratorPrompt, which holds most of its words", () => {
  const quick = { model: "acme/small", orchestratorPrompt: "Use it when a chore is routine." };
  const app = appWith({
    "project/opencode.json": JSON.stringify({ plugin: ["oh-my-opencode-slim"] }),
    "project/.opencode/oh-my-opencode-slim.json": JSON.stringify({ agents: { quick } }),
  });
  const { notes } = app.preview(app.judge("quick", "improve", { nos: { residency: "It is long." } }));
  expect(notes).toContainEqual(expect.stringMatching(/orchestratorPrompt \(7 words\).*edit it in the config/));
});

it("frontmatter that cannot be edited claims no saving, and can still be demoted", () => {
  const text =
    '---\n{ name: flow, description: "Reads logs. Use it when a job fails. Masters grep, sed, awk and jq." }\n---\nRead.\n';
  const app = appWith({ "home/.claude/agents/flow.md": text });
  const { options, notes } = app.preview(app.judge("flow", "improve", { nos: { residency: "It boasts." } }));
  expect(notes).toContainEqual(expect.stringContaining("stays as it is"));
  expect(JSON.stringify(options)).not.toContain("fewer");
  app.yes(app.judge("flow", "demote"));
  expect(app.box.exists("home/.claude/skills/flow/SKILL.md")).toBe(true);
});
