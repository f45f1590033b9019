import { expect, it } from "vitest";
import { ABSORBERS } from "@/lib/hosts/claude-code/catalog/absorbers";
import { likelyAbsorbers } from "./absorption";

const absorbersOf = (name: string, description: string) =>
  likelyAbsorbers({ name, description }, ABSORBERS).map((absorber) => absorber.name);

it.each([
  ["pr-reviewer", "Reads a branch and reports its bugs.", "/code-review"],
  ["elixir-reviewer", "Judges Elixir modules.", "/code-review"],
  ["vuln-scanner", "脆弱性を洗い出す。", "/security-review"],
  ["tidy", "Simplifies code that was just written.", "/simplify"],
  ["planner", "Turns a wish into ordered steps.", "Plan agent"],
  ["file-finder", "Says where things are in the repository.", "Explore agent"],
  ["web-researcher", "Looks a question up online.", "/deep-research"],
])("offers %s its absorber first", (name, description, absorber) => {
  expect(absorbersOf(name, description)[0]).toBe(absorber);
});

it.each([
  ["debugger", "Troubleshoots crashes from their logs."],
  ["essay-reviewer", "Reviews essays for argument and tone."],
  ["postgres-expert", "Tunes PostgreSQL."],
  ["", ""],
])("offers %j none", (name, description) => {
  expect(absorbersOf(name, description)).toEqual([]);
});
