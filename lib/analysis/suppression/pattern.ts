type Fragment = string | number;

/** A piece of a pattern, written without doubled backslashes. */
export const piece = String.raw;

export function splitList(list: TemplateStringsArray, ...fragments: Fragment[]): string[] {
  return String.raw(list, ...fragments)
    .trim()
    .split(/,\s+/);
}

/** Any one entry of a comma-separated list. An entry may itself be a pattern. */
export function anyOf(list: TemplateStringsArray, ...fragments: Fragment[]): string {
  return `(?:${splitList(list, ...fragments).join("|")})`;
}

/** Ignores case. */
export function pattern(source: TemplateStringsArray, ...fragments: Fragment[]): RegExp {
  return new RegExp(String.raw(source, ...fragments), "i");
}

/** For scripts that have no case, where ignoring it would only slow the compiler down. */
export function caselessPattern(source: TemplateStringsArray, ...fragments: Fragment[]): RegExp {
  return new RegExp(String.raw(source, ...fragments));
}

/** Up to `count` words of one clause. */
export function someWords(count: number): string {
  return piece`(?:[^ ;:|—]+ ){0,${count}}?`;
}

/** Up to `count` characters of one clause, for scripts that put no spaces between words. */
export function someText(count: number): string {
  return `[^。；;，,、|]{0,${count}}?`;
}
