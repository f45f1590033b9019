/** HTML that `html` has built, and that is therefore not escaped again. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | null | readonly Part[];

function render(part: Part): string {
  if (part === false || part === null) return "";
  if (part instanceof Markup) return part.source;
  if (typeof part === "object") return part.map(render).join("");
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value is text, unless it came from another such template. */
export function html(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + render(parts[index] ?? null)).join(""));
}
