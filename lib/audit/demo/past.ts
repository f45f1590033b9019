import fs from "node:fs";
import path from "node:path";
import { type Agent, labelOf } from "@/lib/model/agents/agent";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { draftReason } from "@/lib/model/reviews/reason";
import { EMPTY_REVIEW, type Review } from "@/lib/model/reviews/review";
import { DAY_MS } from "@/lib/model/usage";
import { closeAudit, startAudit } from "../audits";
import type { Workspace } from "../context";
import { answerDecision } from "../decide/answer";
import { openDecisions } from "../decide/queue";
import { decisionView } from "../decide/view";
import { rescan } from "../rescan";
import { saveVerdict } from "../review/save";
import { reviewView } from "../views/review";
import { installPlugins } from "./files";

/** Agents that an earlier audit retired, each with what covered it. */
const RETIRED = new Map([
  [
    "todo-finder",
    {
      description:
        "Finds TODO and FIXME comments anywhere in the repository, groups them by folder and author, and estimates how old each one is.",
      coveredBy: "one Grep",
    },
  ],
  [
    "standup-writer",
    {
      description:
        "Writes the daily standup update from yesterday's commits, open pull requests and calendar, in three short bullet points for the team channel.",
      coveredBy: "the team's weekly note",
    },
  ],
]);

/** By days ago. An agent that is not named here was there from the start. */
const STORY: [daysAgo: number, event: { adds: string[] } | { retires: string } | "plugins"][] = [
  [112, { adds: ["standup-writer", "docs-editor"] }],
  [96, { retires: "todo-finder" }],
  [81, { adds: ["query-tuner"] }],
  [61, { retires: "standup-writer" }],
  [53, { adds: ["pr-checker"] }],
  [46, "plugins"],
  [39, { adds: ["test-writer"] }],
  [25, { adds: ["api-designer", "release-notes"] }],
  [17, { adds: ["dependency-auditor"] }],
  [10, { adds: ["accessibility-checker"] }],
];
const FIRST_DAY = 126;

/** The earlier audits were closed with these left over, so that today's has its faults to find. */
const NEVER_REVIEWED = new Set([
  "security-auditor",
  "migration-planner",
  "jenkins-doctor",
  "codebase-explorer",
  "commit-writer",
]);

/** Lives through the demo's past with the clock set back, by the same use cases as a real audit. */
export function replayPast(workspace: Workspace, examples: string, today: number): void {
  const folder = path.join(workspace.scan.target.root, "agents");
  const arrivals = new Set(STORY.flatMap(([, event]) => (event !== "plugins" && "adds" in event ? event.adds : [])));
  const everyone = [...fs.readdirSync(examples).map((file) => path.basename(file, ".md")), ...RETIRED.keys()];

  function add(names: readonly string[]): void {
    for (const name of names) {
      const file = path.join(folder, `${name}.md`);
      const retired = RETIRED.get(name);
      const text = retired
        ? `---\nname: ${name}\ndescription: ${retired.description}\n---\n\nKeep it short.\n`
        : fs.readFileSync(path.join(examples, `${name}.md`));
      fs.writeFileSync(file, text);
      fs.utimesSync(file, new Date(workspace.now()), new Date(workspace.now()));
    }
    rescan(workspace);
  }

  fs.mkdirSync(folder);
  for (const [daysAgo, event] of [
    [FIRST_DAY, { adds: everyone.filter((name) => !arrivals.has(name)) }] as const,
    ...STORY,
  ]) {
    workspace.now = () => today - daysAgo * DAY_MS;
    if (event === "plugins") {
      installPlugins(workspace.scan.target.root);
      rescan(workspace);
    } else if ("adds" in event) add(event.adds);
    else audit(workspace, event.retires);
  }
  workspace.now = Date.now;
}

function audit(workspace: Workspace, retires: string): void {
  startAudit(workspace, { mode: "full" });
  for (const agent of workspace.scan.agents) {
    const name = labelOf(agent);
    if (name === retires || !(NEVER_REVIEWED.has(name) || RETIRED.has(name)))
      review(workspace, agent, RETIRED.get(name)?.coveredBy);
  }
  for (const { reviewId } of openDecisions(workspace)) {
    answerDecision(workspace, {
      reviewId,
      answer: "yes",
      digest: decisionView(workspace, reviewId).preview?.digest ?? "",
    });
  }
  closeAudit(workspace);
}

function review(workspace: Workspace, agent: Agent, coveredBy: string | undefined): void {
  const { revision, reasonFacts } = reviewView(workspace, agent.id);
  const answers: Review["answers"] = Object.fromEntries(QUESTION_IDS.map((id) => [id, { value: "yes", evidence: "" }]));
  const verdict = coveredBy ? ({ kind: "retire", coveredBy } as const) : ({ kind: "keep" } as const);
  const given: Review = { ...EMPTY_REVIEW, answers, verdict };
  if (coveredBy) {
    answers.residency = {
      value: "no",
      evidence: `${agent.descWords} words in every session, for something that a sentence can ask for`,
    };
    given.challenges = [
      {
        role: "plain",
        question: "Would anyone miss it?",
        refutedBy: "yes",
        answer: "no",
        evidence: `Covered by ${coveredBy}`,
      },
    ];
  }
  saveVerdict(workspace, {
    agentId: agent.id,
    sha256: agent.sha256,
    revision,
    review: { ...given, reason: draftReason(verdict, given, reasonFacts, [`Covered by ${coveredBy}`]) },
  });
}
