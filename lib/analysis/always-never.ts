import { unique } from "@/lib/model/base/collections";

export interface AlwaysNeverHit {
  line: number;
  tokens: string[];
  text: string;
}

const SHOUTED = /\b(?:ALWAYS|NEVER|MUST(?: NOT)?)\b/g;

/** Lines that shout a rule. The same words in lower case are ordinary prose. */
export function findAlwaysNever(body: string): AlwaysNeverHit[] {
  if (body.search(SHOUTED) === -1) return [];
  return body.split("\n").flatMap((text, index) => {
    const tokens = text.match(SHOUTED);
    return tokens ? { line: index + 1, tokens: unique(tokens), text: text.trim() } : [];
  });
}
