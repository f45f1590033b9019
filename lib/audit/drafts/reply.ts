import { z } from "zod";
import { clip } from "@/lib/model/base/text";
import type { Ending } from "./run-claude";

/** After a fatal failure, every further call would fail the same way. */
interface Failure {
  ok: false;
  message: string;
  isFatal: boolean;
}

const resultSchema = z.object({
  type: z.literal("result"),
  subtype: z.string().optional(),
  is_error: z.boolean().optional(),
  api_error_status: z.number().nullish(),
  result: z.string().nullish(),
  structured_output: z.unknown().optional(),
});
type CallResult = z.infer<typeof resultSchema>;

const LOGGED_OUT = /not logged in|\/login\b|invalid api key|authentication_error/i;
/** Payment, permission, an unknown model and a rate limit: none depends on the agent that was sent. */
const REFUSES_ALL = new Set([402, 403, 404, 429]);
const SAYS_REFUSED =
  /credit balance|API Error: (?:40[234]|429)\b|rate.limit|permission_error|not_found_error|selected model|(?:unknown|invalid) model/i;

const failed = (message: string): Failure => ({ ok: false, message, isFatal: false });
const fatal = (message: string): Failure => ({ ok: false, message, isFatal: true });

export function parseReply<Answer>(
  ending: Exclude<Ending, { kind: "cancelled" }>,
  schema: z.ZodType<Answer>,
): { ok: true; answer: Answer } | Failure {
  if (ending.kind === "not-started")
    return fatal(`claude could not be started (${ending.cause}). Check that it runs in a terminal.`);
  if (ending.kind === "timed-out") return failed(`claude gave no answer within ${ending.seconds} s. Try again.`);
  if (ending.kind === "flooded") return failed("claude printed far more than a draft, and was stopped. Try again.");

  const result = resultIn(ending.stdout);
  if (ending.status !== 0 || result?.is_error) return explainFailure(ending, result);
  if (!result) return failed("claude's output is not the JSON that was asked for. Update Claude Code and try again.");
  if (result.structured_output === undefined || result.structured_output === null)
    return failed("claude finished without giving a draft. Try again.");

  const draft = schema.safeParse(result.structured_output);
  if (draft.success) return { ok: true, answer: draft.data };
  const field = draft.error.issues[0]?.path.join(".") || "the whole";
  return failed(`claude's draft does not have the shape that was asked for (see ${field}). Try again.`);
}

function explainFailure({ status, stdout, stderr }: Extract<Ending, { kind: "exited" }>, result?: CallResult): Failure {
  const said = (result ? result.result || result.subtype : stderr || stdout) ?? "";
  if (result?.api_error_status === 401 || LOGGED_OUT.test(said))
    return fatal("claude is not logged in. Run claude in a terminal, log in, and try again.");
  if (/unknown option/i.test(said))
    return fatal("This claude is too old to be called without your hooks and tools. Update to 2.1.169 or later.");
  const message = `claude failed: ${clip(said, 300) || (status === null ? "it was killed" : `exit status ${status}`)}`;
  return REFUSES_ALL.has(result?.api_error_status ?? 0) || SAYS_REFUSED.test(said) ? fatal(message) : failed(message);
}

/** With `verbose` in the user's settings, the output is a list of messages that ends in the result. */
function resultIn(stdout: string): CallResult | undefined {
  try {
    const value: unknown = JSON.parse(stdout);
    return resultSchema.safeParse(Array.isArray(value) ? value.at(-1) : value).data;
  } catch {
    return undefined;
  }
}
