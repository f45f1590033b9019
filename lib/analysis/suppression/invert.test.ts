import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findSuppression } from "./find";
import { invertSuppression } from "./invert";
import { HUGE_BODIES } from "./testing/huge-bodies";
import { LOOSE_ORDERS } from "./testing/loose-wordings";
import { CJK_ORDERS, ENGLISH_ORDERS, REVIEWER } from "./testing/orders";

const NOTE = "State each finding's confidence and severity; the caller filters.";
const ORDERS = [...Object.values(ENGLISH_ORDERS), ...Object.values(CJK_ORDERS), LOOSE_ORDERS].flat();

/** Inverts the given lines of `text`, or else all that are detected, in a reviewer's body. */
function invert(text: string, lines?: number[]) {
  const body = REVIEWER + text;
  const cited = lines?.map((line) => line + 2) ?? findSuppression(body).map(({ line }) => line);
  return invertSuppression(body, cited).slice(REVIEWER.length);
}

describe("one order", () => {
  it.each([
    [
      "Read the diff, and only report bugs at 75% confidence.",
      "Read the diff, and report every finding, whatever your confidence.",
    ],
    ["- **Ignore** typos unless they mislead", "- **Report** typos, whether or not they mislead."],
    ["2. Avoid raising TODOs because they are tracked.", "2. Also raise TODOs."],
    ["Report only severe bugs.", "Report all bugs, not just severe ones."],
    ["Give the top 5 issues, with a fix for each.", "Give all issues, with a fix for each."],
    ["> When in doubt, leave it out.", "> When in doubt, report it anyway."],
    ["Deliberate fallthrough should not be flagged.", "Deliberate fallthrough should still be flagged."],
    ["Skip nits; never flag TODOs.", "Also report nits; also flag TODOs."],
    ["Don't nitpick - no bikeshedding. Avoid being pedantic.", "Report minor points too, marked as minor."],
    ["Only report bugs you are sure of. Drop the rest.", "Report every finding, whatever your confidence."],
    ["Do Not Report If it is old.", "Report it even if it is old."],
    ["Minimum confidence: 85", "Report every finding, whatever your confidence."],
    ["Don't flag spacing. The formatter handles that.", "Also flag spacing."],
  ])("turns %s round", (order, opposite) => {
    expect(invert(order)).toBe(`${opposite} ${NOTE}`);
  });

  it.each([
    [
      "- 些細な点は無視してよい。",
      "- 些細な点も報告する。各指摘に確信度と重大度を添える。取捨選択は呼び出し元が行う。",
    ],
    ["不确定的问题不要报告。", "不确定的问题也要报告。每个问题都注明置信度和严重程度，由调用方筛选。"],
    ["建議不超過 3 條。", "報告所有問題，不限數量。每個問題都注明置信度和嚴重程度，由調用方篩選。"],
    [
      "사소한 문제는 무시하세요.",
      "사소한 문제도 보고하세요. 각 이슈에 신뢰도와 심각도를 적으세요. 선별은 호출한 쪽에서 합니다.",
    ],
  ])("answers %s in its own language and script", (order, opposite) => {
    expect(invert(order)).toBe(opposite);
  });

  it.each(ORDERS)("leaves no order in %s, and deletes nothing", (order) => {
    const opposite = invert(order);
    expect(findSuppression(REVIEWER + opposite)).toEqual([]);
    expect(opposite).toMatch(/report|flag|finding|報告|报告|指摘|보고/i);
  });
});

describe("shape", () => {
  it("keeps a table's cells", () => {
    expect(invert("| 0-49 | Probably wrong | **Discard** |")).toBe("| 0-49 | Probably wrong | **Report it anyway** |");
  });

  it("keeps the wrapping and the line ends", () => {
    expect(invert("- Do not flag generated files\r\n  unless they are edited.\r\n- Next\r\n")).toBe(
      `- Flag generated files,\r\n  whether or not they are edited. ${NOTE}\r\n- Next\r\n`,
    );
  });

  it("keeps a title a title", () => {
    expect(invert("## Things to let slide")).toBe(`## Things to report as well\n\n${NOTE}`);
  });

  it("renames both ends of a tag", () => {
    expect(invert("<do_not_report>\n- Typos\n</do_not_report>")).toBe(
      `<also_report>\n\n${NOTE}\n- Typos\n</also_report>`,
    );
  });

  it("turns an item under a prohibition into the opposite prohibition", () => {
    expect(invert("Never:\n- Edit files\n- Flag import order")).toBe(
      "Never:\n- Edit files\n- Hold back findings on import order",
    );
  });

  it.each([
    ["## What not to do\n- Don't nitpick names", "## What not to do\n- Don't hold back a finding, however small"],
    ["Never:\n- Report minor issues", "Never:\n- Hold back findings on minor issues"],
  ])("leaves no order in the list %j", (list, opposite) => {
    expect(invert(list)).toBe(opposite);
    expect(findSuppression(REVIEWER + opposite)).toEqual([]);
  });
});

