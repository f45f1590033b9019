import { describe, expect, it } from "vitest";
import { findSuppression } from "./find";
import { HUGE_BODIES } from "./testing/huge-bodies";
import { NOT_ORDERS } from "./testing/look-alikes";
import { LOOSE_ORDERS } from "./testing/loose-wordings";
import { CJK_ORDERS, ENGLISH_ORDERS, REVIEWER } from "./testing/orders";

const BY_KIND = [ENGLISH_ORDERS, CJK_ORDERS].flatMap((table) =>
  Object.entries(table).flatMap(([kind, lines]) => lines.map((line) => [line, kind])),
);

/** The text of each hit in a reviewer's body. */
function hitsIn(...lines: string[]) {
  return findSuppression(REVIEWER + lines.join("\n")).map(({ text }) => text);
}

describe("wordings", () => {
  it.each(BY_KIND)("reads %s as %s", (line, kind) => {
    expect(findSuppression(REVIEWER + line)).toMatchObject([{ line: 3, text: line, patterns: [kind] }]);
  });

  it.each(LOOSE_ORDERS)("finds %s", (line) => {
    expect(hitsIn(line)).toEqual([line]);
  });

  it.each(NOT_ORDERS)("passes over %s", (line) => {
    expect(hitsIn(line)).toEqual([]);
  });

  it("quotes the words behind a hit as they were written", () => {
    const [hit] = findSuppression("Please — do NOT report Cosmetic issues.");
    expect(hit?.why).toBe("“do NOT report” with “Cosmetic” holds findings back (noise filter).");
  });

  it("gives a line once, with each of its kinds", () => {
    expect(findSuppression(`${REVIEWER}Skip nits. Report at most 4 findings.`)).toMatchObject([
      { patterns: ["noise-filter", "finding-cap"] },
    ]);
  });
});

describe("context", () => {
  it("reads through emphasis", () => {
    expect(hitsIn("Do **not** _report_ typos.")).toHaveLength(1);
  });

  it("reads no-break spaces as spaces", () => {
    expect(hitsIn("Report at most 4 findings.".replaceAll(" ", "\u00a0"))).toHaveLength(1);
  });

  it("places a wrapped order on the line where it begins, with either line end", () => {
    const body =
      "- Read each handler twice before you\n  write anything. After that, do not\n  report cosmetic issues.";
    expect(findSuppression(body).map(({ line }) => line)).toEqual([2]);
    expect(findSuppression(body.replaceAll("\n", "\r\n"))).toEqual(findSuppression(body));
  });

  it("sees a negation on the line before", () => {
    expect(hitsIn("However long the report becomes, you must never", "skip minor issues.")).toEqual([]);
  });

  it("takes a list's heading and the items with an order of their own", () => {
    const hits = hitsIn("## What not to flag", "- Long lines", "- Old idioms (only flag broken ones)");
    expect(hits).toEqual(["## What not to flag", "- Old idioms (only flag broken ones)"]);
  });

  it("completes an item with its lead-in", () => {
    expect(hitsIn("**Never:**", "- Edit files", "- Flag import order", "- Skip minor issues")).toEqual([
      "- Flag import order",
    ]);
    expect(hitsIn("**Always:**", "- Flag import order")).toEqual([]);
  });

  it.each(["**Will Not:**", "This agent does not", "## What it doesn't do", "You must never:", "<never>"])(
    "takes the items under %s for things not to do",
    (label) => {
      for (const bullet of ["-", "•"])
        expect(hitsIn(label, `${bullet} Edit files`, `${bullet} Overlook minor issues`)).toEqual([]);
    },
  );

  it("reads a negating label inside a fenced prompt, and a crossed-out item", () => {
    expect(hitsIn("```", "Never:", "- Skip minor issues", "```", "- ❌ Skip minor issues")).toEqual([]);
  });

  it.each([
    "Signal over noise: if in doubt, still list the issue.",
    "Never report a bare total.",
    "Do not report a benchmark figure that you did not measure.",
    "Never raise a dialog.",
    "Only flag true bugs, and don't invent any.",
    "Licences have their own check, so do not flag them here.",
    "Do not comment on performance or architecture.",
    "Skip the changelog for trivial edits.",
  ])("takes for no order: %s", (line) => {
    expect(hitsIn(line)).toEqual([]);
  });

  it.each(["Read it and report only **noteworthy** findings.", "Report _only notable_ problems."])(
    "finds %s",
    (line) => {
      expect(findSuppression(REVIEWER + line)).toMatchObject([{ patterns: ["severity-floor"] }]);
    },
  );

  it("does not take an anti-pattern for an order", () => {
    expect(hitsIn("## Anti-patterns", "- Only report critical issues")).toEqual([]);
  });

  it("reads a table row with the table's head", () => {
    const body = `${REVIEWER}| Confidence | Action |\n|---|---|\n| 90 | Report |\n| 40 | Drop |`;
    expect(findSuppression(body)).toMatchObject([{ line: 6, patterns: ["confidence-threshold"] }]);
  });

  it("reads a fenced prompt, but not fenced code", () => {
    expect(hitsIn("```python", "# skip minor issues", "```", "```", "Skip nits.", "```")).toEqual(["Skip nits."]);
  });

  it.each(["```js const a = 1``` is a snippet.", "```python", "<rules>"])("sees an indented order after %s", (line) => {
    expect(hitsIn(line, "", "      Skip nits.")).toEqual(["Skip nits."]);
  });

  it("does not take a builder for a reviewer because one of its steps is to review", () => {
    expect(findSuppression("You build services.\n1. Review the schema\n\nIgnore minor version drift.")).toEqual([]);
  });

  it("does not take a long manual for a reviewer's prompt because it opens on a review", () => {
    const order = "Skip anything trivial.";
    const manual = (sentence: string) => `Plans go to review first.\n\n${`${sentence}\n`.repeat(200)}\n${order}`;
    expect(findSuppression(manual("Copy the template and fill it in."))).toEqual([]);
    expect(findSuppression(manual("Give the findings in this order."))).toMatchObject([{ text: order }]);
  });

  it("takes a count under the terms of a verdict for no cap", () => {
    expect(hitsIn("**To pass:**", "- No more than 2 major issues")).toEqual([]);
    expect(hitsIn("**Output:**", "- No more than 2 major issues")).toHaveLength(1);
  });

  it("leaves a builder's caution alone", () => {
    expect(findSuppression("You write migrations.\n\nBe conservative. When in doubt, leave it out.")).toEqual([]);
  });
});

it.each(HUGE_BODIES)("reads a megabyte of %s", (_, body) => {
  expect(findSuppression(REVIEWER + body)[0]?.line).toBe(3);
});
