import fs from "node:fs";
import path from "node:path";
import { createScanner } from "@/lib/scan/scanner";

/**
 * A scratch folder holding `files`, with a `home`, a `project` (the working directory), `managed` and `data`.
 * Its PATH is its own `bin` alone, so that no real `claude` or `sf` can be found.
 */
export function sandbox(files = {}) {
  const root = fs.mkdtempSync(path.join(process.env.STOCKTAKE_TEST_SCRATCH, "box-"));
  const at = (...parts) => path.join(root, ...parts);
  const write = (file, content) => {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), content);
  };
  for (const folder of ["home", "project", "bin"]) fs.mkdirSync(at(folder));
  for (const [file, content] of Object.entries(files)) write(file, content);

  const variables = {
    HOME: at("home"),
    PATH: at("bin"),
    AGENT_STOCKTAKE_DATA_DIR: at("data"),
    AGENT_STOCKTAKE_MANAGED_DIR: at("managed"),
  };
  return {
    root,
    at,
    write,
    read: (file) => fs.readFileSync(at(file), "utf8"),
    exists: (file) => fs.existsSync(at(file)),
    environment: { cwd: at("project"), home: at("home"), platform: process.platform, variables },
    /** Puts a Node script on the sandbox's PATH in place of an outside program. */
    standIn(name, script) {
      write(`bin/${name}`, `#!${process.execPath}\n${script}`);
      fs.chmodSync(at("bin", name), 0o755);
    },
    /** Copies from `fixtures/`, turning each `dot-x` in a path into `.x`, and `@ROOT@` in JSON into the copy's path. */
    layOut(fixture, to = "") {
      const from = path.join(import.meta.dirname, "..", "..", "fixtures", fixture);
      for (const file of fs.readdirSync(from, { recursive: true })) {
        if (!fs.statSync(path.join(from, file)).isFile()) continue;
        const bytes = fs.readFileSync(path.join(from, file));
        const content = file.endsWith(".json") ? String(bytes).replaceAll("@ROOT@", at(to)) : bytes;
        write(path.join(to, file.replace(/(^|[\\/])dot-/g, "$1.")), content);
      }
    },
  };
}

export function scanOf(box, options = {}) {
  return createScanner({ dir: null, ...options }, box.environment).scan();
}

/** A Claude Code agent file. */
export function agentFile(name, description = `Does ${name} work.`, body = "Do the work.", more = "") {
  return `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n${body}\n`;
}
