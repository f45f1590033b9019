import fs from "node:fs";
import path from "node:path";

const FIXTURES = path.join(import.meta.dirname, "..", "..", "..", "..", "fixtures", "claude-code", "print");

/** The recorded output of a real call, with some of its fields replaced. */
export function printed(shape, fields = {}) {
  const recorded = JSON.parse(fs.readFileSync(path.join(FIXTURES, `print-structured-${shape}.json`), "utf8"));
  return { stdout: JSON.stringify({ ...recorded, ...fields }) };
}

/**
 * Puts a `claude` on the sandbox's PATH that plays `turns` in order, and the last one ever after. A turn is
 * `{ stdout, stderr, status }`, or "hang". Returns a function that lists the calls so far.
 */
export function standInClaude(box, turns) {
  box.write("calls/.keep", "");
  box.standIn(
    "claude",
    `const fs = require("node:fs");
    const folder = ${JSON.stringify(box.at("calls"))};
    const turns = ${JSON.stringify(turns)};
    const number = fs.readdirSync(folder).filter((name) => name.endsWith(".json")).length;
    const turn = turns[number] ?? turns.at(-1);
    if (turn === "hang") process.on("SIGTERM", () => process.env.STUBBORN || process.exit(143));
    const call = { pid: process.pid, args: process.argv.slice(2), env: process.env, cwd: process.cwd(),
      files: fs.readdirSync("."), stdin: fs.readFileSync(0, "utf8") };
    fs.writeFileSync(folder + "/part", JSON.stringify(call));
    fs.renameSync(folder + "/part", folder + "/" + number + ".json");
    if (turn === "hang") setTimeout(() => {}, 120000);
    process.stdout.write(turn.stdout ?? "");
    process.stderr.write(turn.stderr ?? "");
    process.exitCode = turn.status ?? 0;`,
  );
  return () =>
    fs
      .readdirSync(box.at("calls"))
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(box.read(`calls/${name}`)));
}
