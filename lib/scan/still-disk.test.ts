import fs from "node:fs";
import { expect, it } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { createDisk } from "./disk";
import { holdStill } from "./still-disk";

it("shows a file as it was first read, and still holds it to a lower limit", () => {
  const box = sandbox({ "a.md": "first" });
  const [disk, file] = [holdStill(createDisk()), box.at("a.md")];
  expect(disk.read(file, 100)).toMatchObject({ text: "first" });
  fs.writeFileSync(file, "second");
  expect(disk.read(file)).toMatchObject({ text: "first" });
  expect(disk.read(file, 10)).toMatchObject({ text: "first" });
  expect(disk.read(file, 2)).toMatchObject({ ok: false, reason: "too-big" });
});
