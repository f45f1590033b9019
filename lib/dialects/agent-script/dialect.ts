import path from "node:path";
import type { Dialect, Discovery, ScanContext } from "@/lib/model/dialect";
import { LIMITS } from "@/lib/model/limits";
import { formatNumber } from "@/lib/model/text";
import { definitionsOf } from "./definitions";
import { editor } from "./editor";
import { findScripts } from "./find";
import { connect } from "./org/connect";
import { askAbout } from "./org/facts";
import { scriptOf } from "./script";
import type { ScriptSubject } from "./subject";

export const agentScript: Dialect<ScriptSubject> = {
  id: "agent-script",
  discover,
  editor,
  // Agentforce has no skills to demote a block to, and no built-in that would take its job.
  verdicts: ["keep", "improve", "update", "merge", "retire"],
  catalog: { asOf: "2026-12-25", absorbers: [], currentModels: [] },
  hasChecklist: true,
};

function discover(context: ScanContext): Discovery<ScriptSubject> {
  const { disk, options } = context;
  const discovery: Discovery<ScriptSubject> = {
    definitions: [],
    subjects: [],
    roots: [],
    companions: [],
    unreadable: [],
    problems: [],
    searched: [],
    facts: {},
  };
  const found = findScripts(context);
  if (!found) return discovery;

  const { base, root, files, problems } = found;
  const query = connect(context, base);
  for (const file of files) {
    const read = disk.read(path.join(base, file));
    if (!read.ok) {
      const reason = read.reason === "too-big" ? "too-big" : "unreadable";
      discovery.unreadable.push({ file, path: read.path, reason, message: read.message });
      continue;
    }
    const script = scriptOf(read);
    const org = query && script.isAgentforce ? askAbout(script, query) : null;
    discovery.subjects.push({ path: read.path, root, script, strict: options.strict ?? false, org });
    for (const definition of definitionsOf(script, { root, file, realPath: disk.realPath(read.path) })) {
      discovery.definitions.push(definition);
    }
  }

  if (discovery.definitions.length > LIMITS.definitions) {
    discovery.definitions.length = LIMITS.definitions;
    const limit = `the limit of ${formatNumber(LIMITS.definitions)} definitions`;
    const message = `It holds more than ${limit}, and the rest are not listed. Name a smaller folder.`;
    discovery.problems.push({ path: base, line: null, message });
  }
  return {
    ...discovery,
    roots: files.length > 0 ? [{ path: root, base }] : [],
    problems: [...problems, ...discovery.problems],
    searched: [base],
  };
}
