import { readLines } from "@/lib/documents/markdown";
import { memoize, unique } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import { frontmatterOf } from "../layout/companions";
import { hasPaths } from "./skill-head";

const CODE_SPAN = /(?<!`)(`{1,8})(?!`).*?(?<!`)\1(?!`)/g;
const IMPORT = /(?:^|\s)@((?:[^\s\\]|\\ )+)/g;

export interface MemoryText {
  /** Without its frontmatter, and without comments that start a line. */
  text: string;
  /** The paths after `@`, as written. */
  imports: string[];
  waitsForPaths: boolean;
}

export const readMemoryText = memoize((file: TextFile): MemoryText => {
  const frontmatter = frontmatterOf(file);
  const kept: string[] = [];
  const imports: string[] = [];
  let isInComment = false;

  for (const { text, fence } of readLines(file.text.slice(frontmatter.bodyStart).replaceAll("\r", "\n"))) {
    isInComment ||= !fence && /^ {0,3}<!--/.test(text);
    const end = isInComment ? text.indexOf("-->") : -1;
    if (isInComment && end === -1) continue;
    const rest = isInComment ? text.slice(end + "-->".length) : text;
    if (!isInComment || rest.trim() !== "") kept.push(rest);
    isInComment = false;
    if (!fence && rest.includes("@")) for (const written of findImports(rest)) imports.push(written);
  }
  return { text: kept.join("\n").trim(), imports: unique(imports), waitsForPaths: hasPaths(frontmatter) };
});

function findImports(line: string): string[] {
  return [...line.replace(CODE_SPAN, " ").replaceAll("*", " ").matchAll(IMPORT)]
    .map(([, written = ""]) => written.replace(/#.*/, "").replaceAll("\\ ", " "))
    .filter((written) => written !== "");
}
