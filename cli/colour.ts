import { styleText } from "node:util";
import type { Environment } from "@/lib/model/scanning/disk";
import { printable } from "./terminal";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Makes text safe to print, and then styles it: the only escapes in the result are ours. */
export type Paint = (text: string, style?: Style) => string;

export const plain: Paint = (text) => printable(text);

const coloured: Paint = (text, style) =>
  style === undefined ? printable(text) : styleText(style, printable(text), { validateStream: false });

export function paintFor(stream: { isTTY?: boolean }, { variables }: Environment): Paint {
  return stream.isTTY && !variables.NO_COLOR && variables.TERM !== "dumb" ? coloured : plain;
}
