export interface AlwaysNeverHit {
  line: number;
  tokens: string[];
  text: string;
}

const SHOUTED = /(?<![A-Za-z0-9_])(?:ALWAYS|NEVER|MUST(?: NOT)?)(?![A-Za-z0-9_])/g;

/** Lines with upper-case ALWAYS, NEVER, MUST or MUST NOT as a word. */
export function findAlwaysNever(body: string): AlwaysNeverHit[] {
  return body.split("\n").flatMap((text, index) => {
    const tokens = text.match(SHOUTED);
    return tokens ? { line: index + 1, tokens: [...new Set(tokens)], text: text.trim() } : [];
  });
}
