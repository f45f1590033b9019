import fs from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { type BuildOptions, build, type Plugin } from "esbuild";

const CHUNKS = "dist/chunks";

const BANNER = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

/**
 * Compiling the scanner takes longer than a small scan, so the modules that scan and exit are compiled here, once.
 * Each is given with its one export. Nothing that they import may use `import()`.
 */
const PRECOMPILED = [
  { file: "./cli/commands/evidence.ts", name: "run" },
  { file: "./cli/commands/lint.ts", name: "run" },
  { file: "./cli/hooks/blocking-report.ts", name: "blockingReport" },
];

/** esbuild keeps all of an imported `z`, every locale included, but only the used part of a namespace. */
const shakeZod: Plugin = {
  name: "shake-zod",
  setup(bundler): void {
    bundler.onLoad({ filter: /\.ts$/ }, (module) => ({
      contents: fs.readFileSync(module.path, "utf8").replace('import { z } from "zod"', 'import * as z from "zod"'),
      loader: "ts",
    }));
  },
};

const COMMON = {
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's main build loads its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
  logLevel: "warning",
} satisfies BuildOptions;

/** Writes the script that cli/precompiled.ts loads, and gives its name. */
async function buildScanner(): Promise<string> {
  const contents = PRECOMPILED.map(({ file, name }, index) => `export { ${name} as entry${index} } from "${file}";`);
  const { metafile } = await build({
    ...COMMON,
    stdin: { contents: contents.join("\n"), resolveDir: "." },
    outdir: CHUNKS,
    entryNames: "scanner-[hash]",
    format: "cjs",
    banner: { js: '(function (module, require, scriptUrl) { "use strict";' },
    footer: { js: "})" },
    plugins: [shakeZod],
    define: { "import.meta.url": "scriptUrl" },
    metafile: true,
  });
  const [script = ""] = Object.keys(metafile.outputs);
  fs.writeFileSync(`${script}.bytecode`, bytecodeOf(script));
  return path.basename(script);
}

/** V8 would compile each function only at its first call. The flag goes back first, since bytecode records the flags. */
function bytecodeOf(filename: string): Buffer {
  setFlagsFromString("--no-lazy");
  const script = new Script(fs.readFileSync(filename, "utf8"), { filename });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

/** Puts in place of each precompiled module one that takes its export from the script. */
function takeFrom(script: string): Plugin {
  const standInFor = (name: string, index: number): string => `
    import { loadPrecompiled } from "@/cli/precompiled";
    export const ${name} = loadPrecompiled(new URL("${script}", import.meta.url)).entry${index};`;
  const standIns = new Map(
    PRECOMPILED.map(({ file, name }, index) => [path.resolve(file), { contents: standInFor(name, index) }]),
  );
  return {
    name: "precompiled",
    setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, (module) => standIns.get(module.path)),
  };
}

fs.rmSync(CHUNKS, { recursive: true, force: true });
await build({ ...COMMON, entryPoints: ["cli/search-worker.ts"], outfile: `${CHUNKS}/search-worker.cjs` });
await build({
  ...COMMON,
  entryPoints: { cli: "cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  format: "esm",
  alias: { "better-sqlite3": "./db/driver.ts" },
  banner: { js: BANNER },
  plugins: [takeFrom(await buildScanner()), shakeZod],
});
fs.chmodSync("dist/cli.js", 0o755);
