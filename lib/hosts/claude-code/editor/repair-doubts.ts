import { FIELDS } from "../catalog/catalog";
import { type Entry, readFrontmatter } from "../parsing/frontmatter";

// A file that does not load does no harm. A repair that loads it without one of its limits does.

export const PROSE_KEYS = ["description", "when-to-use", "initialprompt"];
const SETTINGS: readonly string[] = FIELDS.filter((key) => key !== "name" && !PROSE_KEYS.includes(key.toLowerCase()));
/** These have a blocking finding and a fix of their own, once the file is read. */
const LOOK_ALIKE = /^(?:dis)?allowed[-_]?tools$/i;
const SETS_SOMETHING = new RegExp(
  `^[ \\t"'-]*(?:${SETTINGS.join("|")}|tool|(?:dis)?allowed[-_ ]?tools|permission[-_ ]mode|matcher|PreToolUse)["']?[ \\t]*[:=]`,
  "gim",
);
const FRONTMATTER = /^---[ \t]*\n[\s\S]*?^---[ \t]*$/m;
const CONFLICT = /^(?:<{7}|>{7}) /m;

/** Whether every line of `before` that looks like a setting is one in `after`, but for those that were body text. */
export function keepsEverySetting(before: string, after: string): boolean {
  const head = FRONTMATTER.exec(before);
  const body = head ? before.slice(head.index + head[0].length) : "";
  const working = [...readFrontmatter(after).entries.values()].filter(isSetting);
  const idle = [...after.matchAll(SETS_SOMETHING)].filter(
    ({ index }) => !working.some(({ start, end }) => index >= start && index < end),
  );
  return !CONFLICT.test(before) && idle.length <= (body.match(SETS_SOMETHING)?.length ?? 0);
}

function isSetting({ key }: Entry): boolean {
  return SETTINGS.includes(key) || LOOK_ALIKE.test(key);
}

/** For a file that loads already: the host reads the same settings from both. */
export function readsAlike(before: string, after: string): boolean {
  const read = (text: string): string =>
    JSON.stringify([...readFrontmatter(text).entries.values()].filter(isSetting).map(({ key, value }) => [key, value]));
  return read(before) === read(after);
}
