import type { z } from "zod";
import { memoize } from "@/lib/model/base/collections";
import type { Problem } from "@/lib/model/base/errors";
import { type Parsed, parseJson } from "@/lib/model/base/json";
import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

export type JsonFile<Value> =
  { status: "ok"; value: Value } | { status: "missing" } | { status: "unparsable" | "unreadable"; problem: Problem };

/** A reader for one kind of JSON file, which parses an unchanged file only once. `whenEmpty` stands in for no text. */
export function jsonReader<Value>(
  schema: z.ZodType<Value>,
  whenEmpty = "",
): (path: string, disk: Disk) => JsonFile<Value> {
  const parse = memoize(
    ({ path, text }: TextFile): Parsed<Value> =>
      parseJson({ path, text: text.trim() === "" ? whenEmpty : text }, schema),
  );
  return (path, disk) => {
    const file = disk.read(path, LIMITS.settingsBytes);
    if (!file.ok) {
      if (file.reason === "missing") return { status: "missing" };
      return { status: "unreadable", problem: { path, line: null, message: file.message } };
    }
    const parsed = parse(file);
    return parsed.ok ? { status: "ok", value: parsed.value } : { status: "unparsable", problem: parsed.problem };
  };
}

/** The file's problem, if it has one, followed by what that means for the scan and by the cure. */
export function reportFault(file: JsonFile<unknown>, effect: string): Problem[] {
  if (!("problem" in file)) return [];
  const cure = file.status === "unparsable" ? " Mend the file and scan again." : "";
  return [{ ...file.problem, message: `${file.problem.message} ${effect}${cure}` }];
}
