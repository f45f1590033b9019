import fs from "node:fs";
import { expect, test } from "vitest";
import { DEFINITION_FORMATS } from "@/cli/hooks/lint-edit";
import { ownFolders } from "@/lib/model/scanning/host-profile";
import { HOSTS } from "./hosts";

/** Drafts, hooks, `new` and the demo drive Claude Code itself, which may name it. The lexicon knows every host as a subject of work. */
const MAY_NAME = {
  "claude-code": [
    /^lib\/audit\/(drafts|hooks|scaffold|demo)\//,
    /^cli\/(commands\/hook-|hooks\/|program|mcp\/writing-tools)/,
    /^components\/(new-agent\/|overview\/hook-offer)/,
    /^lib\/model\/agents\/scaffold/,
  ],
  // `variables.GITHUB_WORKSPACE` spells its folder by chance.
  copilot: [/^cli\/lint\/github/],
};

const shared = ["app", "cli", "components", "db", "lib"]
  .flatMap((top) => fs.readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll("\\", "/")}`))
  .filter((file) => !file.startsWith("lib/analysis/overlap/lexicon/"))
  .filter(
    (file) =>
      /\.tsx?$/.test(file) && !/^lib\/hosts\/(?!kit\/)[^/]+\/|^lib\/hosts\/hosts\.ts|\.test\.|\/testing\//.test(file),
  );

test.each(HOSTS)("shared code does not know $label by its id, label or folders", ({ id, label, places }) => {
  const names = [id, label, ...ownFolders(places), ...(places.treeMarks ?? []), ...(places.configs?.names ?? [])];
  const namesIt = (file) => {
    const text = fs.readFileSync(file, "utf8");
    // A cursor is also a place in a file or a list, so that word counts only as a name or as an id.
    if (id === "cursor") return /[a-z,] Cursor\b|[=:] "cursor"|"\.cursor/.test(text);
    return names.some((name) => text.toLowerCase().includes(name.toLowerCase()));
  };
  expect(shared).toContain("lib/scan/target.ts");
  expect(shared.filter((file) => !MAY_NAME[id]?.some((allowed) => allowed.test(file))).filter(namesIt)).toEqual([]);
});

test.each(HOSTS)("the lint hook looks at the files of $label", ({ places }) => {
  for (const name of [`a${places.extension ?? ".md"}`, ...(places.configs?.names ?? [])])
    expect(name).toMatch(DEFINITION_FORMATS);
});
