import { memoize } from "@/lib/model/base/collections";
import type { LaunchSyntax } from "@/lib/model/scanning/launching";
import { escapePattern } from "./names";

/** A host's launch syntaxes. Each matches the end of the text that stands before a name. */
export interface Dispatch {
  parameter: RegExp;
  call: RegExp;
  prefix: RegExp;
  field: RegExp;
}

const QUOTE = "\\\\?[\"'`]?";
const ASSIGNS = `${QUOTE}\\*{0,2} ?(?::|=>?)\\*{0,2} *${QUOTE}`;

export function joinWords(words: readonly string[] = []): string {
  return words.length > 0 ? `(?:${words.map(escapePattern).join("|")})` : "(?!)";
}

export const compileSyntax = memoize(
  ({ parameters, calls, prefixes, fields }: LaunchSyntax): Dispatch => ({
    parameter: new RegExp(`\\b${joinWords(parameters)}(?:${ASSIGNS}|\`? (?:of |set to )?["'\`]{1,2})$`),
    call: new RegExp(`\\b${joinWords(calls)}(?:\\(|\\((?:[\\w:-]+, *)+|\\(["'])$`),
    prefix: new RegExp(`(?<!\\w)${joinWords(prefixes)}["']?$`),
    field: new RegExp(`(?:^[\\s-]*|[{,(] *)["']?${joinWords(fields)}${ASSIGNS}$`),
  }),
);
