import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { findReviewLimits } from "../review/limits";
import { findPossibleVerdicts } from "../review/possible-verdicts";
import { undoChange } from "./recovery";
import { AGENTS, appWith } from "./testing/app";

const SCOUT = `${AGENTS}/scout.md`;
const FINDER = `${AGENTS}/finder.md`;

describe("Merge", () => {
  const BODY = "# Scout\n\nYou are an expert scout. Travel light.\n\n## Output\n\nA map.\n\n## Gear\n\nRope.";
  const setUp = (body = BODY) => {
    const app = appWith({
      [SCOUT]: agentFile("scout", "Scouts.", body, "tools: Read, Bash\n"),
      [FINDER]: agentFile("finder", "Finds.", "You are a finder.\n\n## Output\n\nA list.", "tools: Read\n"),
    });
    return { app, id: app.judge("scout", "merge", { into: "finder", carryOver: "its own sections" }) };
  };

  it("starts with what was asked for, and without a second persona", () => {
    const { app, id } = setUp();
    app.yes(id);
    expect(app.box.read(FINDER)).toMatch(
      /A list\.\n\n## Further instructions\n\nTravel light\.\n\n## Output\n\nA map\.\n\n## Gear\n\nRope\.\n$/,
    );
  });

  it.each([
    ["You are a scout.", ""],
    ["## Role\n\nYou're the best scout\nin the land. Go far.", "## Role\n\nGo far."],
    ["You are **Scout**, a guide.\n\nGo far.", "Go far."],
    ["あなたは斥候です。遠くへ行く。", "遠くへ行く。"],
    ["```\nYou are a quote.\n```\n\nYou are a scout.", "```\nYou are a quote.\n```"],
    ["You are not to run.", "You are not to run."],
  ])("carries %j as %j", (body, carried) => {
    const { app, id } = setUp(body);
    expect(
      app
        .preview(id)
        .files[0].after.split(/A list\.(?:\n\n## Further instructions)?/)[1]
        .trim(),
    ).toBe(carried);
  });

  it("tells the ledger what was really carried over, until it is undone", () => {
    const { app, id } = setUp();
    const { reason } = app.ledger().scout;
    const { changeId } = app.yes(
      id,
      app.typed(id, (text) => text.replace("Rope.", ""), { tools: [] }),
    );
    expect(app.ledger().scout.reason).toBe(
      `${reason} As applied, it carried over “The opening”, “Output”. Not carried over: “Gear”, “You are an expert scout.”, Bash.`,
    );
    undoChange(app.workspace, changeId);
    expect(app.ledger().scout.reason).toBe(reason);
  });
});

describe("in Agent Script", () => {
  const SCRIPT = `config:
    developer_name: "Shop"

start_agent router:
    description: "Routes."
    reasoning:
        instructions: ->
            | For delays use {!@actions.to_help}.
        actions:
            to_help: @utils.transition to @subagent.help
            to_orders: @utils.transition to @subagent.orders

subagent help:
    description: "Helps."
    reasoning:
        instructions: ->
            | Explain, then use {!@actions.back}.
        actions:
            back: @utils.transition to @subagent.orders

subagent orders:
    description: "Takes orders."
    reasoning:
        instructions: ->
            | Take the order.
        actions:
            ask: @utils.transition to @subagent.help
    after_reasoning:
        if True:
            transition to @subagent.help
`;
  const setUp = () => appWith({ "project/shop.agent": SCRIPT }, { dir: "." });

  it.each([
    ["retire", {}],
    ["merge", { into: "orders" }],
  ])("the usual %s leaves nothing that leads to the block", (kind, details) => {
    const app = setUp();
    const blocking = () =>
      app.workspace.scan.findings.filter(({ severity }) => severity === "blocking").map(({ rule }) => rule);
    const before = blocking();
    app.insist(app.judge("help", kind, details));
    expect(app.box.read("project/shop.agent")).not.toMatch(/@subagent\.help|after_reasoning/);
    expect(blocking()).toEqual(before);
  });

  it("removing the block alone has to be accepted", () => {
    const app = setUp();
    const id = app.judge("help", "retire");
    expect(() => app.yes(id, { options: { removal: "remove-block" } })).toThrow("blocking finding");
  });

  it("no removal is offered for the start_agent", () => {
    const app = setUp();
    expect(findReviewLimits(app.workspace, app.agentNamed("router")).verdicts).toEqual(["keep", "improve", "update"]);
    expect(() => app.judge("router", "retire")).toThrow("is the start_agent");
  });
});

describe("a file to which another scope links", () => {
  const LINK = "project/.claude/agents/scout.md";
  function setUp(link) {
    const app = appWith({ [SCOUT]: agentFile("scout"), "project/.claude/agents/other.md": agentFile("other") });
    link(app.box);
    return { app };
  }

  it.each([
    ["directly", (box) => fs.symlinkSync(box.at(SCOUT), box.at(LINK))],
    [
      "through a second link",
      (box) => {
        fs.renameSync(box.at(SCOUT), box.at("home/scout.md"));
        fs.symlinkSync(box.at("home/scout.md"), box.at(SCOUT));
        fs.symlinkSync(box.at(SCOUT), box.at(LINK));
      },
    ],
  ])("%s takes that agent along in a preview", (_, link) => {
    const { app } = setUp(link);
    const after = app.workspace.scanner.scan(new Map([[app.box.at(SCOUT), null]]));
    expect(after.agents.map(({ name }) => name)).toEqual(["other"]);
  });

  it("is retired only once that is accepted", () => {
    const app = appWith({ [SCOUT]: agentFile("scout"), "project/.claude/agents/other.md": agentFile("other") });
    fs.symlinkSync(app.box.at(SCOUT), app.box.at("project/.claude/agents/alias.md"));
    const id = app.judge("scout.md", "retire");
    expect(app.preview(id).hazards).toEqual([expect.stringMatching(/alias\.md, stops loading/)]);
    expect(app.preview(id).notes.join()).not.toContain("in its place");
  });

  it("shows an edit under each of its names", () => {
    const { app } = setUp((box) => fs.symlinkSync(box.at(SCOUT), box.at(LINK)));
    const after = app.workspace.scanner.scan(new Map([[app.box.at(SCOUT), agentFile("scout", "New.")]]));
    expect(after.agents.find(({ path }) => path === app.box.at(LINK)).description).toBe("New.");
  });
});

describe("text that was not decoded whole", () => {
  const latin = Buffer.from(agentFile("scout", "Finds.", "Visit the café."), "latin1");

  it.each([
    ["demote", {}],
    ["merge", { into: "finder" }],
  ])("is not moved by a %s", (kind, details) => {
    const app = appWith({ [SCOUT]: agentFile("scout"), [FINDER]: agentFile("finder") });
    const id = app.judge("scout", kind, details);
    app.box.write(SCOUT, latin);
    expect(() => app.insist(id)).toThrow("is not UTF-8");
  });

  it("is offered no verdict that writes its text", () => {
    const app = appWith({ [SCOUT]: latin, [FINDER]: agentFile("finder") });
    const { verdicts, ruledOut } = findPossibleVerdicts(app.workspace, app.agentNamed("scout"));
    expect(verdicts).toContain("retire");
    const kinds = ["improve", "update", "merge", "demote"];
    expect(ruledOut).toEqual(kinds.map((kind) => ({ kind, why: expect.stringContaining("not UTF-8") })));
  });

  it("is not edited where it is UTF-16 without a byte-order mark", () => {
    const app = appWith({ [SCOUT]: agentFile("scout") });
    const id = app.judge("scout.md", "improve");
    app.box.write(SCOUT, Buffer.from(agentFile("scout"), "utf16le"));
    expect(() =>
      app.insist(
        id,
        app.typed(id, (text) => `${text}More.`),
      ),
    ).toThrow("is not UTF-8");
  });
});

describe("in an OpenCode config", () => {
  const FILE = "project/opencode.jsonc";
  const CONFIG = `{
  "provider": { "acme": { "options": { "apiKey": "sk-hidden" } } },
  "agent": {
    // Ours.

    // About the checker,
    /* at length. */
    "checker": { "mode": "subagent", "description": "Checks.", "prompt": "{file:./check.txt}" }, // Old.
    // About the shipper.
    "shipper": { "mode": "subagent", "description": "Ships.", "prompt": "Ship." } // New.
  }
}
`;
  const setUp = (more = {}) =>
    appWith(
      { [FILE]: CONFIG, "project/check.txt": "One.\nTwo.\nThree.\nFour.\nFive.\nSix.\nSeven.\nEight.\n", ...more },
      { dir: ".", hostFlags: { opencode: "1" } },
    );

  it("a prompt file gets its own marks, and the config is shown only on request", () => {
    const app = setUp();
    const id = app.judge("checker", "improve", { nos: { constraint: "Line 8 is a script." } });
    expect(app.preview(id).files).toMatchObject([{ path: expect.stringMatching(/check\.txt$/), marks: [{ line: 8 }] }]);
    expect(JSON.stringify(app.view(id))).not.toContain("sk-hidden");
    expect(app.preview(id, { options: { "open:opencode.jsonc": true } }).files).toHaveLength(2);
  });

  it.each([
    ["checker", (text) => text.replace(/ {4}\/\/ About the checker[\s\S]*Old\.\n/, "")],
    [
      "shipper",
      (text) => text.replace(/ {4}\/\/ About the shipper[\s\S]*New\.\n/, "").replace("}, // Old", "} // Old"),
    ],
  ])("the comments on %s go with it", (name, expected) => {
    const app = setUp();
    app.yes(app.judge(name, "retire"));
    expect(app.box.read(FILE)).toBe(expected(CONFIG));
  });

  it("a built-in of the slim plugin names its keys, and takes an addition", () => {
    const app = setUp({
      [FILE]: '{ "plugin": ["oh-my-opencode-slim"] }',
      "project/.opencode/oh-my-opencode-slim.json": "{}",
    });
    const id = app.judge("oracle", "improve");
    expect(app.preview(id).notes.join()).toContain("agents.oracle.description");
    app.yes(id, { options: { addition: "Answer briefly." } });
    expect(app.agentNamed("oracle").body).toMatchObject([{ text: "Answer briefly." }]);
  });
});
