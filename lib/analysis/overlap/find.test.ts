import { describe, expect, it } from "vitest";
import { findOverlaps } from "./find";
import { readJob } from "./job";

/** "name | description | body" */
function jobOf(written: string) {
  const [name = "", description = "", body = ""] = written.split(" | ");
  return readJob({ name, description, body });
}

const overlapsOf = (...agents: string[]) => findOverlaps(agents.map(jobOf), []).amongAgents;

describe("two agents alone", () => {
  it.each([
    ["pg-guru | Keeps PostgreSQL fast and healthy.", "postgres-engineer | Indexes, vacuum and replication."],
    ["k8s-specialist | Looks after clusters.", "KubernetesEngineer | Writes manifests."],
    ["vuln-scanner | Looks for OWASP weaknesses.", "acme:security-reviewer | Reads a branch as an attacker would."],
    ["bug-fixer | Mends what is broken.", "root-cause-analyst | Works back from a stack trace to the fault."],
    ["unit-test-generator | Covers new functions.", "test-writer | Adds the cases that are missing."],
    ["changelog-generator | Lists what shipped.", "release-notes-writer | Tells customers what is new."],
    ["marple | Diagnoses a crash and finds its root cause.", "debugger | For when something breaks."],
    ["helper-one | セキュリティの脆弱性をレビューする。", "security-auditor | Looks for holes."],
    ["문서-작성 | 프로젝트 문서를 작성합니다.", "文档专家 | 编写项目文档。"],
    ["sourdough-expert | Advice on sourdough starters.", "sourdough-coach | Helps a sourdough loaf to rise."],
    ["first | Waters the ferns.", "second | Waters the ferns."],
  ])("own one job: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toHaveLength(1);
  });

  const template = (name: string, subject: string) =>
    `${name} | Reviews ${subject} code for idioms, error handling, concurrency and speed. Use after each change.`;

  it.each([
    [template("go-reviewer", "Go"), template("rust-reviewer", "Rust")],
    [template("c-reviewer", "C"), template("cpp-reviewer", "C++")],
    [template("frob-reviewer", "Frob"), template("quux-reviewer", "Quux")],
    [template("reviewer", "Java"), template("reviewer", "Ruby")],
    [template("python-reviewer", "Python"), template("code-reviewer", "any")],
    ["django-developer | Builds Django sites.", "django-reviewer | Reviews Django sites."],
    ["vue-2-expert | Builds Vue 2 apps.", "vue-3-expert | Builds Vue 3 apps."],
    ["planner | Writes an implementation plan.", "plan-reviewer | Reviews an implementation plan."],
    ["reviewer | Reviews essays for tone and grammar.", "code-reviewer | Reviews a diff."],
    ["gardener | Waters ferns. Not for security audits.", "security-auditor | Does security audits."],
    ["one | ", "two | "],
  ])("own different jobs: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toEqual([]);
  });
});

it("gives each agent's own words as the reason", () => {
  const [overlap] = overlapsOf("a11y-auditor | Checks WCAG.", "accessibility-reviewer | Tries a screen reader.");
  expect(overlap.sharedTerms).toEqual(["a11y", "wcag", "accessibility", "screen", "reader"]);
});

it("counts the body's headings", () => {
  const similarityWith = (body: string) =>
    overlapsOf(`docs-writer | Writes guides. | ${body}`, "documenter | Writes tutorials.")[0].similarity;
  expect(similarityWith("## Tutorials")).toBeGreaterThan(similarityWith("## Payments"));
});

it("discounts what the whole collection repeats", () => {
  const agents = Array.from(
    { length: 40 },
    (_, n) => `w${n} | Acme payments compliance desk for topic${n} and area${n}.`,
  );
  expect(overlapsOf(...agents.slice(0, 2))).toHaveLength(1);
  expect(overlapsOf(...agents)).toEqual([]);
});

it("finds the one pair among thousands", () => {
  const crowd = Array.from({ length: 2000 }, (_, n) => `tool${n}-expert | Knows tool${n} inside out.`);
  expect(overlapsOf(...crowd, "tool7-developer | Builds on tool7.")).toMatchObject([{ a: 7, b: 2000 }]);
});

it("compares skills with agents, and not with each other", () => {
  const skills = ["pdf | Fills in forms.", "commit | Writes a commit message.", "git-commit | Commits staged work."];
  const { amongAgents, withSkills } = findOverlaps([jobOf("committer | Writes commit messages.")], skills.map(jobOf));
  expect(amongAgents).toEqual([]);
  expect(withSkills.map(({ b }) => b)).toEqual([1, 2]);
});
