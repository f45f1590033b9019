import { z } from "zod";
import type { Disk } from "@/lib/model/scanning/disk";
import type { ConfigFolder } from "../layout/folders";
import { jsonReader } from "../layout/json-files";
import { findIgnored, readSettingsFiles } from "../layout/settings";

const positive = z.number().positive().optional().catch(undefined);

const readSettingsFile = jsonReader(
  z.object({
    skillOverrides: z.record(z.string(), z.unknown()).catch({}),
    claudeMdExcludes: z.array(z.unknown()).catch([]),
    skillListingMaxDescChars: positive,
    skillListingBudgetFraction: positive,
    disableBundledSkills: z.boolean().optional().catch(undefined),
    env: z.record(z.string(), z.unknown()).catch({}),
  }),
  "{}",
);

export interface ResidentSettings {
  /** By name, from the file with the last word. */
  overrides: ReadonlyMap<string, { value: unknown; path: string }>;
  excludes: string[];
  entryLimit: number;
  budgetFraction: number;
  /** In characters, for every model. */
  fixedBudget: number | null;
  hasBundledSkills: boolean;
}

/** `folders` come strongest first. Lists add up; for everything else the strongest file wins. */
export function readResidentSettings(
  folders: readonly ConfigFolder[],
  disk: Disk,
  variables: Readonly<Record<string, unknown>>,
): ResidentSettings {
  const files = folders
    .filter((folder) => folder.holdsSettings)
    .flatMap((folder) => readSettingsFiles(folder, disk))
    .filter((file) => !findIgnored(file, disk))
    .flatMap(({ path }) => {
      // The scan already reports a file that does not parse.
      const read = readSettingsFile(path, disk);
      return read.status === "ok" ? { path, ...read.value } : [];
    });
  const findStrongest = <Value>(pick: (file: (typeof files)[number]) => Value | undefined): Value | undefined =>
    files.map(pick).find((value) => value !== undefined);
  const overrides = files
    .toReversed()
    .flatMap(({ path, skillOverrides }) =>
      Object.entries(skillOverrides).map(([name, value]) => [name, { value, path }] as const),
    );
  const fixedBudget = Number(
    findStrongest((file) => file.env.SLASH_COMMAND_TOOL_CHAR_BUDGET) ?? variables.SLASH_COMMAND_TOOL_CHAR_BUDGET,
  );

  return {
    overrides: new Map(overrides),
    excludes: files
      .flatMap((file) => file.claudeMdExcludes)
      .flatMap((each) => (typeof each === "string" && each) || []),
    entryLimit: findStrongest((file) => file.skillListingMaxDescChars) ?? 1_536,
    budgetFraction: findStrongest((file) => file.skillListingBudgetFraction) ?? 0.01,
    fixedBudget: fixedBudget > 0 ? fixedBudget : null,
    hasBundledSkills: !findStrongest((file) => file.disableBundledSkills),
  };
}
