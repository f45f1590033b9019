import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText } from "@/lib/documents/decode";
import { encodeLike } from "./encode";

describe("encodeLike", () => {
  it.each([
    ["an edited line keeps its ending", "a\nb\r\nc\n", "a\nB\nc\n", "a\nB\r\nc\n"],
    ["a new line ends like the one above", "a\r\nb\n", "a\nnew\nb\nlast\n", "a\r\nnew\r\nb\nlast\n"],
    ["a new first line ends like the old one", "a\r\nb\n", "new\na\nb\n", "new\r\na\r\nb\n"],
    ["a removal leaves the others", "a\r\nb\nc\r\nd\n", "a\nc\nd\n", "a\r\nc\r\nd\n"],
    ["a missing final newline stays missing", "a\r\nb", "a\nb\nc", "a\r\nb\r\nc"],
    ["the byte-order mark stays", "\uFEFFa\n", "b\n", "\uFEFFb\n"],
    ["a lone carriage return is text", "a\rb\r\r\nc\r\n", "a\rb\r\nC\n", "a\rb\r\r\nC\r\n"],
  ])("%s", (_, original, text, expected) => {
    expect(encodeLike(Buffer.from(original), text).toString()).toBe(expected);
  });

  it("keeps the ending of every untouched line", () => {
    const line = fc.record({
      ending: fc.constantFrom("\n", "\r\n"),
      fate: fc.constantFrom("keep", "edit", "drop", "add"),
    });
    const property = fc.property(fc.array(line), (lines) => {
      const original = lines.map(({ ending }, index) => `<${index}>${ending}`).join("");
      const edited = (fate, index) => ({ keep: `<${index}>\n`, edit: "x\n", drop: "", add: `<${index}>\ny\n` })[fate];
      const text = lines.map(({ fate }, index) => edited(fate, index)).join("");
      const bytes = encodeLike(Buffer.from(original), text);
      expect(decodeText(bytes)).toBe(text);
      for (const [index, { ending }] of lines.entries())
        if (text.includes(`<${index}>`)) expect(bytes.toString()).toContain(`<${index}>${ending}`);
    });
    fc.assert(property);
  });

  it("does so too in an edit with thousands of changed lines", () => {
    const lines = Array.from({ length: 6_000 }, (_, index) => `line ${index}${index % 3 ? "\n" : "\r\n"}`);
    const edit = (text) => text.replace(/line (\d*[02468])\b/g, "LINE $1").replace(/line 7\r?\n/, "");
    const original = Buffer.from(lines.join(""));
    expect(encodeLike(original, edit(decodeText(original))).toString()).toBe(edit(lines.join("")));
  });
});
