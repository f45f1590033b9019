import { expect, it } from "vitest";
import { namedCommands } from "./commands";

const commandsIn = (body: string) => namedCommands(body).map(({ command }) => command);

it.each([
  ["CI=1 sudo alpha run | beta && gamma; cd ..", ["alpha", "beta", "gamma"]],
  ["if alpha; then echo 'a | b'; fi # then | delta", ["alpha"]],
  ["OUT=$(alpha --json)", ["alpha"]],
  ["alpha \\\n  argument \\\n  | beta", ["alpha", "beta"]],
  ["alpha <<'END'\nplain words\nEND\nbeta", ["alpha", "beta"]],
  ['alpha -c "\nimport os\n"\nbeta', ["alpha", "beta"]],
  ["tidy() {\n  alpha\n}\ntidy", ["alpha"]],
  ["./run.sh\n<tool> check\n$RUNNER x\nThen look at it\nfoo --bar\nlimit = 3", []],
])("reads the script %j", (script, commands) => {
  expect(commandsIn(`\`\`\`bash\n${script}\n\`\`\``)).toEqual(commands);
});

it("takes only prompted lines from a session, and none from other code", () => {
  expect(commandsIn("```console\n$ alpha\nall good\n```\n```python\nimport os\n```")).toEqual(["alpha"]);
});

it("takes inline code only where it looks like a command line", () => {
  expect(commandsIn("Run `git diff` or `alpha scan --all`; mind `user id`, `beta` and `go func()`.")).toEqual([
    "git",
    "alpha",
  ]);
});

it("names each program once, at its first line", () => {
  expect(namedCommands("text\r\n`git log`\r\n```sh\r\ngit status\r\n```")).toEqual([{ command: "git", line: 2 }]);
});
