import type { LintSubject } from "@/lib/model/agents/finding";
import type { OrgFacts } from "../org/facts";
import type { Script } from "./script";

/** One `.agent` file, as the rules see it. */
export interface ScriptSubject extends LintSubject {
  script: Script;
  strict: boolean;
  /** Null unless an org was asked for. */
  org: OrgFacts | null;
}
