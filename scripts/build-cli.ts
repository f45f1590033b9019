import fs from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeLicences } from "./licences";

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

/** `require` alone would put off running these, but not reading them. In a file of its own, each costs nothing unused. */
const APART = ["execa", "markdown-it"];

const keepApart: Plugin = {
  name: "keep-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^(${APART.join("|")})$`) }, ({ path, kind }) =>
      kind === "require-call"
        ? { path: `./${path}.cjs`, external: true }
        : { errors: [{ text: `Load ${path} with require(). Its file has no named exports to import.` }] },
    ),
};

const COMMON = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
} satisfies BuildOptions;

fs.rmSync("dist/chunks", { recursive: true, force: true });
const bundles = await Promise.all([
  ...APART.map((name) =>
    build({
      ...COMMON,
      stdin: { contents: `module.exports = require("${name}");`, resolveDir: "." },
      outfile: `dist/chunks/${name}.cjs`,
    }),
  ),
  build({
    ...COMMON,
    entryPoints: { cli: "cli/main.ts" },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    // jsonc-parser's main build loads its parts in a way that no bundler can follow.
    mainFields: ["module", "main"],
    alias: { "better-sqlite3": "./db/driver.ts" },
    banner: { js: BANNER },
    plugins: [shakeZod, keepApart],
  }),
]);
fs.chmodSync("dist/cli.js", 0o755);
writeLicences(
  "dist",
  bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
);
