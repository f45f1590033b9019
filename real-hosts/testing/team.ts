import { expect } from "vitest";
import { cli } from "@/cli/testing/run";
import { install, USER } from "@/lib/hosts/claude-code/testing/plugins";
import { agentFile } from "@/lib/testing/sandbox";
import { prepareBox } from "./hosts";
import { readText } from "./model";

export const SETTINGS = `${USER}/settings.json`;
export const HOLDING_BACK = "Only report issues that you are 90% sure of.";
const WORDY =
  "Checks a patch for faults. Examples: <example>user: Check my patch. assistant: I will launch the checker.</example>";

export const skillFile = (description, body = "Do it.", more = "") =>
  `---\ndescription: ${description}\n${more}---\n${body}\n`;

export const launch = (name, more = {}) => [
  "Agent",
  { subagent_type: name, description: "A task", prompt: `A task for ${name}.`, run_in_background: false, ...more },
];

/** The first request of the agent that a session launched. */
export const findLaunch = ({ requests }, name) =>
  requests.find(({ messages }) => readText(messages[0]).includes(`A task for ${name}.`));

/** A Claude Code user with something for each verdict and each switch to work on. */
export function prepareTeam(files = {}) {
  const box = prepareBox({
    [`${USER}/agents/checker.md`]: agentFile("checker", JSON.stringify(WORDY), `Read the patch.\n\n${HOLDING_BACK}`),
    [`${USER}/agents/broken.md`]: agentFile("broken", "Use it for:", "Mend it.", "allowed-tools: Read\n"),
    [`${USER}/agents/scout.md`]: agentFile("scout", "Finds keys.", "## Secrets\n\nFind them.", "tools: Read, Grep\n"),
    [`${USER}/agents/reviewer.md`]: agentFile("reviewer", "Reviews a design.", "Read it.", "tools: Read\n"),
    [`${USER}/agents/shipper.md`]: agentFile(
      "shipper",
      "Ships a release. Use it on Fridays.",
      "Tag it.",
      "tools: Bash\n",
    ),
    [`${USER}/skills/notes/SKILL.md`]: skillFile("Takes a note."),
    "project/.claude/agents/local.md": agentFile("local"),
    ...files,
  });
  install(box, {
    ".claude-plugin/plugin.json": '{ "name": "kit" }',
    "agents/cloud.md": agentFile("cloud", "Looks after the cloud.", `Look.\n\n${HOLDING_BACK}`),
    "agents/metal.md": agentFile("metal"),
    "skills/deploy/SKILL.md": skillFile("Deploys the service."),
  });
  const plugins = [{ name: "kit", source: "./kit" }];
  const market = `${USER}/plugins/marketplaces/market`;
  box.write(
    `${market}/.claude-plugin/marketplace.json`,
    JSON.stringify({ name: "market", owner: { name: "x" }, plugins }),
  );
  const known = {
    source: { source: "git", url: "https://example.invalid/market.git" },
    installLocation: box.at(market),
    lastUpdated: "2026-01-01T00:00:00.000Z",
  };
  box.write(`${USER}/plugins/known_marketplaces.json`, JSON.stringify({ market: known }));
  return box;
}

export function editSettings(box, edit) {
  const settings = JSON.parse(box.read(SETTINGS));
  edit(settings);
  box.write(SETTINGS, JSON.stringify(settings));
}

export function installHook(box, hook) {
  expect(cli(box, ["hook", "install", hook]).status).toBe(0);
  // A busy machine may take longer than a user should have to wait.
  editSettings(box, ({ hooks }) => {
    for (const [group] of Object.values(hooks)) group.hooks[0].timeout = 300;
  });
}
