import { stemmer } from "stemmer";
import { characterPairs, isCjk, tokenize } from "@/lib/analysis/terms";

/** The share of their words that two descriptions must have in common to be nearly the same. */
const NEARLY = 0.8;
/** Far more than any agent holds. It keeps a generated file from taking quadratic time. */
const LOOK_BACK = 200;
const FILLERS = new Set(["a", "an", "the", "and", "or", "of", "their", "its", "any", "all"]);

export interface Repeat<Item> {
  item: Item;
  earlier: Item;
  isExact: boolean;
}

/** Each item whose description is the same, or nearly the same, as that of an earlier one. */
export function repeatsAmong<Item extends { description: string }>(
  items: readonly Item[],
  mayRepeat: (a: Item, b: Item) => boolean = () => false,
): Repeat<Item>[] {
  const described = items
    .map((item) => ({ item, text: item.description.toLowerCase().replace(/\s+/g, " ").trim() }))
    .filter(({ text }) => text !== "")
    .map(({ item, text }) => ({ item, text, terms: collectStems(text) }));

  return described.flatMap(({ item, text, terms }, index) => {
    const before = described.slice(Math.max(index - LOOK_BACK, 0), index).filter((each) => !mayRepeat(each.item, item));
    const match = before.find((each) => each.text === text) ?? before.find((each) => isNear(each.terms, terms));
    return match ? [{ item, earlier: match.item, isExact: match.text === text }] : [];
  });
}

/** Most function words stay: "turn on" and "turn off" are different actions. */
function collectStems(text: string): Set<string> {
  const tokens = tokenize(text).filter((token) => !FILLERS.has(token));
  return new Set(tokens.flatMap((token) => (isCjk(token) ? characterPairs(token) : stemmer(token))));
}

function isNear(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  if (a.size === 0 || Math.min(a.size, b.size) < NEARLY * Math.max(a.size, b.size)) return false;
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared / (a.size + b.size - shared) >= NEARLY;
}
