import { plural } from "@/lib/model/base/text";
import type { Environment } from "@/lib/model/scanning/disk";
import { createDisk } from "@/lib/scan/disk";
import { lintPaths } from "@/lib/scan/lint";
import { mayBeDefinition } from "@/lib/scan/lint-layouts";
import { plain } from "../colour";
import { reportContext } from "../lint/context";
import { fileSection } from "../lint/text";

/** Enough to act on, without flooding the model's context. */
const SHOWN = 20;

export function blockingReport(file: string, environment: Environment): string | null {
  if (!mayBeDefinition(file, environment, createDisk())) return null;
  const { findings } = lintPaths([file], { skipStrays: true }, environment);
  const blocking = findings.filter((finding) => finding.severity === "blocking");
  if (blocking.length === 0) return null;
  const rest = blocking.length > SHOWN ? ` The first ${SHOWN} follow.` : "";
  return [
    `agent-stocktake: the file was saved, but has ${plural(blocking.length, "blocking finding")} to correct.${rest}`,
    ...fileSection(file, blocking.slice(0, SHOWN), undefined, reportContext(environment, plain)),
  ].join("\n");
}
