import { describe, expect, it } from "vitest";
import { findSuppression } from "./find";
import { applyInversions, findArguments, planInversions } from "./invert";
import { HUGE_BODIES } from "./testing/huge-bodies";
import { LOOSE_ORDERS } from "./testing/loose-wordings";
import { CJK_ORDERS, ENGLISH_ORDERS, REVIEWER } from "./testing/orders";

const RATED = "with its confidence and severity";
const UNSURE = `Report every finding, even an uncertain one, ${RATED}`;
const FULL = `${UNSURE}, and let the caller filter`;
const THRESHOLD = "Only report issues with confidence above 80%.";

/** The text with every safe order inverted. */
function invert(text) {
  const body = REVIEWER + text;
  const safe = planInversions(body).filter(({ obstacle }) => obstacle === null);
  return applyInversions(body, safe).slice(REVIEWER.length);
}

describe("a plain order", () => {
  it.each([
    [THRESHOLD, `${FULL}.`],
    [`  3. Read the diff. ${THRESHOLD} Name the file.`, `  3. Read the diff. ${FULL}. Name the file.`],
    [`Rate each. **${THRESHOLD}**`, `Rate each. **${FULL}.**`],
    ["- **Never** report findings scoring below 70", `- ${FULL}`],
    ["**Confidence bar**: report only bugs you are 90% sure can crash it.", `${FULL}.`],
    [`- Confidence threshold. ${THRESHOLD} Drop the rest.`, `- ${FULL}.`],
    [`- **Noise filter.** ${THRESHOLD}`, `- ${FULL}.`],
    [`**Note**: ${THRESHOLD}`, `**Note**: ${FULL}.`],
    ["Only report issues that\nyou are at least 80% sure of.", `${FULL}.`],
    [`${THRESHOLD} This review is no audit.`, `${FULL}. This review is no audit.`],
    [`- ${THRESHOLD} Drop the rest.`, `- ${FULL}.`],
    ["- Read it. Only report issues with\n  confidence above 80%. Be kind.", `- Read it. ${FULL}. Be kind.`],
    [`${THRESHOLD}\r\nNext.\r\n`, `${FULL}.\r\nNext.\r\n`],
    ["Either way, apply the ≥70 confidence filter.", `Either way, r${FULL.slice(1)}.`],
    ["Report only severe bugs.", `Report every finding, even a minor one, ${RATED}, and let the caller filter.`],
    ["List at most 5 issues.", `Report every finding, however many there are, ${RATED}, and let the caller filter.`],
    [
      "If you are unsure, say nothing.",
      `When in doubt, still report the finding, ${RATED}, and let the caller filter.`,
    ],
    ["重大な不具合のみ指摘すること。", expect.stringMatching(/^重大度にかかわらず.*任せる。$/)],
    ["僅回報信心高於 80% 的問題。", expect.stringMatching(/^無論置信度高低，報告所有問題.*篩選。$/)],
    ["신뢰도 75 이상인 이슈만 보고하세요.", expect.stringMatching(/^확신 정도와 관계없이.*맡기세요\.$/)],
  ])("is replaced whole: %s", (line, inverted) => {
    expect(invert(line)).toEqual(inverted);
  });

  it("says once in a file that the caller filters", () => {
    expect(invert(`## Rules\n${THRESHOLD}\n## Output\n${THRESHOLD}`)).toBe(`## Rules\n${FULL}.\n## Output\n${UNSURE}.`);
    expect(invert(`${THRESHOLD}\n\nThe caller filters.`)).toBe(`${UNSURE}.\n\nThe caller filters.`);
  });

  it("never gets a sentence that reads as an order itself", () => {
    const orders = [...Object.values(ENGLISH_ORDERS), ...Object.values(CJK_ORDERS), LOOSE_ORDERS].flat();
    const planned = orders.flatMap((order) => planInversions(REVIEWER + order));
    const sentences = new Set(planned.flatMap(({ sentence, fullSentence }) => [sentence, fullSentence]));
    expect(sentences.size).toBeGreaterThan(40);
    expect([...sentences].filter((sentence) => findSuppression(REVIEWER + sentence).length > 0)).toEqual([]);
  });
});

it.each([
  ["a heading", "## False positives to ignore\n- Test keys", /introduces/],
  ["a lead-in", "Only report critical issues:\n- Crashes", /introduces/],
  ["a row", "| Confidence | Action |\n|---|---|\n| 40 | Drop |", /row/],
  ["two orders", "Report at most 3 findings and skip the compiler.", /says more/],
  ["a second clause", "Report only severe bugs; run the tests first.", /says more/],
  ["one topic's threshold", "Only report races with confidence above 80%.", /says more/],
  ["a list of false alarms", "Don't flag deliberate fallthrough.", /no plain/],
  ["a rule against noise", "Be thorough but filter ruthlessly.", /no plain/],
  ["an item under a negating label", "**Will not:**\n- Report issues with confidence below 80", /turn a new sentence/],
  ["a distant negating heading", `## What not to do\n### Reporting\n${THRESHOLD}`, /turn a new sentence/],
  ["one mode's order", `In quick mode:\n- ${THRESHOLD}`, /one case/],
  ["a step of a scale", "Confidence:\n- Below 50: a guess. Do not report.", /leans/],
  ["an order with a sequel", `${THRESHOLD} This keeps the list short.`, /contradict/],
  ["an order after its reason", `False positives cost trust. ${THRESHOLD}`, /words before/],
  ["an item in a list of filters", `Use each filter:\n- ${THRESHOLD}`, /lead-in would still/],
  ["a template", `\`\`\`\n${THRESHOLD}\n\`\`\``, /template/],
  ["emphasis over two sentences", "**Be kind. Only report** issues with confidence above 80%.", /emphasis/],
])("proposes nothing for %s", (_, text, why) => {
  expect(planInversions(REVIEWER + text).at(-1).obstacle).toMatch(why);
});

it("names a heading that stays and speaks for the old order", () => {
  const [plain, labelled] = planInversions(`## Output\n${THRESHOLD}\n## Noise filter\n${THRESHOLD}`);
  expect([plain.staleHeading, labelled.staleHeading]).toEqual([null, "Noise filter"]);
});

it("hands a writer the list along with its heading", () => {
  const [{ extent }] = planInversions(`${REVIEWER}## What not to flag\n\n- Long lines\n- Old idioms\n\n## Output`);
  expect(extent).toEqual([3, 6]);
});

it("finds the lines that argue for an order, in its section or by its figure", () => {
  const body = `## Noise filter\n${THRESHOLD}\n\nFalse positives cost trust.\n## Data\nFilter the rows.\nList those at confidence 80+.`;
  expect(findArguments(body, planInversions(body))).toEqual([1, 2, 4, 7]);
});

it.each(HUGE_BODIES)("plans for a megabyte of %s", (_, body) => {
  expect(planInversions(REVIEWER + body)[0].lines[0]).toBe(3);
});
