import path from "node:path";
import { defineRules } from "@/lib/rules/define";
import { createMissingAgentRule } from "@/lib/rules/launches";
import type { PlacedBody } from "@/lib/rules/placed-body";
import { createReferenceRules } from "@/lib/rules/references";
import type { OpenCodeSubject } from "../loading/discover";
import { isStrayDocument } from "./fields";

const HOME_FOLDER = ".config/opencode";

function place({ file: document, setup: { layout, context } }: OpenCodeSubject): PlacedBody | undefined {
  if (!("source" in document && document.markdown && document.file) || document.entries.some(isStrayDocument)) return;
  if (document.fault) return;
  const { folder, root, scope } = document.place;
  return {
    file: document.file,
    body: document.markdown.body,
    harness: folder,
    base: root.base,
    userRoot: layout.global?.folder ?? path.join(context.environment.home ?? folder, HOME_FOLDER),
    isProject: scope === "project",
    isLoose: context.target.kind === "file",
    context,
  };
}

const agent = (body: string): string => `---\ndescription: Reviews a change.\nmode: subagent\n---\n${body}\n`;
const example = { folder: ".opencode/", written: ".opencode", agent };
const specs = createReferenceRules({ projectFolder: ".opencode", homeFolder: HOME_FOLDER, place, example });

const missingAgent = createMissingAgentRule<OpenCodeSubject>({
  launcher: {
    ".opencode/agents/reviewer.md": agent("Review the change."),
    ".opencode/commands/check.md": "---\ndescription: Runs the tests.\nagent: test-runner\n---\nRun them all.\n",
  },
  agent: { ".opencode/agents/test-runner.md": agent("Run the tests.") },
});

export const referenceRules = defineRules("opencode", "References", [...specs, missingAgent]);
