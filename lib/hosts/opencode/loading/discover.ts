import path from "node:path";
import { lineOf } from "@/lib/documents/tree";
import type { LintSubject } from "@/lib/model/agents/finding";
import { unique } from "@/lib/model/base/collections";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import type { ScanProblem } from "@/lib/model/scanning/scan";
import type { Version } from "../catalog/catalog";
import { findCompanions } from "../layout/companions";
import type { Document } from "../layout/documents";
import { describeReach } from "../layout/reach";
import { chosenVersion, readSetup, type Setup } from "../layout/setup";
import { PLUGIN } from "../slim/catalog";
import type { PromptFile } from "../slim/prompts";
import { schemaFaultsOf } from "../slim/schema";
import { buildDefinition } from "./definition";

/** One file, with the whole setup around it. */
export interface OpenCodeSubject extends LintSubject {
  setup: Setup;
  file: Document | PromptFile;
}

export function discover(context: ScanContext): Partial<Discovery<OpenCodeSubject>> {
  const setup = readSetup(context);
  if (!setup) {
    const chosen = chosenVersion(context);
    return chosen ? { facts: { assumed: chosen } } : {};
  }
  const { roster, slim, shelf, promptFiles, version, facts } = setup;
  const searched = searchedBy(setup);
  if (!facts.assumed) return { searched };

  const documents = [...roster.documents, ...slim.documents];
  const definitions = roster.agents.map((agent) => buildDefinition(agent, setup));
  // Findings quote their file, and the inline config is a variable's value.
  const files = [...documents.filter(({ source }) => !source.isPrivate), ...promptFiles];
  return {
    definitions,
    subjects: files.map((file) => ({ path: file.file?.path ?? "", root: file.place.root.path, setup, file })),
    roots: unique(roster.agents.map(({ home }) => home.place.root)),
    companions: documents.length > 0 ? findCompanions(setup) : [],
    unreadable: [...shelf.unreadable],
    problems: [...shelf.problems, ...documents.flatMap((document) => listProblems(document, version))],
    searched,
    facts,
    reach: describeReach(setup, definitions),
  };
}

function searchedBy({ layout, context }: Setup): string[] {
  if (context.target.kind === "file") return [context.target.path];
  return [layout.global, layout.slim.project].flatMap((place) => (place ? [path.join(place.folder, "agents")] : []));
}

/** What the host does about a config that it cannot read, as a sentence. */
export function fateOfBrokenConfig({ kind }: Document, version: Version): string {
  if (kind === "slim") return `${PLUGIN} discards the whole file, and only logs a warning.`;
  return version === 1 ? "OpenCode 1 does not start." : "OpenCode 2 can use nothing in it.";
}

/** A config that counts for nothing changes every total, so it is named above them as well as linted. */
function listProblems(document: Document, version: Version): ScanProblem[] {
  if (document.kind === "markdown") return [];
  const fault = document.fault ?? (document.kind === "slim" ? schemaFaultsOf(document)[0] : undefined);
  if (!fault) return [];
  const cause = document.fault ? `It does not parse (${fault.cause}).` : `Here ${fault.cause}.`;
  const message = `${cause} ${fateOfBrokenConfig(document, version)} Mend this line.`;
  const unknown = document.fault ? { unknownScope: document.place.scope } : {};
  return [{ path: document.source.path, line: lineOf(fault.at), message, ...unknown }];
}
