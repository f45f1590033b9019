import path from "node:path";
import { z } from "zod";
import { unique } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import { createDisk } from "@/lib/scan/disk";
import { evidenceJson } from "@/lib/scan/evidence";
import { createScanner } from "@/lib/scan/scanner";
import { holdStill } from "@/lib/scan/still-disk";
import { currentEnvironment } from "../environment";
import { parseFlags, scanFlags } from "../flags";
import { warnOfUnread } from "../problems";
import { printJson } from "../terminal";

const THRESHOLD_HELP = "give a number above 0 and at most 1, such as 0.5.";

const evidenceFlags = scanFlags.extend({
  root: z.string().optional(),
  knownTools: z.string().optional(),
  dupThreshold: z.coerce.number(THRESHOLD_HELP).gt(0, THRESHOLD_HELP).max(1, THRESHOLD_HELP).optional(),
});

export function run(dir: string | undefined, flags: unknown): void {
  const { root, knownTools, ...options } = parseFlags(evidenceFlags, flags);
  if (dir !== undefined && root !== undefined)
    throw new StocktakeError("usage", "Give the folder once: as [dir] or as --root.");
  const tools = knownTools === undefined ? undefined : readToolNames(knownTools);
  const scanOptions = { ...options, dir: dir ?? root ?? null, knownTools: tools };
  const scan = createScanner(scanOptions, currentEnvironment(), holdStill(createDisk())).scan();
  warnOfUnread(scan);
  printJson(evidenceJson(scan));
}

function readToolNames(given: string): string[] {
  const file = createDisk().read(path.resolve(given));
  if (!file.ok) throw new StocktakeError("bad-input", `${file.path}: ${file.message}`);
  const lines = file.text.split(/[\r\n]/).map((line) => line.replace(/#.*/, "").trim());
  const odd = lines.findIndex((line) => !/^[\w.:-]*$/.test(line));
  if (odd !== -1)
    throw new StocktakeError(
      "bad-input",
      `${file.path}:${odd + 1}: This is not a tool's name. Write one name per line.`,
    );
  const names = unique(lines.filter(Boolean));
  if (names.length === 0)
    throw new StocktakeError("bad-input", `${file.path}: It names no tool. Write one name per line.`);
  return names;
}
