import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { audits } from "@/db/schema/audits";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, findOpenAudit, modelsChangedSinceFullAudit, startAudit } from "./audits";
import { AGENTS, appAt, appWith, LEDGER } from "./decide/testing/app";
import { dismissCandidate, isDismissed } from "./dismissals";
import { rescan } from "./rescan";
import { buildQueue, nextToReview } from "./review/queue";

const ORDER = "Only report issues with confidence above 80%.";
const FILES = {
  [`${AGENTS}/guide.md`]: agentFile("guide", "Explains the layout of a repository to newcomers."),
  [`${AGENTS}/scout.md`]: agentFile("scout", "Finds files.", "See [notes](../notes.md)."),
  [`${AGENTS}/critic.md`]: agentFile("critic", "Reviews code.", ORDER),
  "home/.claude/notes.md": "Notes.\n",
};
const LOCAL = { "project/.claude/agents/local.md": agentFile("local") };

function queueAt({ workspace }) {
  rescan(workspace);
  return buildQueue(workspace).map(({ agent, isDone }) => (isDone ? `${agent.name} done` : agent.name));
}

function appIn(box, folder, options) {
  box.write(`${folder}/.git/HEAD`, "");
  return appAt({ ...box, environment: { ...box.environment, cwd: box.at(folder) } }, options);
}

function figuresOf({ box }, file = LEDGER) {
  const { evaluated_at, total_desc_words } = JSON.parse(box.read(file));
  return [evaluated_at.slice(0, 10), total_desc_words];
}

const setDay = ({ workspace }, day) => Object.assign(workspace, { now: () => Date.parse(day) });

describe("the queue", () => {
  it("leads with the most to look at, and leaves out notes, disabled and shadowed agents", () => {
    const app = appWith({
      ...FILES,
      [`${AGENTS}/README.md`]: "# My agents\n",
      [`${AGENTS}/local.md`]: agentFile("local", "The shadowed one."),
      "project/.claude/agents/local.md": agentFile("local", "Builds."),
      "home/.claude/settings.json": '{"permissions": {"deny": ["Agent(scout)"]}}',
    });
    expect(queueAt(app).toSorted()).toEqual(["critic", "guide", "local"]);
    expect(queueAt(app)[0]).toBe("critic");
  });

  it("survives a restart, wraps round, and takes back an agent that changed after its verdict", () => {
    const first = appWith(FILES);
    first.judge("guide", "keep");
    const app = appAt(first.box);
    expect(queueAt(app)).toEqual(["critic", "guide done", "scout"]);
    const after = (name) => nextToReview(app.workspace, app.agentNamed(name).id).name;
    expect([after("critic"), after("scout")]).toEqual(["scout", "critic"]);
    app.box.write(`${AGENTS}/guide.md`, `${FILES[`${AGENTS}/guide.md`]}More.\n`);
    expect(queueAt(app)).toContain("guide");
  });

  it("holds only the new, the changed, the broken and the left over in changed mode", () => {
    const app = appWith({ ...FILES, ...LOCAL, [`${AGENTS}/clerk.md`]: agentFile("clerk") });
    for (const name of ["guide", "scout", "local", "clerk"]) app.judge(name, "keep");
    closeAudit(app.workspace);
    expect(app.ledger().critic).toBeUndefined();

    app.box.write(`${AGENTS}/clerk.md`, agentFile("clerk"));
    app.box.write(`${AGENTS}/guide.md`, agentFile("guide", "Changed."));
    app.box.write(`${AGENTS}/fresh.md`, agentFile("fresh"));
    fs.rmSync(app.box.at("home/.claude/notes.md"));
    startAudit(app.workspace, { mode: "changed" });
    app.judge("fresh", "keep");
    expect(queueAt(app).toSorted()).toEqual(["critic", "fresh done", "guide", "scout"]);
  });

  it("keeps to a limit, but for an agent reviewed from its page, and widens without losing a verdict", () => {
    const app = appWith(FILES);
    const only = { label: "a filter", agentIds: [app.agentNamed("scout").id] };
    const { id } = startAudit(app.workspace, { mode: "full", only });
    app.judge("guide", "keep");
    expect(queueAt(app)).toEqual(["guide done", "scout"]);
    expect(startAudit(app.workspace, { mode: "full" }).id).toBe(id);
    expect(queueAt(app)).toEqual(["critic", "guide done", "scout"]);
  });
});

