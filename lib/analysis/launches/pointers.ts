import { unique } from "@/lib/model/base/collections";

/** Starting at the extension is far faster than trying every word as the start of a path. */
const PROSE_FILE = /\.(?:md[xc]?|txt|xml|ya?ml)(?![\w/-])(?<=([\w.~$@{}/\\\u0080-\uffff-]{1,300}))/g;
const ANY_SCRIPT = /\.(?:md|txt|sh|bash|zsh|ps1|py|rb|[cm]?[jt]s)(?![\w/-])(?<=([\w.~$@{}/-]{1,300}))/g;
/** `@` includes a file of any kind. */
const INCLUDE = /@(?<!\S@)[\w.~$/{][\w.~${}/-]{0,300}\.(?:json|toml|rst|sh|py|[cm]?[jt]s)\b/g;

/** The files that a text includes or points to, as it writes them. Settings and hooks lead to scripts. */
export function findPointers(text: string, runsScripts: boolean): string[] {
  // A quote may close around the variable that a path starts with.
  const matches = runsScripts ? text.replace(/\\?"\//g, "/").matchAll(ANY_SCRIPT) : text.matchAll(PROSE_FILE);
  const written = [...Array.from(matches, (match) => match[1] ?? ""), ...(text.match(INCLUDE) ?? [])];
  return unique(written.map((each) => each.replace(/^[^/]*@|^\{file:/, "").replaceAll("\\", "/")));
}
