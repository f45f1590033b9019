import { z } from "zod";
import { accepted, createAgent } from "@/lib/audit/scaffold/create";
import { previewNewAgent } from "@/lib/audit/scaffold/preview";
import { type NewAgentPreview, type NewAgentRequest, newAgentSchema } from "@/lib/model/agents/scaffold";
import { formatNumber, plural } from "@/lib/model/base/text";
import { readOnlyWorkspace, withWorkspace } from "../dry-run";
import { parseFlags } from "../flags";
import { print, warn } from "../terminal";

const OVERLAPS_SHOWN = 5;

const newFlags = newAgentSchema.omit({ name: true, location: true }).extend({
  local: z.boolean().optional(),
  force: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  dataDir: z.string().min(1).optional(),
});

export async function run(name: string, flags: unknown): Promise<void> {
  const { local, force, dryRun, dataDir, ...fields } = parseFlags(newFlags, flags);
  const request: NewAgentRequest = { ...fields, name, location: local ? "local" : "user" };
  // First without the database, so that a refusal leaves nothing behind.
  const preview = accepted(previewNewAgent(readOnlyWorkspace(), request, { force }));
  for (const warning of preview.warnings) warn(`Warning: ${warning}`);

  if (dryRun) {
    // The file alone goes to stdout, so that it can be redirected.
    print(preview.text.trimEnd());
    warn([`Dry run: ${preview.path} was not written.`, ...describeEffects(preview)].join("\n"));
    return;
  }
  await withWorkspace(dataDir, (workspace) => {
    const created = createAgent(workspace, request, { force });
    if (created.changeId === null) print(`${created.path} already reads like this.`);
    else if (created.replaced) print(`Replaced ${created.path}. The dashboard's History can restore the old file.`);
    else print(`Created ${created.path}`);
    print([...describeEffects(created), "Next: open it and write the lines marked TODO."].join("\n"));
  });
}

function describeEffects({ residency, overlaps }: NewAgentPreview): string[] {
  if (!residency) return [];
  const { wordsAdded, tokensAdded, totalWords } = residency;
  const words = plural(Math.abs(wordsAdded), "description word");
  const change = `${wordsAdded < 0 ? "saves" : "adds"} ${words} (about ${plural(Math.abs(tokensAdded), "token")})`;
  const lines = [`It ${change} in every session, for a total of ${formatNumber(totalWords)}.`];
  if (overlaps.length === 0) return [...lines, "No overlap with another agent was found."];
  return [
    ...lines,
    `It overlaps ${plural(overlaps.length, "agent")}${overlaps.length > OVERLAPS_SHOWN ? ", most of all" : ""}:`,
    ...overlaps.slice(0, OVERLAPS_SHOWN).map(({ name, kind, sharedTerms }) => {
      const terms = sharedTerms.length === 0 ? "" : `: ${sharedTerms.slice(0, 6).join(", ")}`;
      return `  ${name} (${kind}${terms})`;
    }),
  ];
}
