import type { Environment } from "@/lib/model/scanning/disk";
import { printable } from "./terminal";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof CODES;

/** Makes text safe to print, and then styles it: the only escapes in the result are ours. */
export type Paint = (text: string, style?: Style) => string;

export const plain: Paint = (text) => printable(text);

const coloured: Paint = (text, style) =>
  style === undefined ? printable(text) : `\u001b[${CODES[style]}m${printable(text)}\u001b[0m`;

export function paintFor(stream: { isTTY?: boolean }, { variables }: Environment): Paint {
  return stream.isTTY && !variables.NO_COLOR && variables.TERM !== "dumb" ? coloured : plain;
}
