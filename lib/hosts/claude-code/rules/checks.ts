import { findDifference } from "@/lib/documents/difference";
import type { Example, Fix, Report, Rule, RuleInfo, Topic } from "@/lib/model/agents/finding";
import { positionAt } from "@/lib/model/base/text";
import type { TextFile } from "@/lib/model/scanning/disk";
import { defineRules, type RuleSpec } from "@/lib/rules/define";
import type { AgentSubject, Subject } from "../loading/subject";
import type { Entry } from "../parsing/frontmatter";

type Place = Pick<Report, "path" | "line" | "column">;
type InFile = { file: TextFile };

export interface AgentRuleSpec extends RuleSpec<AgentSubject> {
  /** Notes are spared every rule but those about being one. */
  appliesToNotes?: boolean;
}

export function agentRules(group: string, topic: Topic, specs: readonly AgentRuleSpec[]): Rule<Subject>[] {
  const onAgent = ({ appliesToNotes = false, check, ...text }: AgentRuleSpec): RuleSpec<Subject> => ({
    topic,
    ...text,
    check: (subject) =>
      subject.kind === "agent" && (appliesToNotes || !subject.isNote) ? check(subject) : "not-applicable",
  });
  return defineRules("claude-code", group, specs.map(onAgent));
}

export function entryOf(agent: AgentSubject, key: string): Entry | undefined {
  return agent.loaded.frontmatter.entries.get(key);
}

export function atLine({ file }: InFile, line: number, column = 1): Place {
  return { path: file.path, line, column };
}

export function atOffset({ file }: InFile, offset: number): Place {
  return { path: file.path, ...positionAt(file.text, offset) };
}

export function atValue(subject: InFile, entry: Entry): Place {
  return atOffset(subject, valueSpanOf(subject, entry).start);
}

/** From the first character after the colon and its blanks, to the end of the entry. */
export function valueSpanOf({ file }: InFile, entry: Entry): { start: number; end: number } {
  const start = entry.raw === "" ? entry.start : file.text.lastIndexOf(entry.raw, entry.end - entry.raw.length);
  return { start, end: start + entry.raw.length };
}

export function replacing({ file }: InFile, label: string, span: { start: number; end: number }, text: string): Fix {
  return { label, edits: [{ kind: "replace", path: file.path, start: span.start, end: span.end, text }] };
}

export function rewriting({ file }: InFile, label: string, after: string): Fix | undefined {
  return after === file.text ? undefined : { label, edits: [findDifference(file.path, file.text, after)] };
}

/** Replaces a one-word value, and keeps its quotes and any comment after it. */
export function replacingWord(subject: InFile, label: string, entry: Entry, word: string): Fix {
  const old = String(entry.value).trim();
  const value = valueSpanOf(subject, entry);
  const at = entry.raw.indexOf(old);
  return replacing(
    subject,
    label,
    at === -1 ? value : { start: value.start + at, end: value.start + at + old.length },
    word,
  );
}

export function removingEntry(subject: InFile, entry: Entry): Fix {
  const end = subject.file.text[entry.end] === "\n" ? entry.end + 1 : entry.end;
  return replacing(subject, `Remove ${entry.key}`, { start: entry.start, end }, "");
}

/** An example file: `more` holds whole lines of frontmatter. */
export function exampleAgent(more = "", body = "Review the change.", name = "reviewer"): string {
  return `---\nname: ${name}\ndescription: Reviews a change.\n${more === "" ? "" : `${more}\n`}---\n\n${body}\n`;
}

export function reviewer(text: string): Example {
  return { "agents/reviewer.md": text };
}

export function inPlugin(files: Example, manifest = '{ "name": "kit" }'): Example {
  return { ".claude-plugin/plugin.json": `${manifest}\n`, ...files };
}

/** Examples that differ in some lines of frontmatter. */
export function frontmatterExamples(failing: string, passing: string): RuleInfo["examples"] {
  return { failing: reviewer(exampleAgent(failing)), passing: reviewer(exampleAgent(passing)) };
}
