import path from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { findProgram, wouldMisread } from "./find-program";

test("a program is found on PATH, and never in the audited project", () => {
  const box = sandbox({ "bin/plain": "" });
  for (const name of ["sf", "../project/sf"]) box.standIn(name, "");
  const find = (name, first, platform = "linux") => {
    const variables = { PATH: [first, box.at("bin")].join(path.delimiter) };
    return findProgram(name, { ...box.environment, platform, variables });
  };
  expect(find("sf", path.relative(".", box.at("project")))).toBe(box.at("bin/sf"));
  expect(find("sf", box.at("project"), "win32")).toBe(box.at("bin/sf"));
  expect(find("plain", "")).toBeNull();
  expect(findProgram("sh", { ...box.environment, variables: {} })).toBeNull();
});

test.each([
  ["sf.CMD", "SELECT Id FROM User WHERE Username = 'a&b'", false],
  ["sf.CMD", 'a" & b', true],
  ["claude.bat", "a\nb", true],
  ["sf", 'a" & b', false],
])("%s given %j would misread it: %s", (program, arg, expected) => {
  expect(wouldMisread(program, [arg])).toBe(expected);
});
