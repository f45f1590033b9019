import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { applyRecorded, recordUndo } from "./journal";
import { applyStandalone } from "./standalone";

function setUp(files) {
  const box = sandbox(files);
  const { db } = workspaceOf(box);
  return {
    box,
    apply(texts, more = {}) {
      const overlay = new Map(Object.entries(texts).map(([file, text]) => [box.at(file), text]));
      return applyStandalone(db, { title: "Test", overlay, now: 1, ...more });
    },
    undo: (id) => applyRecorded(db, recordUndo(db, id, 2)),
  };
}

describe("applyStandalone", () => {
  it("creates, edits and removes, and an undo takes all of it back", () => {
    const { box, apply, undo } = setUp({ "home/a": "\uFEFFone\r\n", "home/b": "" });
    fs.chmodSync(box.at("home/b"), 0o751);
    const id = apply({ "home/a": "one\ntwo\n", "home/b": null, "home/new/deep/c": "c" });
    expect([box.read("home/a"), box.exists("home/b"), box.read("home/new/deep/c")]).toEqual([
      "\uFEFFone\r\ntwo\r\n",
      false,
      "c",
    ]);

    undo(id);
    expect(fs.readdirSync(box.at("home"))).toEqual(["a", "b"]);
    expect(box.read("home/a")).toBe("\uFEFFone\r\n");
    expect(fs.statSync(box.at("home/b")).mode & 0o777).toBe(0o751);
  });

  it("keeps a folder that it made once something else lives there", () => {
    const { box, apply, undo } = setUp();
    const id = apply({ "home/new/a": "a" });
    box.write("home/new/mine", "mine");
    undo(id);
    expect(fs.readdirSync(box.at("home/new"))).toEqual(["mine"]);
  });

  it("does not take a name that is in use, even by a dangling link", () => {
    const { box, apply } = setUp({ "home/a": "mine" });
    fs.symlinkSync("nowhere", box.at("home/b"));
    for (const file of ["home/a", "home/b"])
      expect(() => apply({ [file]: "new" }, { mustBeNew: true })).toThrow(/already exists/);
    expect(box.read("home/a")).toBe("mine");
  });

  it("saves UTF-16 as UTF-8, and an undo brings it back", () => {
    const bytes = Buffer.from("\uFEFFé\r\n", "utf16le");
    const { box, apply, undo } = setUp({ "home/a": bytes });
    const id = apply({ "home/a": "é\n" });
    expect(box.read("home/a")).toBe("é\r\n");
    undo(id);
    expect(fs.readFileSync(box.at("home/a"))).toEqual(bytes);
  });

  it("removes a file in another encoding, but does not edit it", () => {
    const bytes = Buffer.from("caf\xe9\n", "latin1");
    const { box, apply, undo } = setUp({ "home/a": bytes });
    expect(() => apply({ "home/a": "tea\n" })).toThrow(/not UTF-8/);
    undo(apply({ "home/a": null }));
    expect(fs.readFileSync(box.at("home/a"))).toEqual(bytes);
  });

  it.each([
    ["a folder", { "home/a/b": "" }, "home/a", /not a regular file/],
    ["a path through a file", { "home/a": "" }, "home/a/b/c", /a folder is needed/],
    ["no change", { "home/a": "text" }, "home/a", /Nothing to write/],
  ])("refuses %s", (_, files, file, message) => {
    expect(() => setUp(files).apply({ [file]: "text" })).toThrow(message);
  });

  it("refuses a looping link, and two changes to one file", () => {
    const { box, apply } = setUp({ "home/a": "a" });
    fs.symlinkSync("loop", box.at("home/loop"));
    fs.symlinkSync("a", box.at("home/b"));
    expect(() => apply({ "home/loop": "text" })).toThrow(/loops/);
    expect(() => apply({ "home/b": "merged", "home/a": null })).toThrow(/are one file/);
  });
});
