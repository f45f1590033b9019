import fs from "node:fs";
import path from "node:path";
import { packageRoot } from "@/db/package-root";

const MARKETPLACE = "demo-market";
const VERSION = "1.0.0";

export function findExample(name: string): string {
  return path.join(packageRoot(), "examples", name);
}

export function write(file: string, content: string | Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** By content, since an installed package can be read-only and a copy would be too. `place` leaves a file out by null. */
export function copyExample(folder: string, place: (file: string) => string | null): void {
  for (const file of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const [from, to] = [path.join(folder, file), place(file)];
    if (to !== null && fs.statSync(from).isFile()) write(to, fs.readFileSync(from));
  }
}

/** Each becomes a repository in `code`. */
export function layOutProjects(code: string): void {
  const examples = findExample("demo-projects");
  for (const name of fs.readdirSync(examples)) {
    copyExample(path.join(examples, name), (file) =>
      path.join(code, name, file === "CLAUDE.md" ? "" : ".claude", file),
    );
    fs.mkdirSync(path.join(code, name, ".git"));
  }
}

/** As Claude Code would install and enable them for the user. */
export function installPlugins(root: string): void {
  const examples = findExample("demo-plugins");
  const installed = fs.readdirSync(examples).map((name) => {
    const installPath = path.join(root, "plugins", "cache", MARKETPLACE, name, VERSION);
    copyExample(path.join(examples, name), (file) => path.join(installPath, file));
    writeJson(path.join(installPath, ".claude-plugin", "plugin.json"), { name, version: VERSION });
    return [`${name}@${MARKETPLACE}`, [{ scope: "user", installPath, version: VERSION }]] as const;
  });
  writeJson(path.join(root, "plugins", "installed_plugins.json"), {
    version: 2,
    plugins: Object.fromEntries(installed),
  });
  writeJson(path.join(root, "settings.json"), {
    enabledPlugins: Object.fromEntries(installed.map(([key]) => [key, true])),
  });
}

function writeJson(file: string, value: object): void {
  write(file, `${JSON.stringify(value, null, 2)}\n`);
}
