import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith } from "../decide/testing/app";
import { findReviewLimits } from "./limits";

const CAFE = `${AGENTS}/cafe.md`;
const TEXT = agentFile("cafe", "Finds.", "Visit the café.");
const FILES = { [CAFE]: Buffer.from(TEXT, "latin1"), [`${AGENTS}/scout.md`]: agentFile("scout") };
const CURE = /cafe\.md is not UTF-8.*Save it as UTF-8 first/;
const limitsOf = (app, name) => findReviewLimits(app.workspace, app.agentNamed(name));

it("offers no edit of a file that is not UTF-8, until it is", () => {
  const app = appWith(FILES);
  expect(limitsOf(app, "cafe").verdicts).toEqual(["keep", "dissolve", "retire"]);
  expect(() => app.judge("cafe", "improve")).toThrow(CURE);
  app.box.write(CAFE, TEXT);
  app.judge("cafe", "improve");
});

it("does not offer it as a merge's target", () => {
  const app = appWith({ ...FILES, [`${AGENTS}/guide.md`]: agentFile("guide") });
  expect(limitsOf(app, "scout").mergeTargets).toMatchObject([{ name: "guide" }]);
  expect(() => app.judge("scout", "merge", { into: "cafe" })).toThrow("Choose a target");
});

it("says why there is no Merge where it would be the only target", () => {
  expect(limitsOf(appWith(FILES), "scout").ruledOut).toEqual([{ kind: "merge", why: expect.stringMatching(CURE) }]);
});
