import path from "node:path";
import type { Definition } from "@/lib/model/agents/agent";
import { groupBy } from "@/lib/model/base/collections";
import { formatNumber } from "@/lib/model/base/text";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import type { UnreadableDefinition } from "@/lib/model/scanning/scan";
import { findScripts } from "../layout/find";
import { connect } from "../org/connect";
import { askAbout } from "../org/facts";
import { buildDefinitions } from "./definitions";
import { readScript, type Script } from "./script";
import type { ScriptSubject } from "./subject";

interface Found {
  script: Script;
  file: string;
}

function nameBot({ script, file }: Found): string {
  return script.identifier?.text.trim() || path.basename(file, path.extname(file));
}

export function discover(context: ScanContext): Partial<Discovery<ScriptSubject>> {
  const { disk, options } = context;
  const found = findScripts(context);
  if (!found) return {};

  const { base, root, files } = found;
  const problems = [...found.problems];
  const definitions: Definition[] = [];
  const scripts: Found[] = [];
  const subjects: ScriptSubject[] = [];
  const unreadable: UnreadableDefinition[] = [];
  const query = connect(context, base);
  for (const file of files) {
    const read = disk.read(path.join(base, file));
    if (!read.ok) {
      const reason = read.reason === "too-big" ? "too-big" : "unreadable";
      unreadable.push({ file, path: read.path, reason, message: read.message });
      continue;
    }
    const script = readScript(read);
    const org = query && script.isAgentforce ? askAbout(script, query) : null;
    subjects.push({ path: read.path, root, script, strict: options.strict ?? false, org });
    scripts.push({ script, file });
  }

  // Versions of one bot lie side by side under one name.
  for (const [name, namesakes] of groupBy(scripts, nameBot)) {
    for (const { script, file } of namesakes) {
      const place = { root, file, realPath: disk.realPath(script.file.path) };
      const group = namesakes.length > 1 ? `${name}, ${file}` : name;
      for (const definition of buildDefinitions(script, { ...place, group })) definitions.push(definition);
    }
  }

  if (definitions.length > LIMITS.definitions) {
    definitions.length = LIMITS.definitions;
    const limit = `the limit of ${formatNumber(LIMITS.definitions)} definitions`;
    const message = `It holds more than ${limit}, and the rest are not listed. Name a smaller folder.`;
    problems.push({ path: base, line: null, message });
  }
  return {
    definitions,
    subjects,
    unreadable,
    problems,
    roots: files.length > 0 ? [{ path: root, base }] : [],
    searched: [base],
  };
}
