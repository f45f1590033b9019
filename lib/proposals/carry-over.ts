import type { Agent } from "@/lib/model/agents/agent";

type Kind = "section" | "tool";

/** What the reviewer's words ask a merge to carry over. */
export interface Wish {
  /** False where they leave something out, and it is not clear what. Nothing is wanted then. */
  isClear: boolean;
  wants(kind: Kind, name: string): boolean;
}

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’-][\p{L}\p{N}]+)*/gu;
const REFUSES =
  /^(?:no|not|nor|neither|none|nothing|never|except\w*|but|without|exclud\w+|minus|less|apart|aside|besides|bar|barring|save|other|than|instead|skip\w*|drop\w*|omit\w*|ignor\w+|leav\w+|remov\w+|delet\w+|discard\w*|avoid\w*|forget|lose|unless|cannot|dont|un(?:wanted|needed|necessary)|\w+n['’]t|ohne|kein\w*|nicht|außer|sans|sauf|pas|sin|salvo)$|以外|除|不|なし|ない|だけ|のみ|只|仅|제외|빼고|없이|말고/;
/** The refusals that are understood: each stands before what it refuses. */
const PLAIN_REFUSAL = /^(?:no|not|nor|neither|except|excluding|but|without|minus|skip|drop|omit)$/;
const NARROWS = /^(?:only|just|solely)$/;
const GLUE = /^(?:and|or|the|its|own|any|of|for|a|an|section|tool)$/;
const GROUPS = new Map<string, Kind>([
  ["sections", "section"],
  ["tools", "tool"],
]);

/** A plain word, or the words that name a section, a tool or all of a kind. */
interface Token {
  text: string;
  isName: boolean;
}

/** Those that the target lacks and can be given. Where an agent is known in its own file alone, so are its tools. */
export function listToolsToCarry({ grant, host, localPrefixes }: Agent, target: Agent): string[] {
  const held = target.grant;
  if (grant.kind === "all" || held.kind === "all" || host !== target.host || localPrefixes) return [];
  return grant.tools.filter((tool) => !held.tools.includes(tool));
}

/** `names` are the source's sections and tools. It is about to go, so whatever is not refused is wanted. */
export function readWish(carryOver: string, names: readonly string[]): Wish {
  const text = carryOver
    .trim()
    .replace(/^(?:nothing|none) (?:but|except)\b/i, "only")
    .replace(/\bw\/o\b/gi, "without");
  if (/^(?:nothing|none)\W*$/i.test(text)) return { isClear: true, wants: () => false };
  const tokens = readTokens(text, names);
  const says = (pattern: RegExp, token?: Token): boolean => !!token && !token.isName && pattern.test(token.text);
  const turn = tokens.findIndex((token) => says(REFUSES, token));
  const [asked, refused] = turn === -1 ? [tokens, []] : [tokens.slice(0, turn), tokens.slice(turn)];
  const isNarrowed = asked.some((token) => says(NARROWS, token));

  const weighty = refused.filter((token) => !says(GLUE, token));
  const isClear =
    weighty.every((token) => token.isName || says(PLAIN_REFUSAL, token)) &&
    (weighty.at(-1)?.isName ?? true) &&
    (!isNarrowed || asked.some(({ isName }) => isName));
  function wants(kind: Kind, name: string): boolean {
    const words = listWords(name).join(" ");
    const isMeant = ({ text, isName }: Token): boolean => isName && (text === words || GROUPS.get(text) === kind);
    return isClear && !refused.some(isMeant) && (!isNarrowed || asked.some(isMeant));
  }
  return { isClear, wants };
}

/** Names come first, so that asking for "Never do these" refuses nothing. */
function readTokens(text: string, names: readonly string[]): Token[] {
  const known = [...names, ...GROUPS.keys()]
    .map(listWords)
    .filter((name) => name.length > 1 || (name.length === 1 && !PLAIN_REFUSAL.test(name.join())))
    .sort((a, b) => b.length - a.length);
  const words = listWords(text);
  const tokens: Token[] = [];
  for (let at = 0; at < words.length; ) {
    const name = known.find((each) => each.every((word, index) => words[at + index] === word));
    tokens.push({ text: name?.join(" ") ?? words[at] ?? "", isName: name !== undefined });
    at += name?.length ?? 1;
  }
  return tokens;
}

function listWords(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
