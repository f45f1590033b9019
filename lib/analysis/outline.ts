import { mapHeadings, readLines } from "@/lib/documents/markdown";
import type { Section } from "@/lib/model/agents/signals";

/** The body's headings outside code fences, each with the extent of its section. */
export function readOutline(body: string): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  const headings = mapHeadings(body);
  for (const each of readLines(body)) {
    const heading = headings.get(each.line);
    // One that is indented or quoted belongs to something else, such as a tag, which a section must not cut through.
    if (heading && /^ {0,3}#/.test(each.text)) {
      const section = { line: each.line, endLine: each.line, level: heading.level, title: heading.title };
      sections.push(section);
      open = [...open.filter(({ level }) => level < section.level), section];
    }
    if (!each.fence && each.text.trim() === "") continue;
    for (const section of open) section.endLine = each.line;
  }
  return sections;
}
