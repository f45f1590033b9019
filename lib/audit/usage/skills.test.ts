import fs from "node:fs";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { toSkillUsageJson } from "./output";
import { listRecordedProjects } from "./projects";
import { reportSkillUsage } from "./skills";
import { call, day, home, invoke, iso, jsonl, LOG, PROJECTS, read, result, writeLaunch } from "./testing/records";

const SESSION = `${PROJECTS}/slug/s.jsonl`;
const SKILLS = {
  "home/.claude/skills/ship/SKILL.md": "---\nname: release\ndescription: Ships.\n---\n",
  "home/.claude/commands/git/tidy.md": "Tidies.",
};

const said = (uuid, content, number, more = {}) => ({
  type: "user",
  uuid,
  timestamp: iso(number),
  cwd: "/work",
  message: { content },
  ...more,
});
const typed = (uuid, name, number, more) =>
  said(uuid, `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`, number, more);
const called = (id, skill, number, more = {}) =>
  call(id, "", number, { message: { content: [{ type: "tool_use", id, name: "Skill", input: { skill } }] }, ...more });

function usageIn({ workspace }) {
  const { byPath, coveredDays } = reportSkillUsage(workspace);
  const skills = workspace.scan.resident.map(({ name, path }) => [name, byPath.get(path)]);
  return { coveredDays, ...Object.fromEntries(skills) };
}

test("typed, called and preloaded uses count once each; refusals and quotations do not", async () => {
  const records = [
    typed("u1", "ship", -9),
    called("c1", "release", -8),
    result("c1"),
    called("c2", "ship", -7),
    result("c2", { is_error: true }, "Error: blocked"),
    said("u2", "What does <command-name>/ship</command-name> mean?", -6),
    typed("u3", "git:tidy", -5),
  ];
  const preload = [{ type: "text", text: "<command-name>ship</command-name><skill-format>true</skill-format>" }];
  const box = home({
    ...SKILLS,
    [SESSION]: jsonl(records),
    [`${PROJECTS}/slug/fork.jsonl`]: jsonl(records),
    [`${PROJECTS}/other/t/subagents/agent-a.jsonl`]: jsonl([said("u4", preload, -2, { cwd: "/shop", isMeta: true })]),
  });
  const usage = usageIn(await read(box));
  expect(usage.ship).toEqual({
    uses: 3,
    typed: 1,
    lastUsed: day(-2),
    byProject: new Map([
      ["/work", 2],
      ["/shop", 1],
    ]),
  });
  expect([usage["git:tidy"].uses, usage.coveredDays]).toEqual([1, 9]);
});

test("a refusal that arrives after a read takes the use back", async () => {
  const box = home({ ...SKILLS, [SESSION]: jsonl([called("c", "ship", -1)]) });
  expect(usageIn(await read(box)).ship.uses).toBe(1);
  box.append(SESSION, jsonl([result("c", { is_error: true })]));
  expect(usageIn(await read(box)).ship.uses).toBe(0);
});

test("a project's skill is not credited with its namesake's uses elsewhere", async () => {
  const box = home({ "project/.claude/skills/ship/SKILL.md": "Ships.", [SESSION]: jsonl([typed("a", "ship", -2)]) });
  box.write(`${PROJECTS}/slug/here.jsonl`, jsonl([typed("b", "ship", -1, { cwd: box.at("project") })]));
  const { workspace } = await read(box);
  expect(toSkillUsageJson(workspace.scan, reportSkillUsage(workspace)).skills).toMatchObject([
    { name: "ship", seen: 1, typed: 1, last_used: iso(-1), projects: [{ project: box.at("project"), uses: 1 }] },
  ]);
});

test("transcripts that were read before skills were counted are read again, and no launch is lost or doubled", async () => {
  const box = home({ ...SKILLS, [SESSION]: jsonl([typed("u1", "ship", -20), call("c", "scout", -19)]) });
  writeLaunch(box, "gone", -28);
  const { db } = (await read(box)).workspace;
  db.run(sql`DELETE FROM skill_uses`);
  db.run(sql`UPDATE usage_sources SET skill_periods = NULL`);
  db.run(sql`UPDATE usage_files
    SET stamp = substr(stamp, 1, length(stamp) - 2), cursor = json_remove(cursor, '$.readerVersion')`);
  fs.rmSync(box.at(PROJECTS, "slug/gone"), { recursive: true });
  fs.rmSync(box.at(PROJECTS, "slug/gone.jsonl"));

  const again = await read(box);
  expect([again.agents.scout.seen, again.report.coveredDays]).toEqual([2, 28]);
  expect(usageIn(again)).toMatchObject({ ship: { uses: 1 }, coveredDays: 20 });
});

test("a log of launches covers no day for skills", async () => {
  const seen = await read(home({ ...SKILLS, [LOG]: jsonl([invoke(-20), invoke(-1)]) }));
  expect([seen.report.coveredDays, usageIn(seen).coveredDays]).toEqual([20, 0]);
});

test("projects are named by their sessions, with or without a launch, while they exist", async () => {
  const box = home({ "shop/README.md": "" });
  for (const [index, cwd] of [box.at("shop"), box.at("shop"), box.at("gone"), box.at("home")].entries())
    box.write(`${PROJECTS}/slug/${index}.jsonl`, jsonl([said(`u${index}`, "Hello", -1, { cwd })]));
  expect(listRecordedProjects((await read(box)).workspace)).toMatchObject([{ path: box.at("shop"), sessions: 2 }]);
});
