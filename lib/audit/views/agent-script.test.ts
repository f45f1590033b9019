import { expect, test } from "vitest";
import { formatSummary } from "@/lib/model/ledger/summary";
import { challengesFor } from "@/lib/model/reviews/pressure-test";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import { wordQuestion } from "@/lib/model/reviews/wording";
import { appWith } from "../decide/testing/app";
import { writeBriefing } from "../drafts/briefing";
import { summarize } from "../summary";
import { agentView } from "./agent";
import { overlapView } from "./overlap";
import { overviewView } from "./overview";
import { reviewView } from "./review";

const STEPS = Array.from({ length: 12 }, (_, index) => `      ${index + 1}. Ask the next question.`).join("\n");
const bot = (name, description) => `config:
  developer_name: "${name}"
start_agent router:
  description: "${description}"
  actions:
    find:
      target: "flow://Find_Order"
  reasoning:
    instructions: |
${STEPS}
      Run \`bazel build\`.
    actions:
      look: @actions.find
      lost: @actions.gone
`;

function openBots() {
  const files = {
    "project/a.agent": bot("Shop", "Routes the shop's visitors"),
    "project/b.agent": bot("Desk", "Routes"),
  };
  const { workspace } = appWith(files, { dir: "." });
  return { workspace, router: workspace.scan.agents[0] };
}

test("the questions, the evidence and the pressure test speak of a bot", () => {
  const { workspace, router } = openBots();
  const { wording, clues, pressureFacts } = reviewView(workspace, router.id);
  const questions = QUESTION_IDS.map((id) => wordQuestion(id, wording));
  const [challenge] = challengesFor({ kind: "retire", coveredBy: "" }, EMPTY_REVIEW, pressureFacts, null);
  expect(JSON.stringify([questions, clues])).not.toMatch(/main loop|PATH|older models|session|a script of/);
  expect(challenge.question).toMatch(/^Do customers bring router /);
  expect(writeBriefing(workspace, router)).toContain(questions[3].asks);
});

test("totals go by bot, and namesakes are told apart", () => {
  const { workspace, router } = openBots();
  expect(reviewView(workspace, router.id).reasonFacts).toMatchObject({ totalWords: 4, listedAgents: 1 });
  const { hosts, sessions } = overviewView(workspace);
  expect(hosts[0].groups.totals.map(({ name, words }) => [name, words])).toEqual([
    ["Shop", 4],
    ["Desk", 1],
  ]);
  expect(sessions[0].tokens).toBe(router.listingTokens);
  expect(formatSummary(summarize(workspace), "md")).toMatch(/router \(Shop\).*router \(Desk\).*\(Shop: 4, Desk: 1\)/s);
});

test("Review shows its own file's findings, and a defined action is known", () => {
  const { workspace, router } = openBots();
  const blocking = reviewView(workspace, router.id).fileFindings.filter(({ severity }) => severity === "blocking");
  expect(blocking).toMatchObject([{ rule: "ASV-CFG-002", path: expect.stringContaining("a.agent") }]);
  expect(agentView(workspace, router.id).tools.map(({ note }) => note)).toEqual([
    "defined on line 6; only the org knows whether Find_Order exists",
    "this block does not define it",
  ]);
});

test("a transition is no launch and no permission, and Overlap names the bot", () => {
  const block = (name, more = "") =>
    `subagent ${name}:\n  description: "Tunes slow Postgres queries and their indexes."\n  reasoning:\n    instructions: | Tune.\n${more}`;
  const go = "    actions:\n      go: @utils.transition to @subagent.tuner\n";
  const script = `${bot("Shop", "Routes")}${block("helper", go)}${block("tuner")}`;
  const { workspace, agentNamed } = appWith({ "project/a.agent": script }, { dir: "." });
  const [helper, tuner] = ["helper", "tuner"].map((name) => reviewView(workspace, agentNamed(name).id));

  expect(tuner.reach).toMatchObject({ launchers: [{ label: "helper" }], wording: { reachedFrom: "Reached from" } });
  expect(JSON.stringify([Object.values(tuner.reach.wording), tuner.clues.truthful])).not.toMatch(
    /launch|body|headings/i,
  );
  expect(agentView(workspace, tuner.agent.id).namedBy).toMatchObject([{ wording: { one: "Transition" } }]);
  expect(helper.limits.mergeTargets.find(({ name }) => name === "tuner").lacksTools).toEqual([]);
  const [{ members }] = overlapView(workspace, { page: 1, showIntended: false }).clusters;
  expect(members[0]).toMatchObject({ group: "Shop", model: "the bot's own" });
});
