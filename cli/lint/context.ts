import path from "node:path";
import type { Finding } from "@/lib/model/agents/finding";
import { displayPath } from "@/lib/model/base/paths";
import type { Disk, Environment } from "@/lib/model/scanning/disk";
import { createDisk } from "@/lib/scan/disk";
import { type ListedRule, ruleReference } from "@/lib/scan/rule-reference";
import type { Paint } from "../colour";

/** What the formats need besides the result. */
export interface ReportContext {
  environment: Environment;
  rules: ReadonlyMap<string, ListedRule>;
  disk: Disk;
  paint: Paint;
}

export function reportContext(environment: Environment, paint: Paint): ReportContext {
  return { environment, paint, disk: createDisk(), rules: new Map(ruleReference().map((rule) => [rule.id, rule])) };
}

/** With forward slashes, or null for a file outside `folder`. */
export function relativeTo(folder: string, file: string): string | null {
  const parts = path.relative(folder, file).split(path.sep);
  return parts[0] === ".." || path.isAbsolute(parts.join(path.sep)) ? null : parts.join("/") || ".";
}

export function shortPath(file: string, { cwd, home }: Environment): string {
  return relativeTo(cwd, file) ?? displayPath(file, home);
}

/** A numbered rule of a published catalog, whose users know its findings by a leading id. */
export function isCatalogRule(id: string): boolean {
  return /^[A-Z]+-[A-Z]+-\d{3}$/.test(id);
}

export function prefixedMessage({ rule, message }: Finding): string {
  return isCatalogRule(rule) ? `[${rule}] ${message}` : message;
}

/** The rule's cure, or the fix where the finding has a certain one. */
export function cureOf(finding: Finding, { rules }: ReportContext): string {
  return finding.fix ? `${finding.fix.label}.` : (rules.get(finding.rule)?.cure ?? "");
}
