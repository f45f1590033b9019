import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from "js-yaml";

const quoteLineBreaks: ScalarStyleRule = (layout) => {
  if (layout.node.value.includes("\n")) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};

const OPTIONS = { lineWidth: -1, quoteStyle: "double", noRefs: true, skipInvalid: true } as const;

/** Each value on one line, and in quotes wherever YAML 1.1 or 1.2 would take it for something other than its text. */
export function printYaml(value: unknown): string {
  const scalarStyleRules = [quoteLineBreaks, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)];
  return dump(value, { ...OPTIONS, scalarStyleRules }).trimEnd();
}

/** A new Markdown file. A value of several lines is written as a block. */
export function printMarkdownFile(fields: Record<string, unknown>, body: string): string {
  return `---\n${dump(fields, OPTIONS)}---\n\n${body}\n`;
}
