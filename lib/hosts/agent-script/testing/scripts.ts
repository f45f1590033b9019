import { applyReplacements } from "@/lib/model/changes/edit";
import { createScanner } from "@/lib/scan/scanner";
import { sandbox } from "@/lib/testing/sandbox";

/** Scans one `.agent` file in a folder of its own. */
export function scanScript(text, options = {}, box = sandbox()) {
  box.write("project/Desk.agent", text);
  const scanner = createScanner({ dir: box.at("project"), ...options }, box.environment);
  const scan = scanner.scan();
  return {
    ...scan,
    scanner,
    agent: (name) => scan.agents.find((agent) => agent.name === name),
    of: (rule) => scan.findings.filter((finding) => finding.rule === rule),
    outcome: (rule) => scan.checklists[0].checks.find((check) => check.rule === rule).outcome,
    after: (edits) => applyReplacements(text, edits),
  };
}
