// `npm run bench`, or `npm run bench -- scan` for some parts only. Exits 1 if a bar is missed.
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { browserRows } from "./browser";
import { graphRows } from "./graph";
import { formatTable, holds, type Row } from "./row";
import { scanRows } from "./scan";
import { usageRows } from "./usage";

// The scanner loads some libraries on first use, by the `require` that its bundles have.
globalThis.require = createRequire(import.meta.url);

const PARTS = new Map<string, (scratch: string) => Row[] | Promise<Row[]>>([
  ["scan", scanRows],
  ["graph", graphRows],
  ["usage", usageRows],
  ["browser", browserRows],
]);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`The benchmark has no part called "${unknown}". Choose from ${[...PARTS.keys()].join(", ")}.`);
  process.exit(2);
}

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "stocktake-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const rows: Row[] = [];
for (const [name, rowsOf] of PARTS) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.error(`Measuring ${name}…`);
  rows.push(...(await rowsOf(scratch)));
}

const hardware = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model ?? os.arch()}`;
console.log(`\n${formatTable(rows)}\n\nNode ${process.versions.node} on ${os.type()}, ${hardware}.`);
if (!rows.every(holds)) process.exitCode = 1;
