import { expect, it } from "vitest";
import { agentFile } from "@/lib/testing/sandbox";
import { AGENTS, appWith } from "./testing/app";

const CELL = "Only report issues above 80% confidence";

/** The words that a key would replace, where the reviewer cites the first line of `text`. */
function listReplaced(text) {
  const app = appWith({ [`${AGENTS}/scout.md`]: agentFile("scout", "Reviews.", `You review diffs.\n\n${text}`) });
  const id = app.judge("scout", "improve", { nos: { suppression: "Line 8 holds back." } });
  const { marks } = app.preview(id, { options: { invert: [] } }).files[0];
  expect(marks).not.toEqual([]);
  return marks.flatMap(({ stock }) => stock?.old ?? []);
}

it.each([
  ["- Be brief. Skip nits.", ["Skip nits."]],
  ["Don't flag deliberate fallthrough.", ["Don't flag deliberate fallthrough."]],
  [`| Mode | Rule |\n|---|---|\n| quick | ${CELL} |`, [CELL]],
  [`| Mode | Rule |\n|---|---|\n| quick | ${CELL}, and run no tests |`, []],
  ["## False positives to ignore\n- Test keys", []],
  ["Only report critical issues:\n- Crashes", []],
  ["Report at most 5 findings, and skip the toolchain.", []],
  ["Report at most 5 findings in JSON.", []],
  ["Don't flag style, and run the tests.", []],
  ["- Go easy on people.", ["Go easy on people."]],
  ["Go easy on people. Name the file.", []],
  ["## Go easy", []],
])("in %j the stock sentence replaces %j", (text, replaced) => {
  expect(listReplaced(text)).toEqual(replaced);
});
