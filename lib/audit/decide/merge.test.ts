import { describe, expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { findReviewLimits } from "../review/limits";
import { AGENTS, appWith } from "./testing/app";

const optionOf = (preview, id) => preview.options.find((option) => option.id === id);

function merging(source, target, carryOver = "its own sections") {
  const app = appWith({
    [`${AGENTS}/src.md`]: agentFile("src", "Goes.", source, "tools: Read, Bash, Write\n"),
    [`${AGENTS}/dst.md`]: agentFile("dst", "Stays.", target, "tools: Read\n"),
  });
  const id = app.judge("src", "merge", { into: "dst", carryOver });
  const gained = (options = {}) =>
    app.preview(id, { options }).files[0].after.split("\n---\n")[1].replace(target, "").trim();
  return { ...app, id, gained, reason: () => app.ledger().src.reason };
}

describe("what the target already says", () => {
  const ITEMS = "- Drop tables\n- Force push";

  it.each([
    [`## Never do these\n${ITEMS}`, `## Allowed without asking\n${ITEMS}`],
    [`# Forbidden\n${ITEMS}`, `# Allowed\n${ITEMS}`],
    [`# Forbidden\n\n## Data\n${ITEMS}`, `## Data\n${ITEMS}`],
    [`## Data\n### Never\n${ITEMS}`, `## Data\n### Never\n- Guess\n### Freely\n${ITEMS}`],
    [`## Data\nNever:\n${ITEMS}`, `## Data\nNever:\n- Guess\n\nFreely:\n${ITEMS}`],
    ["- Never\n  - Push", "- Never\n  - Guess\n- Freely\n  - Push"],
    ["Keep offset above -5.", "Keep offset above 5."],
    ["Target C#.", "Target C."],
    ["Pass -F.", "Pass -f."],
    ["## Stay off production", "## Style\nBe brief."],
  ])("does not include %j, given %j", (source, target) => {
    expect(merging(source, target).gained()).toBe(source);
  });

  it.each([
    ["# Src\n\n## Style\n* Be  brief", "# Dst\n\n## style\n- Be brief."],
    ["# Helper\n\nYou are a guide.\n\n## Style\nBe brief.", "# Helper\n\nYou are a guide.\n\n## Style\nBe brief."],
  ])("includes %j, given %j", (source, target) => {
    const app = merging(source, target);
    expect(app.preview(app.id).options.map(({ id }) => id)).toEqual(["tools"]);
  });

  it.each([
    [undefined, /carried over “Never”, Bash, Write\.$/],
    [[], /Not carried over: “Never”\.$/],
  ])("is not taken for carried in the ledger", (sections, account) => {
    const app = merging(`## Never\n${ITEMS}`, `## Allowed\n${ITEMS}`);
    app.yes(app.id, { options: sections ? { sections } : {} });
    expect(app.reason()).toMatch(account);
  });
});

describe("a persona", () => {
  const AUDITOR = "You are a read-only auditor who must never run migrations.";

  it("that sets a limit is carried at a tick, or else its loss is accepted and recorded", () => {
    const app = merging(`${AUDITOR}\n\n## Style\nBe brief.`, "Work.");
    expect(app.gained({ personas: ["0"] })).toBe(`${AUDITOR}\n\n## Style\nBe brief.`);
    expect(app.preview(app.id, { options: { personas: ["0"] } }).hazards).toEqual([]);
    expect(() => app.yes(app.id)).toThrow("sets a limit");
    app.insist(app.id);
    expect(app.reason()).toContain(`Not carried over: “${AUDITOR}”.`);
  });

  it.each([
    ["You are a guide.\n\n## Role\nYou are a senior DBA.\n\n## Style\nBe brief.", "## Style\nBe brief.", 2],
    ["## Role\n- You are a DBA.\n- Go far. Act as a guide.", "## Role\n- Go far.", 2],
    ["## Role\nYou are a DBA.\n### Aim\nGo far.", "## Role\n### Aim\nGo far.", 1],
    ["You are an auditor who must never:\n- Push", "You are an auditor who must never:\n- Push", 0],
    ["You are **not** to run.", "You are **not** to run.", 0],
  ])("in %j leaves %j", (source, carried, count) => {
    const app = merging(source, "Work.");
    expect(app.gained()).toBe(carried);
    expect(optionOf(app.preview(app.id), "personas")?.choices ?? []).toHaveLength(count);
  });
});

describe("the words of the carry-over", () => {
  const BODY = "## Examples\nOne.\n\n## Never do these\n- Push";
  const ticked = ({ options }) =>
    options.flatMap(({ choices, value }) => choices.filter(({ id }) => value.includes(id)).map(({ label }) => label));

  it.each([
    ["everything except Examples, and no tools", ["Never do these"]],
    ["its own sections, and Bash, Write", ["Examples", "Never do these", "Bash", "Write"]],
    ["Never do these", ["Examples", "Never do these", "Bash", "Write"]],
    ["all but the Examples section and Bash", ["Never do these", "Write"]],
    ["nothing but Examples", ["Examples"]],
    ["only its own sections", ["Examples", "Never do these"]],
    ["Nothing.", []],
  ])("%j tick %j", (words, labels) => {
    const app = merging(BODY, "Work.", words);
    expect([ticked(app.preview(app.id)), app.preview(app.id).hazards]).toEqual([labels, []]);
  });

  it.each(["all but the risky parts", "Examples and Bash aren't needed", "just the good bits", "Examples以外"])(
    "%j are unclear, so nothing is ticked or lost unasked",
    (words) => {
      const app = merging(BODY, "Work.", words);
      const preview = app.preview(app.id);
      expect([ticked(preview), preview.hazards.length]).toEqual([[], 1]);
      expect(optionOf(preview, "sections").warning).toContain("not clear");
    },
  );
});

describe("in Agent Script", () => {
  const block = (name, more) => `subagent ${name}:
    description: "Does ${name}."
    reasoning:
        instructions: ->
            | Do ${name}.
        actions:
            save_${name}: @utils.setVariables
${more}`;
  const BOOKING = `            book: @actions.book
            leave: @utils.transition to @subagent.browse
    actions:
        book:
            description: "Books."
            target: "flow://Book"
`;
  const SCRIPT = `config:\n    developer_name: "Inn"\n\n${block("browse", "")}\n${block("booking", BOOKING)}`;

  it("actions are not promised, and their loss is accepted and recorded", () => {
    const app = appWith({ "project/inn.agent": SCRIPT }, { dir: "." });
    const [target] = findReviewLimits(app.workspace, app.agentNamed("booking")).mergeTargets;
    expect(target.gainsTools).toEqual([]);
    const id = app.judge("booking", "merge", { into: "browse" });
    expect(() => app.yes(id)).toThrow(/are lost.*: @actions\.book, save_booking\./);
    app.insist(id);
    expect(app.view(id).receipt.notes.join()).toMatch(/Not carried over: .*@actions\.book.*save_booking/);
  });
});

describe("text that several agents use", () => {
  const agent = (more) => ({ mode: "subagent", description: "Works.", ...more });
  const shared = { prompt: "{file:./one.txt}", description: "{file:./about.txt}" };
  const config = {
    one: agent(shared),
    two: agent({ prompt: "Be two." }),
    three: agent(shared),
    four: agent({ prompt: "Be four." }),
  };
  const setUp = () =>
    appWith(
      {
        "project/opencode.json": JSON.stringify({ agent: config }),
        "project/one.txt": "Be one.\n",
        "project/about.txt": "Reviews each change before it is merged. Knows races, leaks, and locks.\n",
      },
      { dir: ".", hostFlags: { opencode: "1" } },
    );
  const sharing = (file) => expect.stringMatching(new RegExp(`^one and three share the text of .*${file}`));

  it.each([
    ["two", "merge", { into: "three" }, [sharing("one.txt")]],
    ["one", "improve", { nos: { residency: "Wordy." } }, [sharing("about.txt"), sharing("one.txt")]],
    ["two", "merge", { into: "four" }, []],
    ["one", "merge", { into: "three" }, []],
    ["one", "retire", {}, []],
  ])("%s, %s %j", (name, kind, details, hazards) => {
    const app = setUp();
    expect(app.preview(app.judge(name, kind, details)).hazards).toEqual(hazards);
  });
});
