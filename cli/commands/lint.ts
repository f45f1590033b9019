import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";
import { type LintResult, lintJson, lintPaths } from "@/lib/scan/lint";
import { EXTENSIONS } from "@/lib/scan/lint-layouts";
import { paintFor, plain } from "../colour";
import { currentEnvironment } from "../environment";
import { parseFlags, scanFlags } from "../flags";
import { type ReportContext, reportContext } from "../lint/context";
import { githubReport } from "../lint/github";
import { ruleListJson, ruleListText } from "../lint/rule-list";
import { sarifLog, sarifReport } from "../lint/sarif";
import { textReport } from "../lint/text";
import { printWarnings } from "../problems";
import { printable, warn } from "../terminal";

const lintFlags = scanFlags.extend({
  format: z.enum(["text", "json", "sarif", "github"]),
  out: z.string().min(1, "name a file.").optional(),
  listRules: z.boolean().optional(),
});
type Format = z.infer<typeof lintFlags>["format"];

const REPORTS: Record<Format, (result: LintResult, context: ReportContext) => string> = {
  text: textReport,
  json: (result) => jsonText(lintJson(result)),
  sarif: (result, context) => jsonText(sarifReport(result, context)),
  github: githubReport,
};

export function run(paths: string[], flags: unknown): void {
  const { format, out, listRules, ...options } = parseFlags(lintFlags, flags);
  const environment = currentEnvironment();
  const context = reportContext(environment, out === undefined ? paintFor(process.stdout, environment) : plain);
  if (listRules) {
    deliver(ruleList(format, context), out);
    return;
  }

  const result = lintPaths(paths, options, environment);
  printWarnings([...result.unreadable, ...result.problems]);
  if (result.reviewedFiles.length === 0) {
    const hint = paths.length === 0 ? " No host would load a definition here: name a file or a folder." : "";
    throw new StocktakeError("not-found", `Nothing was checked.${hint}`);
  }
  if (out !== undefined) refuseToOverwrite(out, result, context);
  process.exitCode = result.findings.some((finding) => finding.severity === "blocking") ? 1 : 0;
  deliver(REPORTS[format](result, context), out);
}

function ruleList(format: Format, context: ReportContext): string {
  const rules = [...context.rules.values()];
  if (format === "github") throw new StocktakeError("usage", "--list-rules prints text, json or sarif. Choose one.");
  if (format === "text") return ruleListText(rules, context.paint);
  return jsonText(format === "json" ? ruleListJson(rules) : sarifLog(rules));
}

function jsonText(value: unknown): string {
  return printable(JSON.stringify(value, null, 2));
}

/** `lint --out agents/*.md` makes the shell hand the first definition to `--out`. */
function refuseToOverwrite(out: string, result: LintResult, { disk }: ReportContext): void {
  const target = disk.realPath(path.resolve(out));
  const file = disk.read(target);
  const isDefinition = file.ok && (file.text.startsWith("---") || EXTENSIONS.includes(path.extname(target)));
  if (isDefinition || (file.ok && result.reviewedFiles.some((each) => disk.realPath(each) === target)))
    throw new StocktakeError("usage", `--out would overwrite the definition ${target}. Name another file.`);
}

/** `report` is already safe to print, and may hold our own colours. */
function deliver(report: string, out: string | undefined): void {
  const text = report === "" ? "" : `${report}\n`;
  if (out === undefined) {
    process.stdout.write(text);
    return;
  }
  try {
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.writeFileSync(out, text);
  } catch (cause) {
    const why = systemCodeOf(cause) ?? messageOf(cause);
    throw new StocktakeError("write-failed", `${out} cannot be written (${why}). Name another file.`, { cause });
  }
  warn(`Wrote ${out}.`);
}
