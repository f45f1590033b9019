import { expect, test } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { LICENCES_FILE, writeLicences } from "./licences";

const manifest = (name, license) => JSON.stringify({ name, version: "1.0.0", license });

test("each package that a file comes from is named with its licence, and with those that it carries", () => {
  const box = sandbox({
    "node_modules/@s/a/package.json": manifest("@s/a"),
    "node_modules/@s/a/LICENSE.md": "Text of a.",
    "node_modules/@s/a/vendor/b/license": "Text of b.",
    "node_modules/@s/a/node_modules/c/package.json": manifest("c", "ISC"),
    "node_modules/unused/package.json": manifest("unused", "MIT"),
  });
  const files = ["cli/main.ts", "node_modules/@s/a/lib/x.js", "node_modules/@s/a/node_modules/c/y.js"];
  writeLicences(
    box.root,
    files.map((file) => box.at(file)),
  );
  expect(box.read(LICENCES_FILE)).toMatch(/@s\/a 1\.0\.0.*Text of a.*Text of b.*\nc 1\.0\.0\n\nLicence: ISC/s);
  expect(box.read(LICENCES_FILE)).not.toContain("unused");
});

test("a package that states no licence stops the build", () => {
  const box = sandbox({ "node_modules/a/package.json": manifest("a") });
  expect(() => writeLicences(box.root, [box.at("node_modules/a/x.js")])).toThrow("a states no licence");
});
