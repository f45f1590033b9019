import { describe, expect, it } from "vitest";
import { readDescription, splitExamples } from "./description";

describe("readDescription", () => {
  it.each([
    ["Tunes queries. ", "Use when a report is slow, e.g. on Mondays.", " Not for schema changes."],
    ["Checks Node.js services. ", "Run after each deploy.", " For front ends, use page-checker instead."],
    ["請求書を点検する。", "月末の締めのときに使う。", "見積書には使わない。"],
    ["检查发票。", "月底结账时使用。", "不适用于报价单。"],
    ["청구서를 점검합니다. ", "월말 마감 때 사용하세요.", " 견적서에는 사용하지 마세요."],
  ])("quotes both clauses of: %s", (job, when, whenNot) => {
    expect(readDescription(job + when + whenNot)).toMatchObject({ when, whenNot: whenNot.trim() });
  });

  it("does not take a when-not for a when", () => {
    expect(readDescription("Formats tables. Do not use when the file is binary.").when).toBeNull();
  });

  it("does not look for clauses inside examples", () => {
    const reading = readDescription(
      "Formats tables. <example>Use it when asked</example><example>Not for me</example>",
    );
    expect(reading).toMatchObject({ when: null, whenNot: null, examples: { count: 2, words: 7 } });
    expect(reading.examples.tokens).toBeGreaterThan(6);
  });

  it("finds nothing in an empty description", () => {
    expect(readDescription("")).toEqual({ when: null, whenNot: null, examples: { count: 0, words: 0, tokens: 0 } });
  });
});

describe("splitExamples", () => {
  it.each([
    ["Sorts mail. Examples:\n\n<example>one</example>", "Sorts mail.", "<example>one</example>"],
    [
      "Sorts mail. Examples:\n- <example>a</example>\n- <example>b</example>\nNot for spam.",
      "Sorts mail. Not for spam.",
      "<example>a</example>\n\n<example>b</example>",
    ],
    ["Sorts mail <EXAMPLE>never closed", "Sorts mail.", "<EXAMPLE>never closed"],
    [
      "Sorts mail. <examples><example>a</example></examples>",
      "Sorts mail.",
      "<examples><example>a</example></examples>",
    ],
    ['Sorts mail. Examples: "tidy my inbox". Not for spam.', "Sorts mail. Not for spam.", 'Examples: "tidy my inbox".'],
    ["Sorts mail.\r\nuser: help\r\nassistant: yes", "Sorts mail.", "user: help\r\nassistant: yes"],
    ["メールを整理する。例：受信箱を片付けて", "メールを整理する。", "例：受信箱を片付けて"],
  ])("splits %j", (description, slim, examples) => {
    expect(splitExamples(description)).toEqual({ slim, examples });
  });

  it.each(["Writes code examples: short ones", "Asks the user: what next?", "<example>only this</example>"])(
    "leaves %j whole",
    (description) => {
      expect(splitExamples(description)).toEqual({ slim: description, examples: "" });
    },
  );
});
