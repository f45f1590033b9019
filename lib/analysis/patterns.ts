/** One case-insensitive pattern that matches wherever any of the parts does. */
export function anyOf(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map((part) => `(?:${part.source})`).join("|"), "i");
}
