import fs from "node:fs";
import path from "node:path";
import { type Random, seededRandom } from "./random";

const words = (list: string): string[] => list.trim().split(/\s+/);

const TECHNOLOGIES = words(`
  Android Angular Ansible AWS Azure Bash C++ Cassandra Django Docker Elasticsearch Electron Elixir FastAPI Flutter Go
  GraphQL Haskell Helm iOS Java Jenkins Kafka Kotlin Kubernetes Laravel MongoDB MySQL Next.js Nginx Node.js PHP
  Playwright PostgreSQL Prometheus Python PyTorch Rails React Redis Rust Scala Snowflake Spark Spring Svelte Swift
  Terraform TypeScript Unity Vue WordPress`);
const TOPICS = words(`
  accessibility analytics authentication backups billing caching compliance concurrency dependencies deployment
  documentation encryption incidents indexing licensing localization logging migrations monitoring networking
  onboarding payments performance privacy refactoring releases routing scheduling search security storage testing`);
const ROLES = words("reviewer architect debugger engineer auditor writer planner tester optimizer researcher");
const VERBS = words(`
  check compare design document explain extract inspect isolate list measure outline profile rank record reduce
  replace reproduce review simplify split summarize trace update validate verify`);
const ADJECTIVES = words(`
  ambiguous brittle cached concurrent deprecated duplicated external failing generated hidden idle legacy missing
  nested optional public recent remote shared slow stale unused`);
const NOUNS = words(`
  adapters alerts assumptions boundaries branches budgets callers changes contracts dashboards defaults endpoints errors
  events findings fixtures flags handlers inputs interfaces issues jobs limits metrics modules options owners queries
  queues records reports requests results retries risks schemas secrets services sessions templates timeouts workers`);
const SYLLABLES = words("ba ce di fo gu ka le mi no pu ra se ti vo zu");
const HEADINGS = words("Approach Checklist Context Examples Handover Limits Output Pitfalls Priorities Workflow");
const TOOLS = [
  "Read, Grep, Glob",
  "Read, Write, Edit, Bash, Grep, Glob",
  '["Read", "Grep", "Bash"]',
  "Read, WebFetch, mcp__tracker__search",
];
/** What the detectors and the rules are there to find. */
const NOTABLE_LINES = [
  "Report only the findings that you are more than 80% sure of.",
  "List at most five issues.",
  "NEVER change a file that you have not read.",
  "You MUST run `npm test` before you answer.",
  "Follow [the style guide](../docs/style.md).",
  "Read `~/.claude/rules/naming.md` first.",
];

interface Job {
  technology: string;
  topic: string;
  role: string;
  /** An invented product name, so that the vocabulary grows with the set as a real one does. */
  product: string;
}

/** Writes Claude Code agents of about 6 KB, forty to a subfolder, and the same ones at every call. */
export function writeAgents(agentsFolder: string, count: number): void {
  const random = seededRandom(11);
  const { between, pick } = random;
  for (let index = 0; index < count; index++) {
    const product = Array.from({ length: between(3, 5) }, () => pick(SYLLABLES)).join("");
    const job = { technology: pick(TECHNOLOGIES), topic: pick(TOPICS), role: pick(ROLES), product };
    const name = `${job.technology.toLowerCase().replace(/\W/g, "")}-${job.topic}-${job.role}`;
    const folder = path.join(agentsFolder, `set-${Math.floor(index / 40) + 1}`);
    fs.mkdirSync(folder, { recursive: true });
    const file = [name, `${name}-${index}`].find((each) => !fs.existsSync(path.join(folder, `${each}.md`)));
    fs.writeFileSync(
      path.join(folder, `${file}.md`),
      `${inventFrontmatter(name, job, random)}\n\n${inventBody(job, random)}\n`,
    );
  }
}

function inventFrontmatter(name: string, job: Job, random: Random): string {
  const { between, pick } = random;
  const { technology, topic, role, product } = job;
  const description = [
    pick([
      `${technology} ${role} for ${topic} in ${product}.`,
      `Use this agent when ${topic} in a ${technology} project needs a ${role}.`,
      `Senior ${role} who knows ${technology}, ${pick(TECHNOLOGIES)} and ${topic}.`,
    ]),
    ...Array.from({ length: between(1, 4) }, () => inventSentence(job, random)),
    pick([`Use proactively after changes to ${product}.`, `Not for ${pick(TOPICS)}.`, `Also covers ${pick(TOPICS)}.`]),
  ].join(" ");
  const example = `<example>user: "${inventSentence(job, random)}"</example>`;
  const spellings = [description, description, description, JSON.stringify(`${description}\n${example}`)];
  return [
    "---",
    `name: ${name}`,
    `description: ${between(0, 12) === 0 ? `>\n  ${description}` : pick(spellings)}`,
    ...(between(0, 4) > 0 ? [`tools: ${pick(TOOLS)}`] : []),
    `model: ${pick(["sonnet", "opus", "haiku", "inherit"])}`,
    "---",
  ].join("\n");
}

function inventBody(job: Job, random: Random): string {
  const { between, pick } = random;
  const several = (low: number, high: number, write: (index: number) => string): string[] =>
    Array.from({ length: between(low, high) }, (_, index) => write(index));
  const sentence = (): string => (between(0, 120) === 0 ? pick(NOTABLE_LINES) : inventSentence(job, random));
  const call = (): string => `const ${pick(NOUNS)} = await ${job.product}.${pick(VERBS)}(${pick(NOUNS)});`;

  function block(): string {
    const kind = between(0, 8);
    if (kind === 0) return ["```ts", ...several(4, 16, call), "```"].join("\n");
    if (kind === 1) return several(2, 5, sentence).join(" ");
    if (kind === 2) return several(3, 8, (index) => `${index + 1}. **${pick(HEADINGS)}** — ${sentence()}`).join("\n");
    if (kind === 3) return several(3, 8, () => `- ${sentence()}`).join("\n");
    return several(5, 12, () => `- ${capitalized(pick(VERBS))} ${pick(ADJECTIVES)} ${pick(NOUNS)}`).join("\n");
  }

  const sections = several(8, 35, () => `## ${pick(HEADINGS)}\n\n${block()}`);
  return [`You are a ${job.technology} ${job.role} who works on ${job.topic}.`, ...sections].join("\n\n");
}

function inventSentence({ technology, topic, product }: Job, { pick }: Random): string {
  const ending = pick([
    `in ${product}`,
    `that affect ${topic}`,
    `before you ${pick(VERBS)} the ${technology} ${pick(NOUNS)}`,
    `and ${pick(VERBS)} their ${pick(NOUNS)}`,
    `when the ${pick(NOUNS)} are ${pick(ADJECTIVES)}`,
  ]);
  return `${capitalized(pick(VERBS))} the ${pick(ADJECTIVES)} ${pick(NOUNS)} ${ending}.`;
}

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
