import { describe, expect, test } from "vitest";
import { BIN, cli } from "@/cli/testing/run";
import { undoChange } from "@/lib/audit/decide/recovery";
import { appAt } from "@/lib/audit/decide/testing/app";
import { scanOf } from "@/lib/testing/sandbox";
import { prepareBox, runOpenCode } from "./testing/hosts";
import { countDescriptionWords, countTokens, expectOpenCodeAgrees, readName } from "./testing/listings";
import { callEveryTool, expectEveryAnswer } from "./testing/mcp";
import { readText } from "./testing/model";
import { throwSwitch, turnBackOn } from "./testing/switches";
import { findLaunch, HOLDING_BACK } from "./testing/team";

const AGENTS = "project/.opencode/agents";

const subagent = (description, body = "Do it.", more = "") =>
  `---\ndescription: ${description}\nmode: subagent\n${more}---\n${body}\n`;

// A start takes OpenCode several seconds, so each session checks many things.
describe.each([1, 2])("OpenCode %i", (version) => {
  const launch = (name) => {
    const task = { description: "A task", prompt: `A task for ${name}.` };
    return version === 1 ? ["task", { ...task, subagent_type: name }] : ["subagent", { ...task, agent: name }];
  };

  test("lists what we say from every layer, and usage counts its launches", async () => {
    const box = prepareBox();
    box.layOut(`opencode/v${version}`);
    // The recorded config names the model that it was recorded with.
    box.write("project/opencode.jsonc", box.read("project/opencode.jsonc").replace(/^.*"mock".*\n/gm, ""));
    box.write(`${AGENTS}/repeated.md`, subagent("Has a key twice.", "Do it.", "mode: subagent\n"));
    box.write(`${AGENTS}/colon.md`, subagent("Use it for: colons"));
    box.write(`${AGENTS}/crlf.md`, subagent("Has other line ends.").replaceAll("\n", "\r\n"));
    const calls = ["colon", "colon", "crlf", "nobody"].map(launch);
    const { listing, results } = await expectOpenCodeAgrees(version, box, { calls });
    expect(listing.map(readName)).toContain("colon");
    expect(results).toHaveLength(calls.length);

    expect(scanOf(box).facts.opencode.assumed.version).toBe(version);
    expect(JSON.parse(cli(box, ["usage", "--json"]).stdout).agents).toMatchObject({
      colon: { seen: 2, failed: 0 },
      crlf: { seen: 1 },
      filep: { seen: 0 },
      nobody: { seen: 0, failed: 1, defined: false },
    });
  });

  test("lists each change and switch as its preview said, and so their undo", async () => {
    const inJson = (description) => ({ description, mode: "subagent" });
    const config = { agent: { entry: inJson("Is in the config."), paused: inJson("Is to be switched off.") } };
    const box = prepareBox({
      [`${AGENTS}/checker.md`]: subagent("Checks a patch. Examples <example>Check mine.</example>", HOLDING_BACK),
      [`${AGENTS}/foreign.md`]: subagent("Only reads.", "Do it.", "permissions:\n  edit: deny\n"),
      [`${AGENTS}/scout.md`]: subagent("Finds keys.", "## Secrets\n\nFind them."),
      [`${AGENTS}/reviewer.md`]: subagent("Reviews a design."),
      [`${AGENTS}/shipper.md`]: subagent("Ships a release."),
      [`${AGENTS}/planner.md`]: subagent("Plans."),
      "home/.config/opencode/agents/idle.md": subagent("Is never used."),
      "project/opencode.json": JSON.stringify(config, null, 2),
    });
    const app = appAt(box, { hostFlags: { opencode: String(version) } });
    const verdicts = [
      ["checker", "improve", { nos: { suppression: "It sets a threshold.", residency: "Its examples are long." } }],
      ["foreign", "update"],
      ["scout", "merge", { into: "reviewer" }],
      ["shipper", "demote"],
      ["planner", "dissolve"],
      ["entry", "retire"],
    ];
    const savings = ["idle", "paused"].map((name) => throwSwitch(app.workspace, "agent-off", name));
    const changes = verdicts.map((verdict) => {
      const id = app.judge(...verdict);
      return { name: verdict[0], ...app.preview(id), ...app.insist(id) };
    });

    const after = await expectOpenCodeAgrees(version, box, { calls: [launch("reviewer"), launch("foreign")] });
    const findEntries = ({ listing }, name) => listing.filter((entry) => readName(entry) === name);
    expect(after.listing.map(readName)).toEqual(["checker", "foreign", "reviewer"]);
    expect(after.listing).toContain("- checker: Checks a patch.");
    for (const { name, outcome } of changes)
      expect(outcome.listingTokens.after, name).toBe(countTokens(findEntries(after, name)));
    expect(changes.at(-1).outcome.totalDescWords.after).toBe(countDescriptionWords(after.listing));
    expect(readText(findLaunch(after, "reviewer").system)).toContain("## Secrets");
    expect(readText([after.first.system, after.first.messages])).toContain("Ships a release.");
    expect(findLaunch(after, "foreign").tools.map(({ name }) => name)).not.toContain("edit");

    for (const { changeId } of changes.toReversed()) undoChange(app.workspace, changeId);
    for (const name of ["idle", "paused"]) turnBackOn(app.workspace, name);
    const undone = await expectOpenCodeAgrees(version, box);
    for (const { name, outcome } of changes)
      expect(outcome.listingTokens.before, name).toBe(countTokens(findEntries(undone, name)));
    expect(savings).toEqual(["idle", "paused"].map((name) => countTokens(findEntries(undone, name))));
    expect(readText([undone.first.system, undone.first.messages])).not.toContain("Ships a release.");
  });

  test("gets an answer from every MCP tool", async () => {
    const mcp = { stocktake: { type: "local", command: [process.execPath, BIN, "mcp"], timeout: 240_000 } };
    const box = prepareBox({
      [`${AGENTS}/checker.md`]: subagent("Checks."),
      "project/opencode.json": JSON.stringify({ mcp }),
    });
    const call = (tool, input) =>
      version === 1
        ? [`stocktake_${tool}`, input]
        : ["execute", { code: `return await tools.stocktake.${tool}(${JSON.stringify(input)})` }];
    const { results } = await runOpenCode(version, box, {
      waitFor: "agent_list",
      calls: callEveryTool("checker", call),
    });
    expectEveryAnswer(box, "checker", results);
  });
});