describe("a ledger's top-level figures", () => {
  it("are set by the first verdict, and move only when an audit closes", () => {
    const app = appWith(FILES);
    startAudit(app.workspace, { mode: "full" });
    closeAudit(app.workspace);
    expect(app.box.exists(LEDGER)).toBe(false);
    expect(() => closeAudit(app.workspace)).toThrow("No audit is open");

    setDay(app, "2026-03-01");
    const id = app.judge("scout", "retire");
    setDay(app, "2026-03-02");
    app.yes(id);
    app.judge("guide", "keep");
    expect(figuresOf(app)).toEqual(["2026-03-01", 12]);
    closeAudit(app.workspace);
    expect(figuresOf(app)).toEqual(["2026-03-02", 10]);
  });

  it("do not pass off a changed agent that was left over as judged", () => {
    const ledger = { evaluated_at: "2020-01-01T00:00:00Z", agents: { guide: { verdict: "Keep" } } };
    const app = appWith({ ...FILES, [LEDGER]: JSON.stringify(ledger) });
    app.judge("scout", "keep");
    closeAudit(app.workspace);
    startAudit(app.workspace, { mode: "changed" });
    expect(queueAt(app)).toEqual(["critic", "guide"]);
  });

  it("stay in a project that the audit never covered", () => {
    const theirs = "other/.claude/stocktake/results.json";
    const app = appWith({
      ...FILES,
      "other/.claude/agents/far.md": agentFile("far"),
      [theirs]: '{"evaluated_at": "2020-01-01T00:00:00Z", "total_desc_words": 1}',
    });
    app.judge("scout", "keep");
    closeAudit(appIn(app.box, "other").workspace);
    expect(figuresOf(app, theirs)).toEqual(["2020-01-01", 1]);
  });
});

describe("from another directory", () => {
  it("the audit goes on, with the user's verdicts and decisions but not the first project's", () => {
    const app = appWith({ ...FILES, ...LOCAL });
    for (const name of ["scout", "local"]) app.judge(name, "retire");
    const other = appIn(app.box, "other");
    expect(queueAt(other)).toEqual(["critic", "guide", "scout done"]);
    closeAudit(other.workspace);
    expect([findOpenAudit(app.workspace), other.toDecide()]).toEqual([null, ["Retire scout"]]);
    expect(appAt(app.box, { dir: app.box.at("project") }).toDecide()).toEqual(["Retire local"]);
    expect(app.ledger("project/.claude/stocktake/results.json").local.path).toBe(".claude/agents/local.md");
  });

  it("--ledger holds every root's verdicts, and brings no other project's decisions", () => {
    const { box } = appWith({ ...FILES, ...LOCAL });
    const options = { ledger: box.at("all.json") };
    const app = appAt(box, options);
    for (const name of ["scout", "local"]) app.judge(name, "retire");
    expect([Object.keys(app.ledger("all.json")), box.exists(LEDGER)]).toEqual([["scout", "local"], false]);
    expect(appIn(box, "other", options).toDecide()).toEqual(["Retire scout"]);
  });
});

it("suggests a full audit once the current models differ from those of the last", () => {
  const { workspace } = appWith(FILES);
  startAudit(workspace, { mode: "full" });
  closeAudit(workspace);
  expect(modelsChangedSinceFullAudit(workspace)).toBe(false);
  workspace.db
    .update(audits)
    .set({ models: ["an-old-model"] })
    .run();
  startAudit(workspace, { mode: "changed" });
  expect(modelsChangedSinceFullAudit(workspace)).toBe(true);
});

it("keeps a dismissal while its line's text is unchanged", () => {
  const app = appWith(FILES);
  const agentId = app.agentNamed("critic").id;
  dismissCandidate(app.workspace, { agentId, kind: "suppression", text: ORDER, dismissed: true });
  app.box.write(`${AGENTS}/critic.md`, agentFile("critic", "Reviews.", `${ORDER.replace("80", "90")}\n\n${ORDER}`));
  rescan(app.workspace);
  const critic = app.agentNamed("critic");
  const states = critic.suppression.map((each) => isDismissed(app.workspace.db, critic, "suppression", each));
  expect(states).toEqual([false, true]);
});
