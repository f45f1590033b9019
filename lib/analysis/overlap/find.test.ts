import fs from "node:fs";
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
    ["backend-developer | Builds backend tasks.", "backend-planner | Plans backend tasks."],
    ["vue-2-expert | Builds Vue 2 apps.", "vue-3-expert | Builds Vue 3 apps."],
    ["planner | Writes an implementation plan.", "plan-reviewer | Reviews an implementation plan."],
    ["reviewer | Reviews essays for tone and grammar.", "code-reviewer | Reviews a diff."],
    ["gardener | Waters ferns. Not for security audits.", "security-auditor | Does security audits."],
    ["one | ", "two | "],
  ])("own different jobs: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toEqual([]);
  });
});

describe("names that say little or mislead", () => {
  const reviewer = "code-reviewer | Reviews a diff for bugs and unclear code.";

  it.each([
    [reviewer, "linus | Brutally honest code review of your latest changes. Flags bugs and bad taste."],
    [reviewer, "shinsa | コードの変更をレビューし、バグや可読性の問題を指摘します。"],
    [reviewer, "quality-gate | Use this agent when you want code reviewed for correctness and readability."],
    ["debugger | For errors and unexpected behavior.", "sherlock | Investigates bugs and finds the root cause."],
    ["commit-writer | Writes a commit message.", "git-scribe | Drafts a commit message from what is staged in git."],
    ["dependency-auditor | Checks dependencies for CVEs.", "supply-chain-guard | Audits dependencies for CVEs."],
    ["perf-tuner | Removes performance bottlenecks.", "kaizen | アプリのボトルネックを計測し、性能を改善します。"],
    ["refactorer | Removes duplication.", "chonggou | 重构专家，在不改变行为的前提下简化代码、消除重复。"],
    ["recruiter | Writes job descriptions.", "talent-scout | Use for hiring: job postings and screening."],
    ["docker-optimizer | Shrinks Docker images.", "whale | Writes and optimizes Dockerfiles."],
    [
      "release-checker | Checks the changelog, licences, secrets and broken links before a tag.",
      "compliance-reviewer | Checks the changelog, licences, secrets and broken links ahead of a tag.",
    ],
  ])("own one job: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toHaveLength(1);
  });

  it.each([
    [reviewer, "sentinel | Scans for injection, XSS and leaked secrets."],
    [reviewer, "performance-reviewer | Reviews a diff for bugs and wasteful code."],
    [reviewer, "contract-reviewer | Reviews NDAs for risky clauses."],
    ["pr-checker | Checks a pull request for bugs.", "pr-writer | Writes the description of a pull request."],
    ["planner | Breaks a feature into a plan.", "momus | Ruthless reviewer of work plans."],
    ["editor | Cuts video with ffmpeg.", "editor | Edits novels and screenplays for pacing."],
    ["monitor | Sets up Prometheus and Grafana.", "monitor | Tracks a brand on social media."],
    ["database-optimizer | Speeds up slow queries.", "database-admin | Looks after backups and replication."],
    ["blog-writer | Writes blog posts.", "blog-reviewer | Critiques blog posts."],
    ["meal-planner | Plans a week of meals.", "trip-planner | Plans a week of travel."],
    ["qianduan | 前端开发工程师，负责实现页面。", "houduan | 后端开发工程师，负责实现服务。"],
  ])("own different jobs: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toEqual([]);
  });
});

describe("names that start alike", () => {
  const lens = (part: string) => `seo-analyzer-${part} | SEO analyzer for ${part} and search rankings.`;

  it.each([
    [lens("headers"), lens("structure")],
    ["acme-ui | UI specialist for components.", "acme-ui-validator | Validator for UI components."],
    ["test-analyzer-coverage | Finds thin tests.", "test-analyzer-patterns | Finds bad habits in tests."],
  ])("split one family's work: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toEqual([]);
  });

  it.each([
    ["acme-ops-k8s | Looks after clusters.", "acme-ops-kubernetes | Looks after clusters and pods."],
    ["security | Security specialist.", "security-reviewer | Looks for vulnerabilities."],
    ["security-hawk | Audits for vulnerabilities.", "security-owl | Audits code for vulnerabilities."],
    ["acme-security-auditor | Looks for holes.", "acme-security-reviewer | Looks for OWASP weaknesses."],
  ])("own one job where they differ by a synonym, a nickname or a title: %s / %s", (a, b) => {
    expect(overlapsOf(a, b)).toHaveLength(1);
  });
});

it("finds the demo's two code reviewers, and no other pair", () => {
  const jobs = fs.readdirSync("examples/demo/agents").map((file) => {
    const [, frontmatter, body] = fs.readFileSync(`examples/demo/agents/${file}`, "utf8").split(/^---$/m);
    const field = (key: string) => new RegExp(`^${key}: (.*)`, "m").exec(frontmatter)?.[1] ?? "";
    return readJob({ name: field("name"), description: field("description"), body });
  });
  const pairs = findOverlaps(jobs, []).amongAgents.map(({ a, b }) => [jobs[a].name, jobs[b].name]);
  expect(pairs).toEqual([["code-reviewer", "pr-checker"]]);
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
