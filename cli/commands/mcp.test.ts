import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { AGENTS, appAt, LEDGER, treeOf } from "@/lib/audit/decide/testing/app";
import { findDraft } from "@/lib/audit/drafts/store";
import { CHECKER, drafted, improvement } from "@/lib/audit/drafts/testing/drafts";
import { createAgent } from "@/lib/audit/scaffold/create";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { connect } from "../mcp/testing/client";
import { cli } from "../testing/run";

const FILES = {
  [`${AGENTS}/checker.md`]: CHECKER,
  [`${AGENTS}/critic.md`]: agentFile("critic", "Checks a patch for faults."),
  [`${AGENTS}/broken.md`]: "---\nname: broken\n---\n\nNo description.\n",
};
const MOST_CHARACTERS = 17_000;

async function draft(call, agent, content) {
  const { sha256 } = await call("agent_get", { agent });
  return call("review_draft", { agent, sha256, ...content });
}

describe("the server", () => {
  test("offers six tools, none destructive, and a prompt that names only those", async () => {
    const { client } = await connect(sandbox());
    const { tools } = await client.listTools();
    const hints = tools.map(({ name, annotations }) => [name, annotations.readOnlyHint, annotations.destructiveHint]);
    expect(hints).toEqual([
      ...["agent_list", "agent_get", "agent_lint", "audit_summary"].map((name) => [name, true, undefined]),
      ...["review_draft", "agent_new"].map((name) => [name, false, false]),
    ]);

    const { text } = (await client.getPrompt({ name: "draft_reviews" })).messages[0].content;
    expect(text).toContain("## The pressure test");
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(text.match(/\b(agent|review)_\w+/g)));
    const one = await client.getPrompt({ name: "draft_reviews", arguments: { agent: "checker" } });
    expect(one.messages[0].content.text).toContain('one review, of "checker"');
  });

  test("warns on stderr alone, and ends when stdin does", () => {
    const box = sandbox({ [`${AGENTS}/huge.md`]: "x".repeat(2 ** 21) });
    const { status, stdout, stderr } = cli(box, ["mcp"], { input: 'junk\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n' });
    expect([status, JSON.parse(stdout).id, stderr]).toEqual([0, 1, expect.stringContaining("huge.md")]);
  });

  test("changes no definition, and no ledger even when an update is waiting for it", async () => {
    const box = sandbox(FILES);
    const { judge, workspace } = appAt(box);
    judge("critic", "keep");
    const ledger = box.read(LEDGER);
    box.write(LEDGER, "{ torn");
    judge("broken", "retire");
    expect(workspace.ledgerProblems).toHaveLength(1);
    box.write(LEDGER, ledger);
    const before = treeOf(box);

    const { call, noise } = await connect(box);
    for (const tool of ["agent_list", "agent_lint", "audit_summary"]) await call(tool);
    await draft(call, "checker", improvement());
    expect([treeOf(box), box.read(LEDGER), noise]).toEqual([before, ledger, []]);
  });
});

