const FUNCTION_WORDS = new Set(
  `a about above across after against all also am among an and any are as at be because been before being below between
  both but by can could did do does doing down during e each eg either etc every for from g had has have having he her
  here his how i ie if in into is it its itself just may me might more most must my neither no nor not of off on once
  only onto or other our out over own per s same shall she should so some such t than that the their them then there
  these they this those through to too under until up upon us very via was we were what when whenever where whether
  which while who whom whose why will with within without would you your`.split(/\s+/),
);

const CJK = "\\u3005\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff";
const CJK_CHARACTER = new RegExp(`[${CJK}]`);
const SUFFIX = "(?:\\+\\+|#(?![a-z0-9]))?";
const PUNCTUATION = "\\u2000-\\u2bff\\u3000-\\u3004\\u3008-\\u3020\\u30fb\\uff01-\\uff0f\\uff1a-\\uff20\\uff5b-\\uff65";
const OTHER_SCRIPT = new RegExp(`[^\\0-\\u00a9\\u00b7\\u00d7${CJK}${PUNCTUATION}]`);
const PLAIN_TOKEN = new RegExp(`[a-z0-9]{1,100}${SUFFIX}|[${CJK}]{1,500}`, "g");
let anyToken: RegExp | undefined;

/** Lower-case words, and runs of Chinese, Japanese or Korean, in order. */
export function tokenize(text: string): string[] {
  return text.toLowerCase().match(tokenPatternFor(text)) ?? [];
}

/** Unicode properties take milliseconds to compile, and few texts need them. */
function tokenPatternFor(text: string): RegExp {
  if (!OTHER_SCRIPT.test(text)) return PLAIN_TOKEN;
  anyToken ??= new RegExp(`[${CJK}]{1,500}|(?:(?![${CJK}])[\\p{L}\\p{M}\\p{N}]){1,100}${SUFFIX}`, "gu");
  return anyToken;
}

export function hasCjk(text: string): boolean {
  return CJK_CHARACTER.test(text);
}

export function isCjk(token: string): boolean {
  return token.charCodeAt(0) >= 0x3005 && hasCjk(token);
}

export function isFunctionWord(token: string): boolean {
  return FUNCTION_WORDS.has(token);
}

/** These scripts do not mark where a word ends, so neighbouring characters stand in for words. */
export function characterPairs(run: string): string[] {
  if (run.length === 1) return [run];
  const pairs: string[] = [];
  for (let end = 2; end <= run.length; end++) pairs.push(run.slice(end - 2, end));
  return pairs;
}

/** The terms by which two wordings are compared. */
export function collectTerms(text: string): Set<string> {
  const terms = new Set<string>();
  for (const token of new Set(tokenize(text))) {
    if (isCjk(token)) for (const pair of characterPairs(token)) terms.add(pair);
    else if (!isFunctionWord(token)) terms.add(token);
  }
  return terms;
}
