import { LIMITS } from "@/lib/model/scanning/limits";
import { tryJson } from "../fields";

export interface RecordSplitter {
  line(text: string, number: number): void;
  isMidRecord(): boolean;
  end(): void;
}

/** A JSON object that has begun and not yet closed. */
interface OpenRecord {
  text: string;
  depth: number;
  indent: number;
  lines: number[];
}

/** What may stand between records, as when a log was saved as one array. */
const BETWEEN_RECORDS = /[\s,[\]\0]/;

/**
 * Finds the JSON objects in a log's lines: one to a line, several to a line, or one printed over several.
 * `accept` says whether it understood one. `skip` hears once of each line that was not wholly understood.
 */
export function splitRecords(accept: (record: unknown) => boolean, skip: (line: number) => void): RecordSplitter {
  let open: OpenRecord | null = null;
  let lastSkipped = 0;

  function skipAll(lines: readonly number[]): void {
    for (const line of lines.filter((each) => each > lastSkipped)) skip(line);
    lastSkipped = lines.at(-1) ?? lastSkipped;
  }

  function abandon(): void {
    if (open) skipAll(open.lines);
    open = null;
  }

  /** False if the line breaks off, or holds something other than records. */
  function scan(text: string, number: number): boolean {
    for (let at = 0; at < text.length; ) {
      if (!open && BETWEEN_RECORDS.test(text.charAt(at))) {
        at++;
        continue;
      }
      if (!open && text[at] !== "{") return false;
      open ??= { text: "", depth: 0, indent: at, lines: [] };
      open.lines.push(number);
      const end = extend(open, text, at);
      if (end === null || open.text.length > LIMITS.recordBytes) return false;
      if (open.depth > 0) break;
      if (accept(tryJson(open.text))) open = null;
      else abandon();
      at = end;
    }
    return true;
  }

  /** A logger that died in mid-line leaves the next record glued to the stump. */
  function salvage(text: string, number: number): void {
    const isTorn = open !== null;
    abandon();
    skipAll([number]);
    const start = text.lastIndexOf('{"');
    if (isTorn && start > 0) accept(tryJson(text.slice(start)));
  }

  return {
    line(text, number): void {
      const indent = text.search(/\S/);
      if (indent === -1) return;
      const startsRecord = text[indent] === "{" && indent <= (open?.indent ?? indent);
      if (startsRecord) abandon();
      const record = startsRecord && text.trimEnd().endsWith("}") ? tryJson(text) : undefined;
      if (record !== undefined && !accept(record)) skipAll([number]);
      if (record === undefined && !scan(text, number)) salvage(text, number);
    },
    isMidRecord: () => open !== null,
    end: abandon,
  };
}

/** Adds to `record` up to its closing brace or the line's end, and gives where it stopped; null inside a string. */
function extend(record: OpenRecord, text: string, start: number): number | null {
  let inString = false;
  let at = start;
  do {
    const character = text[at++];
    if (character === '"') inString = !inString;
    else if (inString && character === "\\") at++;
    else if (!inString && character === "{") record.depth++;
    else if (!inString && character === "}") record.depth--;
  } while (at < text.length && record.depth > 0);
  record.text += text.slice(start, at);
  return inString ? null : at;
}