describe("reading", () => {
  test("gives an agent's questions, numbered source, evidence and neighbours", async () => {
    const { text } = await (await connect(sandbox(FILES))).call("agent_get", { agent: "checker" });
    expect(text).toContain("7. uniqueness:");
    expect(text).toContain("\n7| Only report issues that you are 90% sure of.\n");
    expect(text).toMatch(/## Evidence on suppression\n- flag, line 7/);
    expect(text).toMatch(/## Evidence on uniqueness\n- flag: critic .*Checks a patch/);
  });

  test("takes a name for the agent that loads, and asks for an id where two do", async () => {
    const box = sandbox({ ...FILES, "project/.claude/agents/checker.md": CHECKER });
    const { call } = await connect(box);
    const { agents } = await call("agent_list");
    const { id } = agents.find(({ name, scope }) => name === "checker" && scope === "project");
    expect((await call("agent_get", { agent: "checker" })).id).toBe(id);

    box.write("project/.opencode/agents/checker.md", "---\ndescription: Checks.\nmode: subagent\n---\nCheck.\n");
    await expect(call("agent_get", { agent: "checker" })).rejects.toThrow(id);
    await expect(call("agent_get", { agent: "nobody" })).rejects.toThrow(/No agent is called/);
  });

  test("lints and sums up as the commands do, within the audited folder", async () => {
    const box = sandbox({ ...FILES, "project/.claude/agents/outside.md": agentFile("outside") });
    const dir = box.at("home/.claude");
    const { call } = await connect(box, [dir]);
    const { findings } = JSON.parse(cli(box, ["lint", dir, "--format", "json"]).stdout);
    expect(await call("agent_lint")).toMatchObject({
      blocking: 1,
      findings: findings.map(({ fix: _, ...rest }) => rest),
    });
    expect(await call("agent_lint", { paths: [".claude"] })).toMatchObject({ blocking: 0, files_checked: 1 });
    expect(await call("audit_summary")).toMatchObject(JSON.parse(cli(box, ["report", dir, "--format", "json"]).stdout));
  });

  test("pages a long set and a long source, losing nothing", async () => {
    const body = `${'"😀'.repeat(20_000)}\n${"A line.\n".repeat(3_000)}The end.`;
    const many = Array.from({ length: 120 }, (_, index) => [`${AGENTS}/a${index}.md`, agentFile(`a${index}`)]);
    const box = sandbox({ ...Object.fromEntries(many), [`${AGENTS}/long.md`]: agentFile("long", "Long.", body) });
    const { call, allPages } = await connect(box);

    const source = await allPages("agent_get", { agent: "long" });
    const text = source.map((page) => page.text).join("");
    expect(text.replace(/^\d+\| /gm, "")).toContain(body);
    const lists = [await allPages("agent_list"), await allPages("audit_summary")];
    for (const pages of lists) {
      expect(pages.length).toBeGreaterThan(1);
      expect(new Set(pages.flatMap(({ agents }) => agents.map(({ id }) => id))).size).toBe(121);
    }
    for (const page of [source, ...lists].flat()) expect(JSON.stringify(page).length).toBeLessThan(MOST_CHARACTERS);
    await expect(call("agent_list", { page: 99 })).rejects.toThrow(/no page 99/);
  });
});

describe("review_draft", () => {
  test("reaches the dashboard's workspace, and goes stale with an edit", async () => {
    const box = sandbox(FILES);
    const { workspace, agentNamed } = appAt(box);
    const { call } = await connect(box);
    const listed = async (only) => (await call("agent_list", { only })).agents.find(({ name }) => name === "checker");

    expect((await draft(call, "checker", improvement())).misquoted).toEqual([]);
    expect(findDraft(workspace.db, agentNamed("checker"))).toMatchObject({
      source: "mcp",
      isStale: false,
      hasEdit: true,
    });
    expect([await listed("to_draft"), (await listed("to_review")).draft]).toEqual([undefined, "fresh"]);
    box.write(`${AGENTS}/checker.md`, `${CHECKER}More.\n`);
    expect((await listed("to_draft")).draft).toBe("stale");
  });

  test("tells the model what to mend", async () => {
    const box = sandbox(FILES);
    const { workspace, agentNamed } = appAt(box);
    const { call } = await connect(box);
    const refused = (content) => expect(draft(call, "checker", content)).rejects;
    await refused(drafted({ sha256: "0" })).toThrow(/Read it again/);
    await refused(drafted({ answers: { currency: undefined } })).toThrow(/currency/);
    await refused(improvement({ edits: [{ old: "80% sure", new: "" }] })).toThrow(/not stored.*80% sure/);
    expect(findDraft(workspace.db, agentNamed("checker"))).toBeNull();

    const answers = { currency: { value: "no", evidence: "Old.", line: 6, quote: "Windows 95" } };
    expect((await draft(call, "checker", drafted({ answers }))).misquoted).toEqual(["currency"]);
  });
});

describe("agent_new", () => {
  test.each([
    { description: "Plans a move." },
    { description: 'Use when: "a" # b\n--- 日本語', tools: " Read, ,Grep ", model: "sonnet", instance: "codex" },
  ])("writes the bytes of `new` and of the form, for %j", async (fields) => {
    const boxes = [sandbox(), sandbox(), sandbox()];
    const request = { name: "mover", ...fields };
    await (await connect(boxes[0])).call("agent_new", request);
    cli(boxes[1], ["new", "mover", ...Object.entries(fields).flatMap(([flag, value]) => [`--${flag}`, value])]);
    createAgent(workspaceOf(boxes[2]), request);

    const [tool, command, form] = boxes.map((box) => fs.readFileSync(box.at(AGENTS, "mover.md")));
    expect([command, form]).toEqual([tool, tool]);
  });

  test("names overlaps, and never replaces a file", async () => {
    const box = sandbox(FILES);
    const { call } = await connect(box);
    const created = await call("agent_new", {
      name: "twin",
      description: "Checks a patch for faults.",
      location: "local",
    });
    expect(created).toMatchObject({ path: box.at("project/.claude/agents/twin.md"), words_added: 5 });
    expect(created.overlaps.map(({ name }) => name)).toContain("checker");

    await expect(call("agent_new", { name: "checker", description: "New.", force: true })).rejects.toThrow(/exists/);
    await expect(call("agent_new", { name: "../up", description: "New." })).rejects.toThrow(/name/);
    expect(box.read(`${AGENTS}/checker.md`)).toBe(CHECKER);
  });
});
