import fs from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/model/scanning/limits";
import { sandbox } from "@/lib/testing/sandbox";
import { walk } from "./walk";

const isMarkdown = (name) => name.endsWith(".md");

test("a folder past the depth limit is named, and the rest is read", () => {
  const deepest = "d/".repeat(LIMITS.folderDepth);
  const box = sandbox({ [`top/${deepest}a.md`]: "", [`top/${deepest}d/b.md`]: "" });
  expect(walk(box.at("top"), isMarkdown)).toEqual({
    files: [`${deepest}a.md`],
    problems: [{ path: box.at(`top/${deepest}d`), line: null, message: expect.stringContaining("limit of 32") }],
  });
});

test("links that loop or dangle are named, and a file is found once, by its own path", () => {
  const box = sandbox({ "agents/real/a.md": "" });
  const links = { alias: "real", "real/up": "..", "self.md": "self.md", "gone.md": "nowhere", pack: "nowhere" };
  const unrelated = { "logo.png": "nowhere", ".#a.md": "nowhere" };
  for (const [link, target] of Object.entries({ ...links, ...unrelated }))
    fs.symlinkSync(target, box.at("agents", link));
  const message = expect.stringContaining("leads nowhere");
  expect(walk(box.at("agents"), isMarkdown)).toEqual({
    files: ["real/a.md"],
    problems: ["self.md", "pack", "gone.md"].map((link) => ({ path: box.at("agents", link), line: null, message })),
  });
});

test("the limit on definitions is named only once it is passed", () => {
  const box = sandbox({ "top/0.md": "" });
  for (let index = 1; index < LIMITS.definitions; index++) fs.writeFileSync(box.at(`top/${index}.md`), "");
  expect(walk(box.at("top"), isMarkdown).problems).toEqual([]);

  box.write("top/more.md", "");
  const { files, problems } = walk(box.at("top"), isMarkdown);
  expect(files).toHaveLength(LIMITS.definitions);
  expect(problems).toMatchObject([{ message: expect.stringContaining("limit of 20,000 definitions") }]);
});
