import { expect, test } from "vitest";
import { draftReason } from "@/lib/model/reviews/reason";
import { EMPTY_REVIEW } from "@/lib/model/reviews/review";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { reviewView } from "./review";

function viewOf(text, others = {}) {
  const workspace = workspaceOf(sandbox({ "home/.claude/agents/scout.md": text, ...others }));
  return reviewView(workspace, workspace.scan.agents.find(({ name }) => name === "scout").id);
}

test("the reason for Keep owns up to a blocking finding", () => {
  const { reasonFacts } = viewOf(agentFile("scout", "Finds code.", "Look.", "model: claude-3-opus-20240229\n"));
  expect(draftReason({ kind: "keep" }, EMPTY_REVIEW, reasonFacts)).toContain("claude-3-opus-20240229");
});

test("the clearest order to hold findings back comes first, wherever it stands", () => {
  const body = "You review diffs.\n\nSkip nitpicks.\n\nOnly report issues above 80% confidence.";
  const { clues } = viewOf(agentFile("scout", "Reviews code.", body));
  expect(clues.suppression.flatMap(({ place }) => place?.line ?? [])).toEqual([10, 8]);
});

test("the pressure test asks about the skill that launches it, before another agent's mention", () => {
  const { pressureFacts } = viewOf(agentFile("scout"), {
    "home/.claude/agents/a.md": agentFile("a", "Does other work.", "See `scout`."),
    "home/.claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships.\n---\nAsk `scout`.\n",
  });
  expect(pressureFacts.namedBy).toBe("~/.claude/skills/ship/SKILL.md:5");
});

test("a skill that launches the agent is not offered as its replacement", () => {
  const job = "Reviews Terraform plans for drift and destructive changes.";
  const viewWith = (body) =>
    viewOf(agentFile("scout", job), {
      "home/.claude/skills/plan/SKILL.md": `---\ndescription: ${job}\n---\n${body}\n`,
    });
  expect(viewWith("Read the plan.").pressureFacts.held.nearest).toContain("The skill plan has the same job");

  const { clues, pressureFacts } = viewWith('Agent(subagent_type="scout")');
  expect(pressureFacts.held.nearest).not.toContain("plan");
  expect(clues.uniqueness).toMatchObject([{ weight: "fact", text: expect.stringContaining("launches this agent") }]);
});

test("a cited line loses its bullet, and keeps its bold text whole", () => {
  const line = "**Only report issues above 80% confidence.** Be brief.";
  const { clues } = viewOf(agentFile("scout", "Reviews code.", `* ${line}`));
  expect(clues.suppression[0].cite).toBe(`Line 6: “${line}”`);
});

test("a command is looked up on PATH, and named only if it is not there", () => {
  const box = sandbox({
    "home/.claude/agents/scout.md": agentFile("scout", "Builds.", "```sh\nbazel build //all\nninja -C out\n```"),
  });
  box.standIn("ninja", "throw new Error('It must never run.')");
  const workspace = workspaceOf(box);
  const { clues } = reviewView(workspace, workspace.scan.agents[0].id);
  expect(clues.currency.map(({ text }) => text)).toEqual(["`bazel` is not on this machine's PATH."]);
});
