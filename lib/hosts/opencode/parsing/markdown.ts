import { type FrontmatterFile, parseFrontmatter } from "@/lib/documents/frontmatter";
import { type ParsedTree, type Source, scalarNode } from "@/lib/documents/tree";
import { parseYaml } from "@/lib/documents/yaml";
import { memoize } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";

const OPENING = /^---[ \t]*(?:ya?ml[ \t]*)?\n/;
const KEY_AND_VALUE = /^([A-Za-z_]\w*[ \t]*:[ \t]*)([^\s"'].*)$/gm;

export type Markdown = FrontmatterFile;

export const parseMarkdown = memoize((file: TextFile): Markdown => {
  // The host reads UTF-8 only, so in UTF-16 it finds no opening dashes.
  const hasFrontmatter = OPENING.test(file.text) && !file.encoding.startsWith("utf-16");
  return parseFrontmatter(file, { hasFrontmatter, retry });
});

/** Where the YAML fails, the host tries again with every unquoted value that holds a colon taken as plain text. */
function retry(source: Source, yaml: string): ParsedTree | null {
  const masked = new Set<number>();
  const standIn = yaml.replace(KEY_AND_VALUE, (line, key: string, value: string, offset: number) => {
    if (!value.includes(":")) return line;
    masked.add(offset + key.length);
    return key + "x".repeat(value.trimEnd().length).padEnd(value.length);
  });
  if (masked.size === 0) return null;
  return parseYaml(source, {
    standIn,
    readScalar: (spot, data) =>
      scalarNode(spot, masked.has(spot.start) ? source.text.slice(spot.start, spot.end) : data),
  });
}
