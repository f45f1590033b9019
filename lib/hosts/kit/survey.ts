import path from "node:path";
import type { z } from "zod";
import { isInside } from "@/lib/documents/folders";
import { parseJsonc } from "@/lib/documents/jsonc";
import { lineOf } from "@/lib/documents/tree";
import type { HostId, Scope } from "@/lib/model/agents/agent";
import { memoize } from "@/lib/model/base/collections";
import { type Parsed, parseJson } from "@/lib/model/base/json";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { Companion, ScanProblem, UnreadableDefinition } from "@/lib/model/scanning/scan";
import type { FoundFile, Home } from "./reading";

const parseSettings = memoize(({ path, text }: TextFile) =>
  parseJsonc({ path, text, syntax: "json", isPrivate: false }),
);

/** Reads files for a host, and keeps the account of where it looked and what it could not read. */
export class Survey {
  readonly searched: string[] = [];
  readonly unreadable: UnreadableDefinition[] = [];
  readonly problems: ScanProblem[] = [];
  readonly companions: Companion[] = [];

  constructor(
    readonly host: HostId,
    readonly context: ScanContext,
  ) {}

  /** The files whose name is `wanted`, at any depth below a folder of `home`, in path order. */
  findFiles(home: Home, wanted: (name: string) => boolean, subfolder = "agents"): FoundFile[] {
    const folder = path.resolve(home.path, subfolder);
    const { files, problems } = this.context.disk.walk(folder, wanted);
    this.searched.push(folder);
    this.problems.push(...problems);
    return files.flatMap((relative) => this.readFile(home, folder, relative) ?? []);
  }

  /** Null for a file that is missing, cannot be read, or lies outside the file or plain folder that was named. */
  readFile(home: Home, folder: string, relative: string): FoundFile | null {
    const { disk, target } = this.context;
    const at = path.join(folder, relative);
    if ((target.kind === "file" || target.kind === "plain") && !isInside(at, target.path)) return null;
    const file = disk.read(at);
    if (file.ok) return { file, home, folder, relative };
    if (file.reason !== "missing")
      this.unreadable.push({ file: relative, path: at, reason: file.reason, message: file.message });
    return null;
  }

  /** JSON, with or without comments. Null if it is missing or faulty; then `decides` may load other than shown. */
  readJson<Value>(at: string, schema: z.ZodType<Value>, decides: Scope): Value | null {
    const file = this.context.disk.read(at, LIMITS.settingsBytes);
    if (!file.ok && file.reason === "missing") return null;
    const parsed = file.ok ? validate(file, schema) : { ok: false as const, problem: { ...file, line: null } };
    if (parsed.ok) return parsed.value;
    const message = `${parsed.problem.message} Until it is mended, agents may load other than shown.`;
    this.problems.push({ path: at, line: parsed.problem.line, message, unknownScope: decides });
    return null;
  }

  /** As `readJson`, for a file of the user's that may name agents. */
  readSettings<Value>(at: string, schema: z.ZodType<Value>, scope: Scope): Value | null {
    const value = this.readJson(at, schema, scope);
    if (value !== null) this.addCompanion("settings", at, scope);
    return value;
  }

  addCompanion(kind: Companion["kind"], at: string, scope: Scope, more: Partial<Companion> = {}): void {
    const name = path.basename(at);
    this.companions.push({ kind, host: this.host, scope, path: at, name, description: "", editable: true, ...more });
  }
}

function validate<Value>(file: TextFile, schema: z.ZodType<Value>): Parsed<Value> {
  const { tree, fault } = parseSettings(file);
  if (tree) return parseJson({ path: file.path, text: JSON.stringify(tree.data) }, schema);
  const message = `It is not valid JSON (${fault.cause}).`;
  return { ok: false, problem: { path: file.path, line: lineOf(fault.at), message } };
}
