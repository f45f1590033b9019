import { expect, test } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith } from "./testing/app";

test.each([
  ["", true],
  ["<!-- accept suppression: triaged later -->\n", false],
])("an order under %j is inverted by default: %s", (comment, isInverted) => {
  const body = `You review diffs.\n\n${comment}Only report issues that you are at least 80% sure of.`;
  const app = appWith({ [`${AGENTS}/scout.md`]: agentFile("scout", "Reviews code.", body) });
  const [file] = app.preview(app.judge("scout", "improve", { nos: { suppression: "It holds back." } })).files;
  expect(file.after !== file.before).toBe(isInverted);
});
