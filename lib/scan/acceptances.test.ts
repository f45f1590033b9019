import { expect, test } from "vitest";
import { agentFile, sandbox, scanOf } from "@/lib/testing/sandbox";

const ORDER = "Only report issues that you are at least 80% sure of.";
const RULE = "claude-code/unknown-field";
const scan = (text, file = ".claude/agents/a.md", more = {}) =>
  scanOf(sandbox({ [`project/${file}`]: text, ...more }), { dir: "." });
const withBody = (body) => scan(agentFile("a", "Reviews code.", body)).agents[0];

test.each([
  [`${ORDER} <!-- accept suppression: triaged later -->`, 0],
  [`<!-- accept suppression: triaged later -->\n<!-- accept always-never: NEVER mind -->\n\n${ORDER}`, 0],
  [`- Read it.\r\n  <!-- accept suppression: triaged later -->\r\n- ${ORDER}`, 0],
  [`<!-- accept suppression: triaged later -->\n${ORDER}\n\nReport at most 3 findings.`, 1],
])("a comment accepts the candidate on one line of %j", (body, left) => {
  const agent = withBody(body);
  expect(agent.suppression).toHaveLength(left);
  expect(agent.alwaysNever).toEqual([]);
  expect(agent.acceptedCandidates).toMatchObject([{ kind: "suppression", because: "triaged later" }]);
});

test.each(["<!-- accept suppression: -->", "<!-- accept always-never: why -->", "# accept suppression: a heading"])(
  "%s accepts no suppression",
  (comment) => expect(withBody(`${comment}\n${ORDER}`).acceptedCandidates).toEqual([]),
);

// The second is YAML that the host reads only at its second attempt.
test.each(["Reviews code.", "Use when: a diff is ready"])(
  "in frontmatter it leaves the listing as it is: %s",
  (description) => {
    const plain = agentFile("a", description, "Do it.", "tools: Read\nowner: me\nteam: us\n");
    const before = scan(plain);
    const after = scan(plain.replace(/^(description|owner)/gm, `# accept ${RULE}: read by our catalog\n$&`));
    expect(after.agents[0].listingLine).toBe(before.agents[0].listingLine);
    expect(after.accepted).toMatchObject([{ rule: RULE, line: 7, because: "read by our catalog" }]);
    expect(after.findings).toHaveLength(before.findings.length - 1);
  },
);

test("a blocking finding is not accepted", () => {
  const text = agentFile("a", "Reviews code.", "Do it.", `# accept ${RULE}: why\nowner: me\n`);
  const config = { "project/.claude/stocktake/config.json": JSON.stringify({ rules: { [RULE]: "blocking" } }) };
  expect(scan(text, undefined, config).accepted).toEqual([]);
});

test("in Agent Script it covers the nested prompt", () => {
  const script = `start_agent router:\n    description: "Reviews"\n    reasoning:\n        # accept suppression: by policy\n        instructions: ->\n            | You review code.\n              ${ORDER}\n`;
  expect(scan(script, "a.agent").agents[0]).toMatchObject({
    suppression: [],
    acceptedCandidates: [{ line: 7, because: "by policy" }],
  });
});
