import { VERDICT_KINDS } from "@/lib/model/reviews/verdict";
import type { Host } from "@/lib/model/scanning/host";
import { discover } from "./discover";
import { createEditor } from "./editor";
import type { Reading } from "./reading";
import { createRules } from "./rules";
import type { HostSpec, Subject } from "./spec";
import { createUsage } from "./usage";

/** A host that keeps its agents as files in an `agents` folder, from what is particular to it. */
export function defineHost<Agent extends Reading>(spec: HostSpec<Agent>): Host<Subject<Agent>> {
  return {
    ...spec,
    wording: { paidIn: "every session" },
    verdicts: VERDICT_KINDS,
    discover: (context) => discover(spec, context),
    rules: createRules(spec),
    editor: createEditor(spec),
    usage: spec.records && createUsage(spec, spec.records),
  };
}
