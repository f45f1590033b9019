import { type AcceptedFinding, type Finding, SEVERITIES } from "@/lib/model/agents/finding";
import { clip, formatNumber, plural } from "@/lib/model/base/text";
import type { AgentShift, ChangeSummary } from "@/lib/scan/change/summary";
import type { LintResult } from "@/lib/scan/lint";
import { plain } from "../colour";
import { printable } from "../terminal";
import { describeCost, formatDifference } from "./change";
import { cureOf, type ReportContext, shortPath } from "./context";
import { countFindings, idRanges } from "./text";

/** In characters. Together they stay under the 65,536 that GitHub allows a comment. */
const ROOM = { agents: 8_000, findings: 35_000, minor: 6_000 };
const TEXT_LENGTH = 500;

const SHIFTS: Record<AgentShift["kind"], string> = {
  added: "Added",
  removed: "Removed",
  unlisted: "No longer listed",
  listed: "Now listed",
  grown: "Grown",
  shrunk: "Shrunk",
  renamed: "Renamed",
};

/** A comment for a pull request. */
export function markdownReport(result: LintResult, context: ReportContext): string {
  const { change, findings, accepted } = result;
  const locate = (file: string, line?: number | null): string =>
    asCode(shortPath(file, context.environment) + (line ? `:${line}` : ""));
  function describeFinding(finding: Finding): string {
    const cure = cureOf(finding, context);
    const head = `- **${finding.severity}** ${locate(finding.path, finding.line)} ${asCode(finding.rule)}`;
    return [head, asText(finding.message), ...(finding.message.includes(cure) ? [] : [asText(cure)])].join("\\\n  ");
  }
  const describeAccepted = ({ path, line, rule, because }: AcceptedFinding): string =>
    `- ${locate(path, line)} ${asCode(rule)}: ${asText(because)}`;

  const sorted = SEVERITIES.flatMap((level) => findings.filter(({ severity }) => severity === level));
  const loud = sorted.filter(({ severity }) => severity !== "info");
  const unread = [...result.unreadable, ...result.problems];
  const checked = `${plural(result.reviewedFiles.length, "file")} checked`;
  const footer = [
    change
      ? `${checked} against ${asCode(change.base)} (${change.commit.slice(0, 7)}). Findings that it already had are left out.`
      : `${checked}.`,
    result.excluded.length > 0 ? `${plural(result.excluded.length, "file")} excluded.` : "",
    result.notChecked.length > 0 ? `Not checked: ${idRanges(result.notChecked)}.` : "",
  ];
  const parts = [
    `## Agent Stocktake: ${countFindings(result, plain)}`,
    ...(change ? [describeCost(change), tabulateAgents(change)] : []),
    ...(loud.length > 0
      ? [`### ${change ? "New findings" : "Findings"}`, fit(loud.map(describeFinding), ROOM.findings)]
      : []),
    fold("For information", sorted.slice(loud.length).map(describeFinding)),
    fold("Accepted by a comment", accepted.map(describeAccepted)),
    ...(unread.length > 0
      ? [
          "### Problems in reading",
          fit(
            unread.map(({ path, message }) => `- ${locate(path)}: ${asText(message)}`),
            ROOM.minor,
          ),
        ]
      : []),
    footer.filter(Boolean).join(" "),
  ];
  return printable(parts.filter(Boolean).join("\n\n"));
}

function tabulateAgents({ agents }: ChangeSummary): string {
  if (agents.length === 0) return "";
  const rows = agents.map(({ name, oldName, kind, words }) => {
    const names = oldName === null ? asCode(name) : `${asCode(name)}, was ${asCode(oldName)}`;
    const cells = [names, SHIFTS[kind], formatNumber(words.before), formatNumber(words.after), formatDifference(words)];
    return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  });
  return `| Agent | Change | Words before | After | Difference |\n|---|---|--:|--:|--:|\n${fit(rows, ROOM.agents)}`;
}

function fold(title: string, items: readonly string[]): string {
  if (items.length === 0) return "";
  return `<details><summary>${title} (${formatNumber(items.length)})</summary>\n\n${fit(items, ROOM.minor)}\n\n</details>`;
}

function fit(items: readonly string[], room: number): string {
  let used = 0;
  const shown = items.filter((item) => {
    used += item.length + 1;
    return used <= room;
  });
  const rest = items.length - shown.length;
  return shown.join("\n") + (rest > 0 ? `\n\nAnd ${formatNumber(rest)} more, which \`--format json\` lists.` : "");
}

function asCode(text: string): string {
  const line = clip(text, TEXT_LENGTH);
  const fence = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** GitHub makes mentions, references, links and emoji of these even after a backslash, but not in code. */
const LIVE = /[@$]|#\d|GH-\d|\/\/|www\.|:[\w+-]+:/i;

function asText(text: string): string {
  const line = clip(text, TEXT_LENGTH).replace(/(?<=^| )`[^`]+`(?=[.,:;]?(?: |$))|\S+/g, (word) => {
    if (/^`[^`]+`$/.test(word)) return word;
    return LIVE.test(word) ? asCode(word) : word.replace(/[\\`*_[\]<>|&~#]/g, "\\$&");
  });
  // At the start of a line, these would open a list or underline a heading.
  return line.replace(/^[-+=]/, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2");
}
