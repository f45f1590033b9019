/*
 * The tables hold one concept a line:
 *
 *     django < python: drf
 *
 * that is its usual name, the broader concept that it implies, and other ways to say it. A form with capitals ("Go")
 * counts in prose only when written so, and one in brackets ("[build]") counts only in an agent's name: both are
 * everyday words as well. Plurals, "-ing" and "-ed" need no entry.
 */

/** A "field" is a subject outside engineering. */
export type ConceptKind = "stack" | "product" | "quality" | "engineering" | "field" | "role";

export interface Concept {
  id: string;
  kind: ConceptKind;
  parent: string | null;
}

export interface Form {
  /** In lower case. */
  words: string;
  concept: Concept;
  spelling: string | null;
  onlyInNames: boolean;
}

export function parseTable(table: string, kind: ConceptKind): Form[] {
  return table
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [head = "", others] = line.split(": ");
      const [name = "", parent = null] = head.split(" < ");
      const concept = { id: unbracketed(name).toLowerCase(), kind, parent };
      return [name, ...(others?.split(", ") ?? [])].map((written) => parseForm(written, concept));
    });
}

function parseForm(written: string, concept: Concept): Form {
  const spelling = unbracketed(written);
  const words = spelling.toLowerCase();
  return { words, concept, spelling: words === spelling ? null : spelling, onlyInNames: spelling !== written };
}

function unbracketed(written: string): string {
  return written.startsWith("[") ? written.slice(1, -1) : written;
}
