import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { loadPrecompiled } from "./precompiled";
import { BIN } from "./testing/run";

test("the Node that built the command accepts its bytecode", () => {
  const chunks = path.join(path.dirname(BIN), "chunks");
  const name = fs.readdirSync(chunks).find((each) => each.endsWith(".bytecode"));
  const source = fs.readFileSync(path.join(chunks, path.basename(name, ".bytecode")), "utf8");
  const cachedData = fs.readFileSync(path.join(chunks, name));
  expect(new Script(source, { cachedData }).cachedDataRejected).toBe(false);
});

test("a script runs from its source when the bytecode is not this Node's", () => {
  const box = sandbox({
    "my café/script.js": '(function (module, require) { module.exports = require("node:path").sep; })',
    "my café/script.js.bytecode": "made by another version",
  });
  expect(loadPrecompiled(pathToFileURL(box.at("my café/script.js")))).toBe(path.sep);
});
