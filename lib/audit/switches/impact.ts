import { isInside } from "@/lib/documents/folders";
import type { Reference } from "@/lib/model/scanning/graph";
import type { Scan } from "@/lib/model/scanning/scan";
import type { Subject } from "./subjects";

export interface Impact {
  /** Every line outside it that names it, or a part of it. */
  references: readonly Reference[];
  /** Those that would stop working, each with what it does. */
  breaks: { reference: Reference; does: string }[];
}

export function findSwitchImpact({ graph }: Scan, subject: Subject): Impact {
  if (subject.agent) {
    const references = graph.referencesTo(subject.agent);
    const launches = references.filter(({ kind, fromAgent }) => kind === "launch" && fromAgent !== subject.id);
    return { references, breaks: launches.map((reference) => ({ reference, does: `launches ${subject.name}` })) };
  }
  const references = graph.referencesInto(subject.name);
  const breaks = references.flatMap((reference) => {
    const { kind, source, names } = reference;
    if (names.kind === "agent") return kind === "launch" ? { reference, does: `launches ${names.name}` } : [];
    // A skill's full name is seldom written but to call it, unless in a rule of permission.
    return kind !== "possible" && source !== "settings"
      ? { reference, does: `names the ${names.kind} ${names.name}` }
      : [];
  });
  return { references, breaks };
}

/** A project's own files run only there, so they go on working where the subject stays. */
export function listBreaksOutside({ breaks }: Impact, projects: readonly string[]): Impact["breaks"] {
  return breaks.filter(({ reference }) => !projects.some((project) => isInside(reference.path, project)));
}
