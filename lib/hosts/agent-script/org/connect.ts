import { z } from "zod";
import type { Environment } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { type Answer, askSf, failure } from "./sf";

export type Query = <Row>(soql: string, row: z.ZodType<Row>) => Answer<Row[]>;

/** Null unless the user asked for an org. Where it cannot be told, every query fails with the reason. */
export function connect({ options, environment }: ScanContext, folder: string): Query | null {
  const asked = options.hostFlags?.org || environment.variables.AGENTSCRIPT_VALIDATION_ORG?.trim();
  if (!asked) return null;

  return (soql, row) => {
    const org: Answer<string> = asked === "default" ? defaultOrg(environment, folder) : { ok: true, value: asked };
    if (!org.ok) return org;
    if (org.value.startsWith("-")) return failure(`"${org.value}" starts with a dash, so it is no org's alias`);
    const words = ["data", "query", "--query", soql, "-o", org.value];
    const reply = askSf(environment, folder, words, z.object({ records: z.array(row) }));
    return reply.ok ? { ok: true, value: reply.value.records } : reply;
  };
}

function defaultOrg(environment: Environment, folder: string): Answer<string> {
  const named = environment.variables.SF_TARGET_ORG || environment.variables.TARGET_ORG;
  if (named) return { ok: true, value: named };
  const settings = z.array(z.object({ value: z.string().nullish() }));
  const reply = askSf(environment, folder, ["config", "get", "target-org"], settings);
  if (!reply.ok) return reply;
  const value = reply.value.find((setting) => setting.value)?.value;
  return value ? { ok: true, value } : failure("sf has no default org");
}
