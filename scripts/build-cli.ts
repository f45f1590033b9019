import fs from "node:fs";
import { build, type Plugin } from "esbuild";

const BANNER = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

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

fs.rmSync("dist/chunks", { recursive: true, force: true });
await build({
  entryPoints: { cli: "cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // jsonc-parser's main build loads its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
  alias: { "better-sqlite3": "./db/driver.ts" },
  banner: { js: BANNER },
  plugins: [shakeZod],
  logLevel: "warning",
});
fs.chmodSync("dist/cli.js", 0o755);
