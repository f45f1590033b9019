import { describe, expect, it } from "vitest";
import { findAlwaysNever } from "./always-never";

describe("findAlwaysNever", () => {
  it("gives each line once, with its distinct words", () => {
    expect(findAlwaysNever("Intro\r\n  ALWAYS test, NEVER guess, ALWAYS ask.\r\n\r\nYou **MUST NOT** push.")).toEqual([
      { line: 2, tokens: ["ALWAYS", "NEVER"], text: "ALWAYS test, NEVER guess, ALWAYS ask." },
      { line: 4, tokens: ["MUST NOT"], text: "You **MUST NOT** push." },
    ]);
  });

  it.each(["always and Never", "MUSTARD", "WHENEVER", "RETRY_ALWAYS", "NEVER2"])("passes over %s", (line) => {
    expect(findAlwaysNever(line)).toEqual([]);
  });

  it.each([
    ["MUST NOTIFY", "MUST"],
    ["これはMUSTです", "MUST"],
    ["(NEVER)", "NEVER"],
  ])("reads %s as %s", (line, token) => {
    expect(findAlwaysNever(line)[0]?.tokens).toEqual([token]);
  });

  it("reads a line of a megabyte", () => {
    expect(findAlwaysNever("MUST ".repeat(200_000))).toHaveLength(1);
  });
});
