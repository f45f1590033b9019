import { anyOf } from "@/lib/analysis/patterns";

const SHELLS = new Set(["bash", "sh", "shell", "zsh", "console", "powershell"]);
const RUNS_SOMETHING = /^\s*(\$ )?(bash|sh|python3?|node|uv|npx|source|cat|Read|Task|Agent|Skill)\b/;

const INTRODUCES_EXAMPLE = /\b(e\.g\.|for example|for instance|example:|such as)|例[:：え如]|예[:：시]/i;
const MAY_BE_ABSENT = anyOf(
  /\b(if|when|whether|where|unless)\b[^;]{0,80}\b(exists?|present|available|missing|absent|found|installed|has one)\b/,
  /\b(if there (is|are)|(may|might|need) (not )?(exist|be (absent|missing|there|present)))\b/,
  /\b(check|test|look|probe)(s|ing)? (for|the (existence|presence))\b|\b(existsSync|exists|is_?file|Test-Path)[( ]+["'$]/,
  /\b(if any|optional(ly)?|does not (yet )?(exist|ship)|no longer|formerly)\b/,
  /(\[|test) (! )?-[defrsx] |2>\s?\/dev\/null|\|\| (true|echo)\b/,
  /あれば|存在(す(る場合|れば)|しな)|なければ|如果?存在|若存在|如有|있으면|없으면|있는 경우/,
);
/** The sentence after a path, as in "If it is missing, go on." */
const ALLOWS_FOR_ABSENCE =
  /^[^.]{0,80}\.\s+(if|when|skip)\b[^.]{0,30}\b(missing|absent|not (exist|found|there|present)|n't exist)|^[^.]{0,80}\.\s+(it|this( file)?) is optional/i;
const TELLS_ORIGIN = anyOf(
  /\b(ported|adapted|copied|derived|forked|migrated|moved|converted|vendored|renamed|split|synced|originat\w+) (\w+ ){0,2}from\b/,
  /\b(originally|previously|used to (be|live)|inspired by|supersedes|successor (of|to)|port of|replaces the (old|former))\b/,
  /^\W*(origin(al)?( source| file)?|upstream|provenance)\W*:|<!--\s*(source|based on|from)\b/,
  /移植自|改编自|移植元/,
);
const IS_GONE = /\b(has been|was|is now|now|since) (removed|deleted|retired|gone)\b|から移植/i;
const LIST_ITEM = /^\s*([-*+]|\d+[.)]) /;
const WRITES = anyOf(
  /\b(writ(e|es|ing|ten)|(sav|creat)(e|es|ed|ing)|(stor|generat|produc)e[sd]?|(append|record|persist|install)(s|ed)?)\b/,
  /\b(logged|log (\w+ ){0,3}(to|in)|output|mkdir|touch|tee)\b|\S >>? ?["']?$/,
  /保存|写入|创建|生成|输出|저장|생성/,
);
/** Japanese and Korean put the verb last. */
const WRITES_AFTER = /^[`"' ]*(に|へ|を|에|로|를|을).{0,20}(保存|書[きく込]|作成|生成|出力|追記|記録|저장|생성|기록)/;
const READS = /\b(read|see|follow|consult|refer|run|load|per|from|using|defined in|described in)\b/i;

/** The words on either side of a mention, as far as they can bear on it. */
export interface Wording {
  before: string;
  after: string;
}

/** Whether a fenced line is meant to be run. Any other only shows something, such as a report's template. */
export function isRun(text: string, language: string): boolean {
  return SHELLS.has(language) || (language === "" && RUNS_SOMETHING.test(text));
}

export function wordingAround(text: string, start: number, end: number): Wording {
  const sentenceBreak = /(?<!e\.g)[.!?]\s+(?=[A-Z])|。/;
  const before =
    text
      .slice(Math.max(0, start - 120), start)
      .split(sentenceBreak)
      .at(-1) ?? "";
  return { before, after: text.slice(end, end + 80).split(sentenceBreak)[0] ?? "" };
}

export function isExample({ before }: Wording): boolean {
  return INTRODUCES_EXAMPLE.test(before);
}

/** A note on where the text came from sends the agent nowhere. */
export function isHistory({ before, after }: Wording): boolean {
  return TELLS_ORIGIN.test(before.split(/\b(?:read|follow|consult|load|run) /i).at(-1) ?? "") || IS_GONE.test(after);
}

/** Whether the next sentence allows for its absence, or the line that leads in the list that it stands in. */
export function isOptionalInContext(lines: readonly string[], line: number, end: number): boolean {
  const text = lines[line - 1] ?? "";
  if (ALLOWS_FOR_ABSENCE.test(text.slice(end))) return true;
  if (!LIST_ITEM.test(text)) return false;
  const lead = lines.slice(Math.max(0, line - 20), line - 1).findLast((each) => each.trim() && !LIST_ITEM.test(each));
  return lead !== undefined && /^#|:\W*$/.test(lead) && MAY_BE_ABSENT.test(lead.slice(-200));
}

export function mayBeAbsent({ before, after }: Wording): boolean {
  return MAY_BE_ABSENT.test(`${before} ${after}`);
}

/** The nearest verb decides: "before you write, read X" does not create X. */
export function isWritten({ before, after }: Wording): boolean {
  return WRITES.test(before.split(READS).at(-1) ?? "") || WRITES_AFTER.test(after);
}

/** Stand-ins for a real name: a marked blank, a glob, or a word that authors use for "any". */
export function isPlaceholder(name: string): boolean {
  const isMarked = /[<>{}[\]*?$%|…]|\.\.\.|XX|NNN|YYYY|xxx/.test(name);
  return (
    isMarked || /(^|[/:])(foo|bar|baz|name|example|path\/to|(my|your|some)-[\w-]+|[\w-]+-name)($|[/.])/i.test(name)
  );
}
