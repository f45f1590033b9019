// What can be read from two agents' own words about whether they are twins or neighbours.
import { memoize } from "@/lib/model/base/collections";
import { collectTerms } from "../terms";
import type { Job } from "./job";

interface AgentText {
  description: string;
  body: string;
}

const NEARLY_THE_SAME = 0.8;
/** A shorter body, such as a line that loads a shared file, says nothing about the job. */
const MIN_BODY_TERMS = 30;

const readDescription = memoize(({ description }: AgentText) => collectTerms(description));
const readBody = memoize(({ body }: AgentText) => collectTerms(body));

function agree(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared > 0 && shared / (a.size + b.size - shared) >= NEARLY_THE_SAME;
}

export function areNearlyTheSame(a: AgentText, b: AgentText): boolean {
  if (agree(readDescription(a), readDescription(b))) return true;
  return readBody(a).size >= MIN_BODY_TERMS && agree(readBody(a), readBody(b));
}

const CRITICS = new Set(["review", "verify"]);
/** As a verb: "finds and fixes", but not "suggests fixes". */
const MENDS =
  /(?:^|[.,;] |\b(?:and|to|then|automatically|autonomously) )(?:fix|repair|resolve|correct|remediate|appl(?:y|ie))(?:e?s)?\b/i;
const OPENING = 300;

function mends({ name, description }: Job): boolean {
  return /fix|resolver|repair/.test(name) || MENDS.test(description.slice(0, OPENING));
}

/** One reports what is wrong, and the other changes it. */
export function areReviewerAndFixer(a: Job, b: Job): boolean {
  const onlyReviews = (job: Job): boolean => CRITICS.has(job.roles[0]?.id ?? "") && !mends(job);
  const fixes = (job: Job): boolean => mends(job) && !/review|audit/.test(job.name);
  return (onlyReviews(a) && fixes(b)) || (onlyReviews(b) && fixes(a));
}

/** True of almost any agent that works on software. */
const GENERIC =
  /^(?:code|codebase|coding|source|software|project|repo|repository|file|task|work|worker|workflow|agent|team|feature|change|system|implement\w*|execut\w+|develop\w*|analy[sz]\w+|general|context|process|tool)s?$/;

/** Two with one role on a general subject, such as two that explore a codebase, are still twins. */
export function shareOnlyGenericWords(a: Job, b: Job, sharedTerms: readonly string[]): boolean {
  const role = a.roles[0]?.id;
  const isOneRole = role !== undefined && role === b.roles[0]?.id;
  return !isOneRole && sharedTerms.every((term) => GENERIC.test(term.toLowerCase()));
}
