import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";
import { plural } from "@/lib/model/base/text";
import type { Disk } from "@/lib/model/scanning/disk";
import { buildConfigJsonSchema } from "@/lib/scan/config-schema";
import { createDisk } from "@/lib/scan/disk";
import { planFixes } from "@/lib/scan/fixes";
import { type LintResult, lintJson, lintPaths } from "@/lib/scan/lint";
import { EXTENSIONS } from "@/lib/scan/lint-layouts";
import { holdStill } from "@/lib/scan/still-disk";
import { paintFor, plain } from "../colour";
import { currentEnvironment } from "../environment";
import { parseFlags, scanFlags } from "../flags";
import { type ReportContext, reportContext } from "../lint/context";
import { githubReport } from "../lint/github";
import { markdownReport } from "../lint/markdown";
import { ruleListJson, ruleListText } from "../lint/rule-list";
import { sarifLog, sarifReport } from "../lint/sarif";
import { textReport } from "../lint/text";
import { printWarnings } from "../problems";
import { printable, warn, writeWhole } from "../terminal";

const count = z.string().regex(/^\d+$/, "give a whole number, such as 0 or 500.").transform(Number);
const lintFlags = scanFlags.extend({
  format: z.enum(["text", "json", "sarif", "github", "markdown"]),
  out: z.string().min(1, "name a file.").optional(),
  listRules: z.boolean().optional(),
  configSchema: z.boolean().optional(),
  base: z.string().min(1, "name a commit, such as origin/main.").optional(),
  budget: count.optional(),
  maxWarnings: count.optional(),
  exclude: z.array(z.string().min(1, "give a glob, such as drafts/**.")).optional(),
  fix: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  dataDir: z.string().min(1).optional(),
});
type Flags = z.infer<typeof lintFlags>;
type Format = Flags["format"];

const REPORTS: Record<Format, (result: LintResult, context: ReportContext) => string> = {
  text: textReport,
  json: (result) => jsonText(lintJson(result)),
  sarif: (result, context) => jsonText(sarifReport(result, context)),
  github: githubReport,
  markdown: markdownReport,
};

export async function run(paths: string[], given: unknown): Promise<void> {
  const flags = parseFlags(lintFlags, given);
  const { format, out } = flags;
  if (flags.budget !== undefined && flags.base === undefined)
    throw new StocktakeError("usage", "--budget judges a change. Add --base REF, such as --base origin/main.");
  if (flags.dryRun && !flags.fix) throw new StocktakeError("usage", "--dry-run shows what --fix would do. Add --fix.");
  const environment = currentEnvironment();
  const context = reportContext(environment, out === undefined ? paintFor(process.stdout, environment) : plain);
  if (flags.listRules || flags.configSchema) {
    deliver(
      flags.listRules ? ruleList(format, context) : jsonText(buildConfigJsonSchema([...context.rules.values()])),
      out,
    );
    return;
  }

  const lint = await prepareLint(paths, flags, context);
  const disk = holdStill(createDisk());
  let result = lint(disk);
  printWarnings([...result.unreadable, ...result.problems]);
  if (result.reviewedFiles.length + result.excluded.length + (result.change?.filesBefore ?? 0) === 0) {
    const hint = paths.length === 0 ? " No host would load a definition here: name a file or a folder." : "";
    throw new StocktakeError("not-found", `Nothing was checked.${hint}`);
  }
  if (out !== undefined) refuseToOverwrite(out, result, context);

  if (flags.fix) {
    const { showFixes, writeFixes } = await import("../lint/fix");
    const plan = planFixes(result, disk, (fixed) => lint(disk, fixed));
    // A report for a program keeps stdout to itself.
    const isStdoutTaken = format !== "text" && out === undefined;
    if (flags.dryRun) showFixes(plan, disk, context, isStdoutTaken ? (text) => process.stderr.write(text) : writeWhole);
    else await writeFixes(plan, disk, flags.dataDir);
    if (!flags.dryRun && plan.overlay.size > 0) result = lint(createDisk());
  }
  process.exitCode = decideExitCode(result, flags.maxWarnings);
  if (!flags.dryRun || format !== "text" || out !== undefined) deliver(REPORTS[format](result, context), out);
}

/** Returns a function that lints the `real` disk, or the one that has fixes laid over it. */
async function prepareLint(
  paths: string[],
  flags: Flags,
  { environment }: ReportContext,
): Promise<(real: Disk, fixed?: Disk) => LintResult> {
  const { format, out, listRules, configSchema, maxWarnings, fix, dryRun, dataDir, base, budget, ...options } = flags;
  if (base === undefined) return (real, fixed = real) => lintPaths(paths, options, environment, fixed);
  const { lintChange } = await import("@/lib/scan/change/lint-change");
  return (real, fixed) => lintChange(paths, { ...options, base, budget }, environment, real, fixed);
}

function decideExitCode({ findings }: LintResult, maxWarnings: number | undefined): number {
  const warnings = findings.filter(({ severity }) => severity === "warning").length;
  const hasTooMany = maxWarnings !== undefined && warnings > maxWarnings;
  if (hasTooMany) warn(`${plural(warnings, "warning")}, and --max-warnings allows ${maxWarnings}.`);
  return hasTooMany || findings.some(({ severity }) => severity === "blocking") ? 1 : 0;
}

function ruleList(format: Format, context: ReportContext): string {
  const rules = [...context.rules.values()];
  if (format === "github" || format === "markdown")
    throw new StocktakeError("usage", "--list-rules prints text, json or sarif. Choose one.");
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
    writeWhole(text);
    return;
  }
  try {
    fs.mkdirSync(path.dirname(out), { recursive: true });
    fs.writeFileSync(out, text);
  } catch (cause) {
    const why = systemCodeOf(cause) ?? messageOf(cause);
    // A later step would take the part for the whole.
    if (["ENOSPC", "EDQUOT", "EFBIG"].includes(why) && fs.statSync(out, { throwIfNoEntry: false })?.isFile())
      fs.truncateSync(out);
    throw new StocktakeError("write-failed", `${out} cannot be written (${why}). Name another file.`, { cause });
  }
  warn(`Wrote ${out}.`);
}
