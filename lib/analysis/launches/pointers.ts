import { unescape as unescapeUrl } from "node:querystring";
import { unique } from "@/lib/model/base/collections";

/** Starting at the extension is far faster than trying every word as the start of a path. */
const PROSE_FILE = /\.(?:md[xc]?|txt|xml|ya?ml|sh|bash|zsh|ps1)(?![\w/-])(?<=([\w.~$@%{}/\\\u0080-\uffff-]{1,300}))/g;
const ANY_SCRIPT = /\.(?:md|txt|sh|bash|zsh|ps1|py|rb|[cm]?[jt]s)(?![\w/-])(?<=([\w.~$@{}/-]{1,300}))/g;
/** Other scripts count where they are run, since prose also names a program's source. */
const RUN_SCRIPT = /\.(?:py|rb|[cm]?[jt]s)\b(?<=\b(?:python3?|ruby|node|tsx|bun|run) ["']?([\w.~$@{}/-]{1,300}))/g;
/** As in "every file in docs/steps/" and "docs/steps/*.md". */
const WHOLE_FOLDER =
  /\/(?:\*\.md\b|(?![\w*.-])(?<=\b(?:files?|steps?|everything) (?:in|under|from) \S{1,300}))(?<=([\w.~$@{}/-]{1,300}\/)(?:\*\.md)?)/g;
/** `@` includes a file of any kind. */
const INCLUDE = /@(?<!\S@)[\w.~$/{][\w.~${}/-]{0,300}\.(?:json|toml|rst|sh|py|[cm]?[jt]s)\b/g;

/** The files that a text includes or points to, as it writes them. A folder ends in a slash. */
export function findPointers(text: string, runsScripts: boolean): string[] {
  // A quote may close around the variable that a path starts with.
  const matches = runsScripts
    ? [...text.replace(/\\?"\//g, "/").matchAll(ANY_SCRIPT)]
    : [PROSE_FILE, RUN_SCRIPT, WHOLE_FOLDER].flatMap((pattern) => [...text.matchAll(pattern)]);
  const written = [...matches.map((match) => match[1] ?? ""), ...(text.match(INCLUDE) ?? [])];
  // A link escapes its path as a URL does.
  return unique(written.map((each) => unescapeUrl(each.replace(/^[^/]*@|^\{file:/, "").replaceAll("\\", "/"))));
}