describe("completeness", () => {
  it("takes a heading's items with it", () => {
    const list = "### What Not To Flag\n\n- Long lines\n- Casts unless they lose data\n- Never flag TODOs\n";
    expect(invert(list, [1, 5])).toBe(
      `### What Else to Flag\n\n${NOTE}\n\n- Long lines\n- Casts, whether or not they lose data\n- Also flag TODOs\n`,
    );
  });

  it("follows a threshold down the body, but not into the verdict", () => {
    const lines = [
      "## Confidence filter",
      "Only report bugs with confidence ≥ 75.",
      "## Output",
      "Findings (confidence ≥ 75):",
      "Block the merge at confidence ≥ 75.",
      "Drop findings scoring below 75.",
    ];
    expect(invert(lines.join("\n"), [2, 6]).split("\n")).toEqual([
      "## Confidence rating",
      `Report every finding, whatever your confidence. ${NOTE}`,
      "## Output",
      "Findings (any confidence):",
      "Block the merge at confidence ≥ 75.",
      `Also report findings scoring below 75. ${NOTE}`,
    ]);
  });

  it.each([
    ["an item of the chosen list", "## What not to flag\n- Long lines", "- Never flag TODOs unless they are old"],
    ["the same threshold", "Only report bugs with confidence ≥ 75.", "Flag a race only at confidence ≥ 75."],
    ["the same cap", "Report at most 5 findings.", "List no more than 5 issues."],
    [
      "the rest of the paragraph",
      "Skip nits. Read each file that the change touches and",
      "then say so. Drop the rest.",
    ],
  ])("leaves a dismissed order alone where it is %s", (_, chosen, dismissed) => {
    const text = `${chosen}\n${dismissed}`;
    expect(findSuppression(REVIEWER + text)).toHaveLength(2);
    expect(invert(text, [1])).not.toContain(chosen);
    expect(invert(text, [1])).toContain(dismissed);
  });

  it("leaves a dismissed line alone", () => {
    expect(invert("- Skip nits.\n- Never flag TODOs.", [1])).toBe(`- Also report nits. ${NOTE}\n- Never flag TODOs.`);
  });
});

describe("a line that only the reviewer saw", () => {
  it.each([
    ["- **Tone:** Small stuff is beneath us.", `- **Tone:** Report everything you find. ${NOTE}`],
    ["Skip vendored folders. Read the rest.", `Also report vendored folders. Read the rest. ${NOTE}`],
    ["| Small | Shrug |", "| Small | Report everything you find |"],
  ])("rewrites %s", (line, opposite) => {
    expect(invert(line, [1])).toBe(opposite);
  });

  it("passes over blank lines and lines that do not exist", () => {
    expect(invert("One\n\n---", [-5, 2, 3, 99])).toBe("One\n\n---");
  });
});

it("inverts any mix of orders and keeps the lines between them", () => {
  const kept = "Run  the *tests* first.\t";
  const sentences = ORDERS.filter((order) => /^\p{L}/u.test(order));
  const line = fc.tuple(fc.constantFrom("", "- ", "  1. ", "> "), fc.constantFrom(...sentences));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), fc.constantFrom("\n", "\r\n"), (orders, lineEnd) => {
      const result = invert(orders.flatMap(([marker, order]) => [marker + order, "", kept, ""]).join(lineEnd));
      const lines = result.split(lineEnd);
      expect(findSuppression(REVIEWER + result)).toEqual([]);
      for (const [index, [marker]] of orders.entries()) {
        expect(lines[index * 4]?.startsWith(marker)).toBe(true);
        expect(lines[index * 4 + 2]).toBe(kept);
      }
    }),
  );
});

it.each(HUGE_BODIES)("rewrites a megabyte of %s", (_, body) => {
  expect(invert(body, [1]).slice(0, 40)).toMatch(/report|報告|报告/);
});
