import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { audits } from "@/db/schema/audits";
import { agentFile } from "@/lib/testing/sandbox";
import { closeAudit, findOpenAudit, modelsChangedSinceFullAudit, startAudit } from "./audits";
import { AGENTS, deskAt, deskWith, LEDGER } from "./decide/testing/desk";
import { dismissCandidate, isDismissed } from "./dismissals";
import { rescan } from "./rescan";
import { nextToReview, queueOf } from "./review/queue";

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
  return queueOf(workspace).map(({ agent, isDone }) => (isDone ? `${agent.name} done` : agent.name));
}

function deskIn(box, folder, options) {
  box.write(`${folder}/.git/HEAD`, "");
  return deskAt({ ...box, environment: { ...box.environment, cwd: box.at(folder) } }, options);
}

function figuresOf({ box }, file = LEDGER) {
  const { evaluated_at, total_desc_words } = JSON.parse(box.read(file));
  return [evaluated_at.slice(0, 10), total_desc_words];
}

const setDay = ({ workspace }, day) => Object.assign(workspace, { now: () => Date.parse(day) });

describe("the queue", () => {
  it("leads with the most to look at, and leaves out notes, disabled and shadowed agents", () => {
    const desk = deskWith({
      ...FILES,
      [`${AGENTS}/README.md`]: "# My agents\n",
      [`${AGENTS}/local.md`]: agentFile("local", "The shadowed one."),
      "project/.claude/agents/local.md": agentFile("local", "Builds."),
      "home/.claude/settings.json": '{"permissions": {"deny": ["Agent(scout)"]}}',
    });
    expect(queueAt(desk).toSorted()).toEqual(["critic", "guide", "local"]);
    expect(queueAt(desk)[0]).toBe("critic");
  });

  it("survives a restart, wraps round, and takes back an agent that changed after its verdict", () => {
    const first = deskWith(FILES);
    first.judge("guide", "keep");
    const desk = deskAt(first.box);
    expect(queueAt(desk)).toEqual(["critic", "guide done", "scout"]);
    const after = (name) => nextToReview(desk.workspace, desk.agentNamed(name).id).name;
    expect([after("critic"), after("scout")]).toEqual(["scout", "critic"]);
    desk.box.write(`${AGENTS}/guide.md`, `${FILES[`${AGENTS}/guide.md`]}More.\n`);
    expect(queueAt(desk)).toContain("guide");
  });

  it("holds only the new, the changed, the broken and the left over in changed mode", () => {
    const desk = deskWith({ ...FILES, ...LOCAL, [`${AGENTS}/clerk.md`]: agentFile("clerk") });
    for (const name of ["guide", "scout", "local", "clerk"]) desk.judge(name, "keep");
    closeAudit(desk.workspace);
    expect(desk.ledger().critic).toBeUndefined();

    desk.box.write(`${AGENTS}/clerk.md`, agentFile("clerk"));
    desk.box.write(`${AGENTS}/guide.md`, agentFile("guide", "Changed."));
    desk.box.write(`${AGENTS}/fresh.md`, agentFile("fresh"));
    fs.rmSync(desk.box.at("home/.claude/notes.md"));
    startAudit(desk.workspace, { mode: "changed" });
    desk.judge("fresh", "keep");
    expect(queueAt(desk).toSorted()).toEqual(["critic", "fresh done", "guide", "scout"]);
  });

  it("keeps to a limit, but for an agent reviewed from its page, and widens without losing a verdict", () => {
    const desk = deskWith(FILES);
    const only = { label: "a filter", agentIds: [desk.agentNamed("scout").id] };
    const { id } = startAudit(desk.workspace, { mode: "full", only });
    desk.judge("guide", "keep");
    expect(queueAt(desk)).toEqual(["guide done", "scout"]);
    expect(startAudit(desk.workspace, { mode: "full" }).id).toBe(id);
    expect(queueAt(desk)).toEqual(["critic", "guide done", "scout"]);
  });
});

