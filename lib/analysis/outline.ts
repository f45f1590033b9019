import type { Section } from "@/lib/model/agents/signals";
import { headingOf, markdownLines } from "./markdown";

/** The body's headings outside code fences, each with the extent of its section. */
export function outlineOf(body: string): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const each of markdownLines(body)) {
    const heading = headingOf(each);
    if (heading) {
      const section = { line: each.line, endLine: each.line, ...heading };
      sections.push(section);
      open = [...open.filter(({ level }) => level < section.level), section];
    }
    if (each.fence === null && each.text.trim() === "") continue;
    for (const section of open) section.endLine = each.line;
  }
  return sections;
}
