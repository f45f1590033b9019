import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { chooseDataDir } from "./data-dir";

const environment = { cwd: path.resolve("/here"), home: os.homedir(), variables: {} };

// Users' databases are in these places, so they must never move.
test.each([
  ["linux", {}, "~/.local/share/agent-stocktake"],
  ["linux", { XDG_DATA_HOME: "" }, "~/.local/share/agent-stocktake"],
  ["linux", { XDG_DATA_HOME: "/data" }, "/data/agent-stocktake"],
  ["freebsd", {}, "~/.local/share/agent-stocktake"],
  ["darwin", { XDG_DATA_HOME: "/data" }, "~/Library/Application Support/agent-stocktake"],
  ["win32", { LOCALAPPDATA: undefined }, "~/AppData/Local/agent-stocktake/Data"],
  ["win32", { LOCALAPPDATA: "/local" }, "/local/agent-stocktake/Data"],
])("on %s with %j it is %s", (platform, variables, expected) => {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    spy.mockRestore();
    vi.unstubAllEnvs();
  });
  expect(chooseDataDir(undefined, environment)).toBe(path.normalize(expected.replace("~", os.homedir())));
});

test("the flag comes before the variable, and neither needs a home", () => {
  const set = { ...environment, home: null, variables: { AGENT_STOCKTAKE_DATA_DIR: "/set" } };
  expect(chooseDataDir(undefined, set)).toBe(path.resolve("/set"));
  expect(chooseDataDir("flag", set)).toBe(path.resolve("/here/flag"));
});

test("without a home, it asks for a folder", () => {
  expect(() => chooseDataDir(undefined, { ...environment, home: null })).toThrow("--data-dir");
});
