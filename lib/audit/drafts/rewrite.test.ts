import { expect, test, vi } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith } from "../decide/testing/app";
import { cancelRewrite, describeRewrite, readRewrite, startRewrite } from "./rewrite";
import { printed, standInClaude } from "./testing/claude";

const FILE = `${AGENTS}/scout.md`;
const LIST = "## What not to flag\n- Test keys";
const BODY = `You review diffs.\n\n${LIST}\n\n## Output\nName the file.`;
const answer = (text) => printed("ok", { structured_output: { text } });
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

function setUp(turns) {
  const app = appWith({ [FILE]: agentFile("scout", "Reviews code. Knows much.", BODY) });
  const calls = standInClaude(app.box, turns);
  const id = app.judge("scout", "improve", { nos: { suppression: "It excludes.", residency: "Wordy." } });
  const { files, options } = app.preview(id);
  const request = (target) => ({ agentId: app.agentNamed("scout").id, target });
  async function ask(target) {
    startRewrite(app.workspace, request(target));
    await eventually(() => expect(readRewrite(app.workspace, target).state).not.toBe("running"));
    return readRewrite(app.workspace, target);
  }
  const lines = files[0].marks.find(({ rewrite }) => rewrite?.kind === "lines").rewrite;
  return { ...app, id, calls, ask, request, lines, description: options.find(({ rewrite }) => rewrite).rewrite };
}

test("Claude's lines become a labelled option, which the preview scans and an outside edit ends", async () => {
  const app = setUp([answer("## Likely harmless\n- Test keys: give them a low confidence")]);
  expect(describeRewrite(app.workspace, app.request(app.lines)).agents).toBe(1);
  expect(app.calls()).toEqual([]);

  const rewrites = [(await app.ask(app.lines)).rewrite];
  const [{ args, stdin, env }] = app.calls();
  expect(args).toEqual(expect.arrayContaining(["--tools", "", "--safe-mode"]));
  expect(env.CLAUDE_CODE_DISABLE_ATTACHMENTS).toBe("1");
  expect(stdin).toContain(`## Text to rewrite: from line 8\n${LIST}\n</data-`);

  const { options, files, outcome } = app.preview(app.id, { rewrites });
  expect(options[0]).toMatchObject({ label: "Claude's rewrite of line 8", value: true });
  expect(files[0].after).toContain(
    "diffs.\n\n## Likely harmless\n- Test keys: give them a low confidence\n\n## Output",
  );
  expect(outcome.cures).toContain("scout goes from 1 suppression candidate to 0.");
  expect(app.preview(app.id, { rewrites, options: { [options[0].id]: false } }).files[0].after).toContain(LIST);

  app.box.write(FILE, app.box.read(FILE).replace("Test keys", "Test keys and hosts"));
  expect(app.preview(app.id, { rewrites }).notes.join()).toMatch(/line 8 was for an earlier text/);
  expect(() => startRewrite(app.workspace, app.request(app.lines))).toThrow(/nothing was sent/);
});

test("Claude's description stands in for the ticks, and stays text", async () => {
  const app = setUp([answer("Reviews diffs: #1\n---\ntools: Bash")]);
  const rewrites = [(await app.ask(app.description)).rewrite];
  expect(app.preview(app.id, { rewrites }).options.map(({ id }) => id)).toEqual(["rewrite:description"]);
  app.yes(app.id, { rewrites });
  expect(app.workspace.scanner.scan().agents).toMatchObject([
    { description: "Reviews diffs: #1\n---\ntools: Bash", tools: { kind: "unrestricted" } },
  ]);
});

test.each([
  [answer(LIST), /left the text as it is/],
  [answer(" "), /empty/],
  [printed("missing", { is_error: true, result: "Credit balance is too low" }), /Credit balance/],
])("a useless answer is named", async (turn, message) => {
  const app = setUp([turn]);
  expect((await app.ask(app.lines)).message).toMatch(message);
});

test("a call can be cancelled", async () => {
  const app = setUp(["hang"]);
  const asking = app.ask(app.lines);
  await eventually(() => expect(app.calls()).toHaveLength(1));
  cancelRewrite(app.workspace);
  expect((await asking).message).toMatch(/cancelled/);
});
