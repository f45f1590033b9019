import { DIALECT_LABELS } from "@/lib/model/agent";
import { groupBy } from "@/lib/model/collections";
import type { Example, RuleInfo } from "@/lib/model/finding";

const INTRODUCTION = `# Rules

<!-- Generated from the rules' metadata by \`npm run docs:rules\`. Edit the rule, not this page. -->

What \`agent-stocktake lint\` and the dashboard check. A \`blocking\` finding makes \`lint\` exit 1, and a rule that is
\`off\` runs only under \`--strict\`. [Commands](commands.md#the-config-file) shows how to set a rule's level. Every
example on this page runs as a test.`;

/** The text of docs/rules.md. */
export function rulesDoc(rules: readonly RuleInfo[]): string {
  const dialects = [...groupBy(rules, (rule) => DIALECT_LABELS[rule.dialect])];
  const index = dialects.flatMap(([label, members]) => [`## ${label}`, table(members)]);
  const details = dialects.flatMap(([label, members]) =>
    [...groupBy(members, (rule) => rule.group)].flatMap(([group, inGroup]) => [
      `## ${label}: ${group}`,
      ...inGroup.flatMap(section),
    ]),
  );
  return `${[INTRODUCTION, ...index, ...details].join("\n\n")}\n`;
}

function table(rules: readonly RuleInfo[]): string {
  const rows = rules.map(({ id, severity, strictSeverity, summary }) => {
    const anchor = id.toLowerCase().replace(/[^\w-]/g, "");
    const strict = strictSeverity === severity ? "" : (strictSeverity ?? "");
    return `| [${id}](#${anchor}) | ${severity} | ${strict} | ${prose(summary).replaceAll("|", "\\|")} |`;
  });
  return ["| Rule | Level | With `--strict` | Summary |", "|---|---|---|---|", ...rows].join("\n");
}

function section({ id, reason, cure, examples }: RuleInfo): string[] {
  return [
    `### ${id}`,
    prose(reason),
    `**Cure:** ${prose(cure)}`,
    "<details><summary>Example</summary>",
    ...exampleBlocks("Reported", examples.failing),
    ...exampleBlocks("Not reported", examples.passing),
    "</details>",
  ];
}

function exampleBlocks(label: string, files: Example): string[] {
  return Object.entries(files).flatMap(([file, text]) => {
    const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
    const fence = "`".repeat(longestRun + 1);
    return [`${label}, \`${file}\`:`, `${fence}\n${text.replaceAll("\0", "␀").trimEnd()}\n${fence}`];
  });
}

/** Outside code spans, Markdown would take `<example>` for a tag and hide it. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|</g, (match) => (match === "<" ? "&lt;" : match));
}
