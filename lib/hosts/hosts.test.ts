import fs from "node:fs";
import { expect, test } from "vitest";
import { DEFINITION_FORMATS } from "@/cli/hooks/lint-edit";
import { ownFolders } from "@/lib/model/scanning/host-profile";
import { HOSTS } from "./hosts";

/** Drafts, hooks, `new` and the demo drive Claude Code itself, and the lexicon knows it as a subject of work. */
const MAY_NAME = {
  "claude-code": [
    /^lib\/audit\/(drafts|hooks|scaffold|demo)\//,
    /^cli\/(commands\/hook-|hooks\/|program|mcp\/writing-tools)/,
    /^components\/(new-agent\/|overview\/hook-offer)/,
    /^lib\/(model\/agents\/scaffold|analysis\/overlap\/lexicon\/)/,
  ],
};

const shared = ["app", "cli", "components", "db", "lib"]
  .flatMap((top) => fs.readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll("\\", "/")}`))
  .filter(
    (file) => /\.tsx?$/.test(file) && !/^lib\/hosts\/[^/]+\/|^lib\/hosts\/hosts\.ts|\.test\.|\/testing\//.test(file),
  );

test.each(HOSTS)("shared code does not know $label by its id, label or folders", ({ id, label, places }) => {
  const names = [id, label, ...ownFolders(places), ...(places.treeMarks ?? []), ...(places.configs?.names ?? [])];
  const namesIt = (file) => {
    const text = fs.readFileSync(file, "utf8").toLowerCase();
    return names.some((name) => text.includes(name.toLowerCase()));
  };
  expect(shared).toContain("lib/scan/target.ts");
  expect(shared.filter((file) => !MAY_NAME[id]?.some((allowed) => allowed.test(file))).filter(namesIt)).toEqual([]);
});

test.each(HOSTS)("the lint hook looks at the files of $label", ({ places }) => {
  for (const name of [`a${places.extension ?? ".md"}`, ...(places.configs?.names ?? [])])
    expect(name).toMatch(DEFINITION_FORMATS);
});
