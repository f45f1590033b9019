import { countWords } from "@/lib/model/base/text";

/** A longer body has things of its own to say. */
const WRAPPER_WORDS = 80;
const PROMPT_FILE = /(?<![\w./@~$-])[@~$]?[\w./-]*\/[\w.-]+\.(?:md|txt|toml|prompt)\b/g;
const SENDS_THERE = /\b(?:read|follow|load|see|open|include|import|defined|instructions|prompt)\b|(?:^|\s)@/i;
const CALLS_IT_THE_PROMPT = /\b(?:your (?:full |complete )?(?:instructions|prompt|definition)|read and follow)\b/i;

/** Text without what only its spelling decides: wrapping, comments, bullets, and the kind of dash or quote. */
export function foldWording(text: string): string {
  return text
    .replace(/<!--(?:(?!<!--)[\s\S])*?-->/g, " ")
    .replace(/^[ \t]*[*+] /gm, "- ")
    .replace(/[‐-―]|--/g, "-")
    .replace(/[‘’“”"]/g, "'")
    .replace(/\s+/g, " ")
    .replace(/ ?- ?/g, "-")
    .trim()
    .replace(/\.$/, "");
}

/** A name without its case and joints, which hosts restrict differently. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** The file that a thin wrapper sends the agent to for its real prompt, without any leading `../`. Null for another body. */
export function findSharedPrompt(body: string, agentName: string): string | null {
  if (body.length > 20 * WRAPPER_WORDS || countWords(foldWording(body)) > WRAPPER_WORDS || !SENDS_THERE.test(body))
    return null;
  const files = [...new Set(body.match(PROMPT_FILE)?.map((file) => file.replace(/^(?:@|(?:\.{0,2}|~|\$\w+)\/)+/, "")))];
  const namesake = files.find((file) => foldName(file).includes(foldName(agentName)));
  return namesake ?? (files.length === 1 && CALLS_IT_THE_PROMPT.test(body) ? (files[0] ?? null) : null);
}
