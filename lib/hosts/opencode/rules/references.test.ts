import { expect, test } from "vitest";
import { sandbox, scanOf } from "@/lib/testing/sandbox";

test.each([
  ["See [this](../gone.md).", ["opencode/broken-link warning 5:12"]],
  ["Read ~/.config/opencode/rules/gone.md.", ["opencode/missing-path warning 5:6"]],
  ["Read ~/.config/opencode/rules/style.md and [the plan](docs/plan.md).", []],
])("%j gives %j", (body, expected) => {
  const box = sandbox({
    "project/.opencode/agents/a.md": `---\ndescription: Helps.\nmode: subagent\n---\n${body}\n`,
    "project/docs/plan.md": "Text.\n",
    "home/.config/opencode/rules/style.md": "Text.\n",
  });
  const { findings } = scanOf(box, { dir: box.at("project") });
  expect(findings.map(({ rule, severity, line, column }) => `${rule} ${severity} ${line}:${column}`)).toEqual(expected);
});
