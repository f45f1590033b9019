import path from "node:path";
import { formatNumber } from "@/lib/model/base/text";
import type { Discovery, ScanContext } from "@/lib/model/scanning/host";
import { LIMITS } from "@/lib/model/scanning/limits";
import { findScripts } from "../layout/find";
import { connect } from "../org/connect";
import { askAbout } from "../org/facts";
import { buildDefinitions } from "./definitions";
import { readScript } from "./script";
import type { ScriptSubject } from "./subject";

export function discover(context: ScanContext): Discovery<ScriptSubject> {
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
    const script = readScript(read);
    const org = query && script.isAgentforce ? askAbout(script, query) : null;
    discovery.subjects.push({ path: read.path, root, script, strict: options.strict ?? false, org });
    for (const definition of buildDefinitions(script, { root, file, realPath: disk.realPath(read.path) })) {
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
