import path from "node:path";
import { z } from "zod";
import { childOf } from "@/lib/documents/tree";
import { type FieldTypes, FLAG, findWrongTypes, TEXT } from "@/lib/hosts/kit/fields";
import { borrowHome, type Homes } from "@/lib/hosts/kit/homes";
import { readMarkdown } from "@/lib/hosts/kit/markdown/read";
import type { Fault, FoundFile, Home, Reading } from "@/lib/hosts/kit/reading";
import type { Survey } from "@/lib/hosts/kit/survey";
import { uniqueBy } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import { PLUGIN_FOLDER } from "../layout/places";

/** Cursor does not name them. */
export const WRITING_TOOLS = "the writing tools";

const FIELD_TYPES: FieldTypes = { name: TEXT, description: TEXT, model: TEXT, readonly: FLAG, is_background: FLAG };
const LENDERS = Object.entries({ ".claude": "claude-code", ".codex": "codex" });
const manifestSchema = z.lazy(() =>
  z.object({ name: z.string().optional(), agents: z.union([z.string(), z.array(z.string())]).optional() }),
);

export interface CursorAgent extends Reading {
  /** What might keep it from loading. Cursor's documentation does not say, so it counts as loaded. */
  doubts: Fault[];
}

export function load({ user, projects, checkout, isWhole }: Homes, survey: Survey): CursorAgent[] {
  const { context } = survey;
  const lenders = context.target.kind === "host-root" ? [] : LENDERS;
  const own = [...projects, ...(user ? [user] : [])].flatMap((home) => [
    home,
    ...lenders.map(([name, lender]) => borrowHome(home, name, lender, context)),
  ]);
  const plugins = [...(user && isWhole ? findLocalPlugins(user, survey) : []), ...(checkout ? [checkout] : [])];
  return [
    ...own.flatMap((home) => survey.findFiles(home, isAgentName)),
    ...plugins.flatMap((home) => findPluginFiles(home, survey)),
  ].map(readAgent);
}

function isAgentName(name: string): boolean {
  return name.endsWith(".md");
}

function findLocalPlugins({ path: folder, root }: Home, { context }: Survey): Home[] {
  const top = path.join(folder, "plugins", "local");
  return context.disk.list(top).map((name) => ({ path: path.join(top, name), scope: "plugin", root }));
}

/** Paths in the manifest, of files or folders, replace `agents/`. */
function findPluginFiles(unnamed: Home, survey: Survey): FoundFile[] {
  const manifest = survey.readJson(path.join(unnamed.path, PLUGIN_FOLDER, "plugin.json"), manifestSchema, "plugin");
  const home = { ...unnamed, plugin: manifest?.name ?? path.basename(unnamed.path) };
  const files = [manifest?.agents ?? "agents"].flat().flatMap((entry) => {
    const at = path.resolve(home.path, entry);
    if (survey.context.disk.kindOf(at) !== "file") return survey.findFiles(home, isAgentName, at);
    return survey.readFile(home, path.dirname(at), path.basename(at)) ?? [];
  });
  return uniqueBy(files, ({ file }) => file.path);
}

function readAgent(found: FoundFile): CursorAgent {
  const read = readMarkdown(found);
  const { fields } = read;
  // Where the YAML is broken, what its author meant is the best guess at the cost.
  const guess = (key: string): string =>
    fields ? "" : (new RegExp(`^${key}: *(.*)`, "m").exec(found.file.text)?.[1] ?? "");
  const name = read.name?.trim() || guess("name") || path.basename(found.relative, ".md");
  const description = read.description || guess("description");
  const nested = found.relative.includes("/") ? [{ message: "It lies in a subfolder. Move it up." }] : [];
  return {
    ...read,
    name,
    description,
    listingLine: `- ${name}: ${description}`,
    residency: {
      words: countWords(description),
      isEstimate: true,
      note: "Cursor's listing is known from reports alone.",
    },
    tools: { kind: "unrestricted" },
    grant: { kind: "all", except: childOf(fields, "readonly")?.data === true ? [WRITING_TOOLS] : [] },
    faults: [],
    doubts: [...read.faults, ...(fields ? findWrongTypes(fields, FIELD_TYPES) : []), ...nested],
  };
}
