import { expect, test } from "vitest";
import { decodeText, nameEncoding } from "./decode";

const wide = (text) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from("café\r\n"), "utf-8", "café\n"],
  ["marked UTF-8", Buffer.from("\uFEFFcafé\n"), "utf-8", "café\n"],
  ["marked UTF-16", wide("\uFEFFcafé\r\n"), "utf-16le", "café\n"],
  ["marked big-endian UTF-16", wide("\uFEFFcafé\n").swap16(), "utf-16be", "café\n"],
  ["Latin-1", Buffer.from("café\n", "latin1"), "other", "caf\uFFFD\n"],
  ["Latin-1 behind a UTF-8 mark", Buffer.from("\xef\xbb\xbfcafé\n", "latin1"), "other", "caf\uFFFD\n"],
  ["UTF-16 without a mark", wide("aé"), "other", "a\0\uFFFD\0"],
])("%s", (_, bytes, encoding, text) => {
  expect([nameEncoding(bytes), decodeText(bytes)]).toEqual([encoding, text]);
});
