import { plural } from "@/lib/model/base/text";
import type { Script } from "../loading/script";
import { FILE, type Flag, scriptRules } from "./checks";
import { withInstructions } from "./examples";

const PROBLEMS_SHOWN = 100;

export const syntaxRules = scriptRules("Structure", [
  {
    id: "syntax",
    severity: "blocking",
    summary: "Text that is not Agent Script",
    reason: "A file that does not parse cannot be published, and the other rules see only the part that was read.",
    cure: "Correct the line as the message says. Start with the first, since one slip can cause the next.",
    failing: withInstructions("Ask what the caller needs."),
    passing: withInstructions("| Ask what the caller needs."),
    check: (script) => {
      const flags = script.problems.slice(0, PROBLEMS_SHOWN).map((at): Flag => ({ at, message: at.message }));
      const next = script.problems[PROBLEMS_SHOWN];
      if (next) {
        const rest = plural(script.problems.length - PROBLEMS_SHOWN, "more syntax error");
        flags.push({ at: next, message: `${rest} from here on. Correct the first ${PROBLEMS_SHOWN}, and lint again.` });
      }
      return [...findSavingFaults(script), ...flags];
    },
  },
]);

function findSavingFaults({ file, text }: Script): Flag[] {
  if (file.encoding === "other") {
    const at = { start: Math.max(text.indexOf("\uFFFD"), 0) };
    return [{ at, severity: "warning", message: "This is not UTF-8, so its letters are garbled. Save it as UTF-8." }];
  }
  if (file.encoding !== "utf-8") return [{ at: FILE, message: "The file is UTF-16. Save it as UTF-8." }];
  if (text.includes("\r") && !text.trimEnd().includes("\n")) {
    return [{ at: FILE, message: "Its lines end in a lone carriage return. Save it with LF or CRLF line ends." }];
  }
  return [];
}
