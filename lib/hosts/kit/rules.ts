import path from "node:path";
import { positionOf, type Spot } from "@/lib/documents/tree";
import type { Example, Report, Rule } from "@/lib/model/agents/finding";
import { defineRules, MAX_REPORTS, quoted, type RuleSpec } from "@/lib/rules/define";
import { deferExample, joinExamples } from "@/lib/rules/example";
import type { PlacedBody } from "@/lib/rules/placed-body";
import { createReferenceRules } from "@/lib/rules/references";
import type { KitPlaces } from "./homes";
import { createReadOnlyRule } from "./read-only";
import type { Reading } from "./reading";
import type { HostSpec, Subject, Syntax } from "./spec";

type Fields = Readonly<Record<string, unknown>>;

/** A finding on an agent, at a spot or else at its start. */
export function reportOn({ agent, definition }: Subject, message: string, at?: Spot): Report {
  const { path, firstLine } = agent.excerpt;
  const place = at ? { path: at.source.path, ...positionOf(at) } : { path, line: firstLine, column: 1 };
  return { ...place, message, agentId: definition.id };
}

/** Writes the agents of a rule's example, as a project's files. */
export function createExampleWriter(
  { sharedFolder, extension = ".md" }: KitPlaces,
  syntax: Pick<Syntax, "print">,
): (fields?: Fields, stem?: string) => Example {
  return (fields = {}, stem = "reviewer") =>
    deferExample(`${sharedFolder}/agents/${stem}${extension}`, () =>
      printExample(syntax, { name: stem, ...fields }, "Review the diff."),
    );
}

function printExample(syntax: Pick<Syntax, "print">, { name, ...fields }: Fields, body: string): string {
  return syntax.print({ name, description: "Reviews a change.", ...fields }, body);
}

export function createRules<Agent extends Reading>(spec: HostSpec<Agent>): Rule<Subject<Agent>>[] {
  const readOnlyRule = createReadOnlyRule(spec, createExampleWriter(spec.places, spec.syntax));
  const own = [...spec.rules, readOnlyRule].map((rule) => ({
    ...rule,
    check: (subject: Subject<Agent>) => (subject.definition.status === "active" ? rule.check(subject) : []),
  }));
  return [
    ...defineRules<Subject<Agent>>(spec.id, "Loading", [...createLoadRule(spec), createClashRule(spec)]),
    ...defineRules(spec.id, "Fields", own),
    ...defineRules<Subject<Agent>>(spec.id, "References", createReferenceRulesFor(spec)),
  ];
}

function createLoadRule<Agent extends Reading>(spec: HostSpec<Agent>): RuleSpec<Subject>[] {
  const { label, droppedExample } = spec;
  if (!droppedExample) return [];
  const example = createExampleWriter(spec.places, spec.syntax);
  return [
    {
      id: "not-loaded",
      severity: "blocking",
      summary: "The agent does not load",
      reason: `${label} drops it, so it is never listed or launched. Where the file may be sound, as in another host's folder, this is a warning.`,
      cure: "Do what the message says.",
      examples: { failing: example(droppedExample), passing: example() },
      check(subject): Report[] {
        const { agent, definition, isGuest } = subject;
        if (definition.status !== "not-loaded" || agent.isNote) return [];
        return agent.faults.slice(0, MAX_REPORTS).map(({ at, message, severity, fix }) => ({
          ...reportOn(subject, `${label} does not load this agent. ${message}`, at),
          ...(isGuest ? { severity: "warning" } : { severity, fix }),
        }));
      },
    },
  ];
}

function createClashRule<Agent extends Reading>({ label, places, syntax }: HostSpec<Agent>): RuleSpec<Subject> {
  const example = createExampleWriter(places, syntax);
  return {
    id: "name-clash",
    severity: "warning",
    summary: "Two agents go by one name",
    reason: `${label} launches only one of them. A copy in another host's folder that gives way to this host's own is not reported.`,
    cure: "Rename or remove one of them.",
    examples: {
      failing: joinExamples(example(), example({ name: "reviewer" }, "second")),
      passing: joinExamples(example(), example({}, "second")),
    },
    check(subject): Report[] {
      const { agent, winner, namesake } = subject;
      if (winner && agent.home.lender === undefined) {
        const message = `${label} loads ${winner.file.path} in place of this agent. Rename or remove one of them.`;
        // One scope overriding another is what scopes are for.
        return [{ ...reportOn(subject, message), severity: winner.home === agent.home ? undefined : "info" }];
      }
      if (!namesake) return [];
      const message = `${namesake.file.path} is called ${quoted(agent.name ?? "")} too. ${label} lists both, and can launch only one. Rename one of them.`;
      return [reportOn(subject, message)];
    },
  };
}

function createReferenceRulesFor<Agent extends Reading>({ places, syntax }: HostSpec<Agent>): RuleSpec<Subject>[] {
  const { sharedFolder, userFolder, extension } = places;
  return createReferenceRules<Subject>({
    projectFolder: sharedFolder,
    homeFolder: userFolder.name,
    example: {
      folder: `${sharedFolder}/`,
      written: sharedFolder,
      extension,
      agent: (body, name) => printExample(syntax, { name }, body),
    },
    place({ agent: { file, body: passages, home, isNote, folder }, isGuest, context }): PlacedBody | undefined {
      const [body] = passages;
      if (body?.path !== file.path || isGuest || isNote || home.ignoredBecause) return;
      const userRoot = userFolder.locate(context.environment);
      const [harness, isProject] = [path.dirname(folder), home.scope === "project"];
      return { file, body, harness, base: home.root.base, userRoot, isProject, isLoose: false, context };
    },
  });
}
