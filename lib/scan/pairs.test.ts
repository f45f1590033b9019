import { expect, it } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";
import { createPairFinder } from "./pairs";
import { createScanner } from "./scanner";

const AGENTS = "home/.claude/agents";
const REVIEWS = "Reviews code for idioms, tidy errors and speed, in";

function scanned(options = {}) {
  const box = sandbox({
    [`${AGENTS}/go.md`]: agentFile("go-reviewer", `${REVIEWS} Go.`),
    [`${AGENTS}/rust.md`]: agentFile("rust-reviewer", `${REVIEWS} Rust.`),
    [`${AGENTS}/pg.md`]: agentFile("pg-guru", "Keeps PostgreSQL healthy."),
    [`${AGENTS}/broken.md`]: `\n${agentFile("postgres-pro", "Keeps PostgreSQL healthy.")}`,
    "project/.claude/agents/postgres.md": agentFile("pg-guru", "Looks after indexes and vacuum."),
    "home/.claude/skills/review-go/SKILL.md": agentFile("review-go", "Checks Go packages."),
  });
  const scan = scanOf(box, options);
  const files = new Map(scan.agents.map(({ id, file }) => [id, file]));
  const filesOf = (pairs) => pairs.map(({ a, b }) => [files.get(a), files.get(b) ?? b]);
  return { box, scan, filesOf };
}

it("tells wording from job, among the agents that are active or shadowed", () => {
  const { box, scan, filesOf } = scanned();
  expect(filesOf(scan.nearDuplicates)).toEqual([["go.md", "rust.md"]]);
  expect(scan.nearDuplicates[0].similarity).toBe(0.75);
  expect(filesOf(scan.overlaps)).toEqual([["pg.md", "postgres.md"]]);
  expect(filesOf(scan.skillOverlaps)).toEqual([["go.md", box.at("home/.claude/skills/review-go/SKILL.md")]]);
});

it("takes the threshold for near-duplicates", () => {
  expect(scanned({ dupThreshold: 0.8 }).scan.nearDuplicates).toEqual([]);
});

it("compares again only when an agent or a skill has changed", () => {
  const { box } = scanned();
  const scanner = createScanner({ dir: null }, box.environment);
  const { overlaps } = scanner.scan();
  expect(scanner.scan().overlaps).toBe(overlaps);

  box.write("home/.claude/skills/review-go/SKILL.md", agentFile("review-go", "Checks Go packages, and more."));
  expect(scanner.scan().overlaps).not.toBe(overlaps);
  box.write(`${AGENTS}/rust.md`, agentFile("rust-reviewer", "Reads Rust with care."));
  expect(scanner.scan().nearDuplicates).toEqual([]);
});

it("compares within one host, and Agent Script within one file", () => {
  const [agent] = scanned().scan.agents.filter(({ status }) => status === "active");
  const twins = [
    { ...agent, id: "claude" },
    { ...agent, id: "open", host: "opencode" },
    { ...agent, id: "first", host: "agent-script", localPrefixes: [], path: "one.agent" },
    { ...agent, id: "second", host: "agent-script", localPrefixes: [], path: "one.agent" },
    { ...agent, id: "far", host: "agent-script", localPrefixes: [], path: "two.agent" },
  ];
  const only = [{ a: "first", b: "second" }];
  expect(createPairFinder(0.5)(twins, [])).toMatchObject({ nearDuplicates: only, overlaps: only });
});
