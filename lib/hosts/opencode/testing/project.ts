import fs from "node:fs";
import { buildOverlay } from "@/lib/model/changes/edit";
import { createScanner } from "@/lib/scan/scanner";
import { sandbox } from "@/lib/testing/sandbox";

export const GLOBAL = "home/.config/opencode";
export const CONFIG = "project/opencode.json";
export const AGENTS = "project/.opencode/agents";
export const SLIM = "project/.opencode/oh-my-opencode-slim.json";
export const PROMPTS = "project/.opencode/oh-my-opencode-slim";

export function markdown(fields, body = "Do the work.") {
  return `---\n${fields}\n---\n${body}\n`;
}

/** A sandbox in a repository, read by one version. A file given as an object is written as JSON. */
export function setUp(files, version = 1, variables = {}) {
  const texts = Object.entries(files).map(([file, content]) => [
    file,
    typeof content === "string" || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`,
  ]);
  const box = sandbox({ "project/.git/HEAD": "", ...Object.fromEntries(texts) });
  Object.assign(box.environment.variables, variables);
  const scanner = (options = {}) =>
    createScanner({ dir: null, hostFlags: version ? { opencode: String(version) } : {}, ...options }, box.environment);
  const scan = (options) => scanner(options).scan();
  const agent = (name) => scan().agents.find((each) => each.name === name);

  return {
    ...box,
    scan,
    agent,
    context: () => scanner().context(),
    field: (name, field) => agent(name).fields.findLast((each) => each.name === field),
    listed: () =>
      scan()
        .agents.flatMap(({ listingLine }) => [...(listingLine ?? "").matchAll(/^- (.+?): /gm)].map((match) => match[1]))
        .sort(),
    findings: (rule) => scan().findings.filter((finding) => finding.rule === `opencode/${rule}`),
    apply(edits) {
      for (const [file, text] of buildOverlay(edits, scanner().context().disk)) {
        if (text === null) fs.rmSync(file);
        else box.write(file.slice(box.root.length), text);
      }
    },
  };
}

/** A project with the plugin on, and `config` as its settings. */
export function setUpSlim(config, files = {}, version = 1, variables = {}) {
  return setUp({ [CONFIG]: { plugin: ["oh-my-opencode-slim@latest"] }, [SLIM]: config, ...files }, version, variables);
}
