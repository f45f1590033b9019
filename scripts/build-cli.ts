import fs from "node:fs";
import { build } from "esbuild";

const BANNER = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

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
  logLevel: "warning",
});
fs.chmodSync("dist/cli.js", 0o755);
