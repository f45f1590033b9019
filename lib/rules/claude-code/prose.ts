/** A line of a body, and what kind of text it is. */
export interface BodyLine {
  text: string;
  /** 1-based in the body. */
  line: number;
  /** "sample" is a fenced block that shows something, such as a report's template. "code" is meant to be run. */
  kind: "prose" | "code" | "sample";
}

const FENCE = /^[\s>]*(`{3,}|~{3,})\s*([^`\s]*)[^`]*$/;
const SHELLS = new Set(["bash", "sh", "shell", "zsh", "console", "powershell"]);
const RUNS_SOMETHING = /^\s*(\$ )?(bash|sh|python3?|node|uv|npx|source|cat|Read|Task|Agent|Skill)\b/;

const SOMEONE_ELSES = /\b(e\.g\.|for example|for instance|example:|such as|hypothetical)|例[:：え如]|예[:：시]/i;
const MAY_BE_ABSENT = new RegExp(
  [
    /\b(if|when|whether|where|unless)\b[^.;]{0,80}\b(exists?|present|available|found|missing|installed|any|has one)\b/,
    /\b(optional(ly)?|does not (yet )?(exist|ship)|no longer|formerly)\b/,
    /\[ -[defx] |test -[defx] |2>\s?\/dev\/null/,
    /あれば|存在(す(る場合|れば)|しな)|なければ|如果?存在|若存在|如有|있으면|없으면|있는 경우/,
  ]
    .map((part) => part.source)
    .join("|"),
  "i",
);

export function bodyLinesOf(body: string): BodyLine[] {
  const open: { marker: string; language: string }[] = [];
  const lines: BodyLine[] = [];
  for (const [index, text] of body.split("\n").entries()) {
    const [, marker, language = ""] = (text.length < 200 && FENCE.exec(text)) || [];
    const inner = open.at(-1);
    if (marker === undefined) lines.push({ text, line: index + 1, kind: kindOf(text, open[0]?.language) });
    else if (inner && language === "" && marker.startsWith(inner.marker)) open.pop();
    // Templates often hold fences of the same length. An opening one gives itself away by its language.
    else if (!inner || language !== "") open.push({ marker, language: language.toLowerCase() });
  }
  return lines;
}

function kindOf(text: string, language: string | undefined): BodyLine["kind"] {
  if (language === undefined) return "prose";
  return SHELLS.has(language) || (language === "" && RUNS_SOMETHING.test(text)) ? "code" : "sample";
}

/** The words on either side of a mention, as far as they can bear on it. */
export function wordsAround(text: string, start: number, end: number): { before: string; after: string } {
  const sentenceBreak = /[.!?]\s+(?=[A-Z])|。/;
  const before = text.slice(Math.max(0, start - 120), start).replaceAll("e.g. ", "e.g.,").split(sentenceBreak).at(-1) ?? "";
  return { before, after: text.slice(end, end + 80).split(sentenceBreak)[0] ?? "" };
}

/** Whether a mention is only an illustration, or is of something that its author knows may not be there. */
export function isHedged({ before, after }: { before: string; after: string }): boolean {
  return SOMEONE_ELSES.test(before) || MAY_BE_ABSENT.test(`${before} ${after}`);
}

/** Stand-ins for a real name: a marked blank, a glob, or a word that authors use for "any". */
export function isPlaceholder(name: string): boolean {
  const isMarked = /[<>{}[\]*?$%|…]|\.\.\.|XX|NNN|YYYY|xxx/.test(name);
  return isMarked || /(^|[/:])(foo|bar|baz|x|name|example|path\/to|(my|your|some)-[\w-]+|[\w-]+-name)($|[/.])/i.test(name);
}
