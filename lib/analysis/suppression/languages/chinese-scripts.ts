// Chinese wordings are written once, in simplified characters. These are the ones that differ in traditional.
const SIMPLIFIED =
  "报标记问题发现议隐仅过滤弃丢级严风险阈确评论质测证据纠结细节琐轻误杂无须请说并于属体况条个项点数宁滥审码检验关键优这对实际观计设应该将为会调断决筛选录统类复进负责围变动顺从谨准么内处编写视汇输专别则与响来础简几当虑见还获单样凑众档";
const TRADITIONAL =
  "報標記問題發現議隱僅過濾棄丟級嚴風險閾確評論質測證據糾結細節瑣輕誤雜無須請說並於屬體況條個項點數寧濫審碼檢驗關鍵優這對實際觀計設應該將為會調斷決篩選錄統類複進負責圍變動順從謹準麼內處編寫視彙輸專別則與響來礎簡幾當慮見還獲單樣湊眾檔";

const TRADITIONAL_OF = new Map([...SIMPLIFIED].map((char, index) => [char, TRADITIONAL.charAt(index)]));
const DIFFERING = new RegExp(`[${SIMPLIFIED}]`, "g");
const TRADITIONAL_ONLY = new RegExp(`[${TRADITIONAL}]`);

function toTraditional(char: string): string {
  return TRADITIONAL_OF.get(char) ?? char;
}

/** `text` in the script of `original`. Characters that the author wrote are left alone: some belong to both. */
export function inScriptOf(text: string, original: string): string {
  if (!TRADITIONAL_ONLY.test(original)) return text;
  const written = new Set(original);
  return text.replace(DIFFERING, (char) => (written.has(char) ? char : toTraditional(char)));
}

const CLASS_OR_DIFFERING = new RegExp(`\\[.+?\\]|${DIFFERING.source}`, "g");

/** A pattern that reads both scripts. */
export function eitherScript(source: TemplateStringsArray, ...fragments: string[]): RegExp {
  const inBoth = (text: string): string => text.replace(DIFFERING, (char) => char + toTraditional(char));
  const widen = (found: string): string => (found.startsWith("[") ? inBoth(found) : `[${inBoth(found)}]`);
  return new RegExp(String.raw(source, ...fragments).replace(CLASS_OR_DIFFERING, widen));
}
