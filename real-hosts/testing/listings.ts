import { estimateTokenCount } from "tokenx";
import { expect } from "vitest";
import { BUILT_INS } from "@/lib/hosts/opencode/catalog/catalog";
import { listReadings } from "@/lib/model/agents/agent";
import { sumOf } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import { scanOf } from "@/lib/testing/sandbox";
import { prepareBox, runClaude, runOpenCode } from "./hosts";
import { readText } from "./model";

const AGENTS =
  /^Available agent types for the Agent tool:\n(.*?\(Tools: [^\n]*\))\n\n(?:When you launch|The following)/ms;
const SKILLS = /^The following skills are available for use with the Skill tool:\n\n(.*?)(?:\n\n|$(?!\n))/ms;
const SUBAGENTS = /^Available (?:agent types and the tools they have access to|subagents):\n(.*)/ms;

const splitEntries = (text) => (text ? text.split(/\n(?=- )/).sort() : []);
const joinLines = (items) => items.flatMap(({ listingLine }) => listingLine ?? []).join("\n");

export const readName = (entry) => /^- (.*?)(?: \(.*?\))?(?:: |$)/.exec(entry)[1];
export const countTokens = (entries) => sumOf(entries, (entry) => estimateTokenCount(entry));
export const countDescriptionWords = (entries) =>
  sumOf(entries, (entry) => countWords(entry.replace(/^- .*?(?:: |$)/, "").replace(/ \(Tools: .*\)$/, "")));

/** The listings in a session's first request, with Claude Code's own entries. */
export function readWholeListing({ first, exitCode, output }) {
  expect(exitCode, output).toBe(0);
  const text = readText(first.messages);
  return { agents: splitEntries(AGENTS.exec(text)?.[1]), skills: splitEntries(SKILLS.exec(text)?.[1]) };
}

let bundled = null;
/** What Claude Code lists where there are no files. */
export function askForBundled() {
  bundled ??= runClaude(prepareBox()).then(readWholeListing);
  return bundled;
}

/** What Claude Code lists from the files. */
export async function askClaude(box, options = {}) {
  const own = Object.values(await askForBundled()).flat();
  // Settings can cut the host's own entries short, or down to a name.
  const toOpening = (entry) => (entry.includes(": ") ? entry.replace(/…$/, "") : `${entry}:`);
  const isFromFile = (entry) => !own.some((each) => each.startsWith(toOpening(entry)));
  const { agents, skills } = readWholeListing(await runClaude(box, options));
  return { agents: agents.filter(isFromFile), skills: skills.filter(isFromFile) };
}

export function predictClaude(box, cwd = "project") {
  const scan = scanOf({ environment: { ...box.environment, cwd: box.at(cwd) } }, { hosts: ["claude-code"] });
  return {
    agents: splitEntries(joinLines(listReadings(scan.agents))),
    skills: splitEntries(joinLines(scan.resident.filter(({ sent }) => sent))),
  };
}

/** Returns the listing on which the two agree. */
export async function expectClaudeAgrees(box, cwd = "project") {
  const ours = predictClaude(box, cwd);
  const sent = await askClaude(box, { cwd });
  expect(ours).toEqual(sent);
  return sent;
}

const isFromConfig = (entry) => !BUILT_INS.has(readName(entry));

/** Returns the listing on which the two agree, and the session. */
export async function expectOpenCodeAgrees(version, box, options) {
  const scan = scanOf(box, { hosts: ["opencode"], hostFlags: { opencode: String(version) } });
  const session = await runOpenCode(version, box, options);
  expect(session.exitCode, session.output).toBe(0);
  const { description } = session.first.tools.find(({ name }) => name === (version === 1 ? "task" : "subagent"));
  const whole = splitEntries(SUBAGENTS.exec(description)[1]);
  const builtIns = [...BUILT_INS].flatMap(([name, { mode }]) => (mode === "subagent" ? name : []));
  expect(whole.map(readName)).toEqual(expect.arrayContaining(builtIns));
  const listing = whole.filter(isFromConfig);
  expect(splitEntries(joinLines(listReadings(scan.agents)))).toEqual(listing);
  return { ...session, listing };
}
