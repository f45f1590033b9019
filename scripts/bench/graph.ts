import fs from "node:fs";
import path from "node:path";
import { formatNumber } from "@/lib/model/base/text";
import { createScanner } from "@/lib/scan/scanner";
import { createHome, type Home } from "./home";
import { seededRandom } from "./random";
import type { Row } from "./row";
import { BIN, measurePeakMegabytes, median, runNode, timeMilliseconds } from "./timing";

const AGENTS = 100;
const FILES_PER_AGENT = 10;
const LINES_PER_FILE = 100;
const ROUNDS = 3;
const EVIDENCE = [BIN, "evidence"];
const WORDS = "read the change and list what each step needs before you write a short plan for review with tests".split(
  " ",
);

export function graphRows(scratch: string): Row[] {
  const [small, large] = [measure(scratch, AGENTS), measure(scratch, AGENTS * 10)];
  const ratio = { times: large.milliseconds / small.milliseconds, of: `${AGENTS} agents` };
  return [small, { ...large, ratio, bar: { times: 10, peakMegabytes: 500 } }];
}

function measure(scratch: string, agents: number): Row {
  const home = createHome(scratch, agents);
  writeSkills(home, agents * FILES_PER_AGENT);
  const launched = runNode(home, EVIDENCE).stdout.match(/"reached_by": ?"name"/g)?.length ?? 0;
  if (launched < agents / 2) throw new Error(`Only ${launched} of ${agents} agents were found to be launched.`);
  return {
    what: `\`evidence\`, ${formatNumber(agents)} agents and ${formatNumber(agents * FILES_PER_AGENT)} other files`,
    milliseconds: median(Array.from({ length: ROUNDS }, () => timeMilliseconds(() => runNode(home, EVIDENCE)))),
    peakMegabytes: measurePeakMegabytes(home, EVIDENCE),
  };
}

/** Skills of ten files. Each file has about 8 kB of prose, points to another, and launches and mentions agents. */
export function writeSkills({ path: home, root, variables }: Home, files: number): void {
  const { agents } = createScanner({ dir: null }, { cwd: home, home, platform: process.platform, variables }).scan();
  const names = agents.flatMap(({ name }) => name ?? []);
  const { pick, between } = seededRandom(files);
  for (let index = 0; index < files; index++) {
    const [skill, step] = [Math.floor(index / 10), index % 10];
    const lines = [
      step === 0 ? `---\ndescription: Runs flow ${skill}.\n---` : `# Step ${step}`,
      `Agent(subagent_type="${pick(names)}")`,
      `Then use the \`${pick(names)}\` agent. The notes of ${pick(names)} may help.`,
      `Go on with [another step](../flow-${between(0, files / 10)}/step-${between(1, 10)}.md).`,
      ...Array.from({ length: LINES_PER_FILE }, () => Array.from({ length: 16 }, () => pick(WORDS)).join(" ")),
    ];
    const folder = path.join(root, "skills", `flow-${skill}`);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, step === 0 ? "SKILL.md" : `step-${step}.md`), `${lines.join("\n")}\n`);
  }
}
