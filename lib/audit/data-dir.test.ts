import path from "node:path";
import { expect, test } from "vitest";
import { dataDirOf } from "./data-dir";

const environment = { cwd: "/here", home: "/home/me", platform: "linux", variables: {} };

test.each([
  [undefined, {}, "/home/me/.local/share/agent-stocktake"],
  [undefined, { variables: { XDG_DATA_HOME: "/data" } }, "/data/agent-stocktake"],
  [undefined, { platform: "darwin" }, "/home/me/Library/Application Support/agent-stocktake"],
  [undefined, { home: null, variables: { AGENT_STOCKTAKE_DATA_DIR: "/set" } }, "/set"],
  ["flag", { variables: { AGENT_STOCKTAKE_DATA_DIR: "/set" } }, "/here/flag"],
])("%s with %j", (given, differences, expected) => {
  expect(path.resolve(dataDirOf(given, { ...environment, ...differences }))).toBe(path.resolve(expected));
});

test("without a home, it asks for a folder", () => {
  expect(() => dataDirOf(undefined, { ...environment, home: null })).toThrow("--data-dir");
});
