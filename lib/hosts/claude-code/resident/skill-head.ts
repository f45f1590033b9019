import { type Frontmatter, stringAt } from "../parsing/frontmatter";

const FIRST_LINE_LIMIT = 100;

/** What the top of a skill or a command tells the host's list. */
export interface SkillHead {
  writtenName: string | null;
  /** False where the body's first line stands in for it. */
  hasDescription: boolean;
  /** With `when_to_use`, on one line, and not yet cut. */
  description: string;
  isManualOnly: boolean;
  waitsForPaths: boolean;
}

export function readSkillHead(text: string, frontmatter: Frontmatter): SkillHead {
  const written = readScalar(frontmatter, "description");
  const parts = [written ?? describeByBody(text.slice(frontmatter.bodyStart)), readScalar(frontmatter, "when_to_use")];
  return {
    writtenName: stringAt(frontmatter, "name"),
    hasDescription: written !== null,
    description: parts
      .filter((part) => part !== null)
      .join(" - ")
      .replace(/[\r\n]+/g, " "),
    isManualOnly: /^(true|yes|on|1)$/i.test(readScalar(frontmatter, "disable-model-invocation") ?? ""),
    waitsForPaths: hasPaths(frontmatter),
  };
}

/** Whether a skill or a rule is kept back until a matching file is read. */
export function hasPaths({ entries }: Frontmatter): boolean {
  const patterns = [entries.get("paths")?.value].flat();
  return patterns.some((pattern) => typeof pattern === "string" && !["", "**"].includes(pattern.trim()));
}

export function cutEntry(description: string, limit: number): string {
  return description.length > limit ? `${description.slice(0, limit - 1)}…` : description;
}

function readScalar({ entries }: Frontmatter, key: string): string | null {
  const value = entries.get(key)?.value;
  return (["string", "number", "boolean"].includes(typeof value) && String(value).trim()) || null;
}

function describeByBody(body: string): string {
  const line =
    /\S.*/
      .exec(body)?.[0]
      .trim()
      .replace(/^#+\s+/, "") ?? "Skill";
  return line.length > FIRST_LINE_LIMIT ? `${line.slice(0, FIRST_LINE_LIMIT - 3)}...` : line;
}