describe("a ledger's top-level figures", () => {
  it("are set by the first verdict, and move only when an audit closes", () => {
    const desk = deskWith(FILES);
    startAudit(desk.workspace, { mode: "full" });
    closeAudit(desk.workspace);
    expect(desk.box.exists(LEDGER)).toBe(false);
    expect(() => closeAudit(desk.workspace)).toThrow("No audit is open");

    setDay(desk, "2026-03-01");
    const id = desk.judge("scout", "retire");
    setDay(desk, "2026-03-02");
    desk.yes(id);
    desk.judge("guide", "keep");
    expect(figuresOf(desk)).toEqual(["2026-03-01", 12]);
    closeAudit(desk.workspace);
    expect(figuresOf(desk)).toEqual(["2026-03-02", 10]);
  });

  it("do not pass off a changed agent that was left over as judged", () => {
    const ledger = { evaluated_at: "2020-01-01T00:00:00Z", agents: { guide: { verdict: "Keep" } } };
    const desk = deskWith({ ...FILES, [LEDGER]: JSON.stringify(ledger) });
    desk.judge("scout", "keep");
    closeAudit(desk.workspace);
    startAudit(desk.workspace, { mode: "changed" });
    expect(queueAt(desk)).toEqual(["critic", "guide"]);
  });

  it("stay in a project that the audit never covered", () => {
    const theirs = "other/.claude/stocktake/results.json";
    const desk = deskWith({
      ...FILES,
      "other/.claude/agents/far.md": agentFile("far"),
      [theirs]: '{"evaluated_at": "2020-01-01T00:00:00Z", "total_desc_words": 1}',
    });
    desk.judge("scout", "keep");
    closeAudit(deskIn(desk.box, "other").workspace);
    expect(figuresOf(desk, theirs)).toEqual(["2020-01-01", 1]);
  });
});

describe("from another directory", () => {
  it("the audit goes on, with the user's verdicts and decisions but not the first project's", () => {
    const desk = deskWith({ ...FILES, ...LOCAL });
    for (const name of ["scout", "local"]) desk.judge(name, "retire");
    const other = deskIn(desk.box, "other");
    expect(queueAt(other)).toEqual(["critic", "guide", "scout done"]);
    closeAudit(other.workspace);
    expect([findOpenAudit(desk.workspace), other.toDecide()]).toEqual([null, ["Retire scout"]]);
    expect(deskAt(desk.box, { dir: desk.box.at("project") }).toDecide()).toEqual(["Retire local"]);
    expect(desk.ledger("project/.claude/stocktake/results.json").local.path).toBe(".claude/agents/local.md");
  });

  it("--ledger holds every root's verdicts, and brings no other project's decisions", () => {
    const { box } = deskWith({ ...FILES, ...LOCAL });
    const options = { ledger: box.at("all.json") };
    const desk = deskAt(box, options);
    for (const name of ["scout", "local"]) desk.judge(name, "retire");
    expect([Object.keys(desk.ledger("all.json")), box.exists(LEDGER)]).toEqual([["scout", "local"], false]);
    expect(deskIn(box, "other", options).toDecide()).toEqual(["Retire scout"]);
  });
});

it("suggests a full audit once the current models differ from those of the last", () => {
  const { workspace } = deskWith(FILES);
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
  const desk = deskWith(FILES);
  const agentId = desk.agentNamed("critic").id;
  dismissCandidate(desk.workspace, { agentId, kind: "suppression", text: ORDER, dismissed: true });
  desk.box.write(`${AGENTS}/critic.md`, agentFile("critic", "Reviews.", `${ORDER.replace("80", "90")}\n\n${ORDER}`));
  rescan(desk.workspace);
  const critic = desk.agentNamed("critic");
  const states = critic.suppression.map((each) => isDismissed(desk.workspace, critic, "suppression", each));
  expect(states).toEqual([false, true]);
});
