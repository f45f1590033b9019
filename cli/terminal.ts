import fs from "node:fs";
import { messageOf, StocktakeError, systemCodeOf } from "@/lib/model/base/errors";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is there to find
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out escapes and direction overrides, so that a definition cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** To a file, Node's own stdout writes once and drops what did not fit. */
export function writeWhole(text: string): void {
  if (!fs.fstatSync(process.stdout.fd).isFile()) {
    process.stdout.write(text);
    return;
  }
  try {
    fs.writeFileSync(process.stdout.fd, text);
  } catch (cause) {
    throw new StocktakeError("write-failed", describeCutOutput(cause), { cause });
  }
}

export function describeCutOutput(cause: unknown): string {
  const why = systemCodeOf(cause) ?? messageOf(cause);
  return `The output could not be written whole (${why}). Make room, or send it elsewhere.`;
}

export function print(text: string): void {
  writeWhole(`${printable(text)}\n`);
}

/** The escapes that `printable` adds are JSON's own, so the value reads back the same. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
