import { refresh } from "next/cache";
import type { z } from "zod";
import type { Workspace } from "@/lib/audit/context";
import { displayText } from "@/lib/audit/display";
import { servedWorkspace } from "@/lib/audit/served";
import { isStocktakeError, messageOf } from "@/lib/model/base/errors";
import type { Result } from "@/lib/model/base/result";

type UseCase<Request, Value> = (workspace: Workspace, request: Request) => Value | Promise<Value>;

/** Validates a request and runs one use case on it. */
export async function perform<Request, Value>(
  schema: z.ZodType<Request>,
  input: unknown,
  useCase: UseCase<Request, Value>,
): Promise<Result<Value>> {
  const request = schema.safeParse(input);
  if (!request.success)
    return { ok: false, code: "usage", message: request.error.issues[0]?.message ?? "The request is not valid." };
  try {
    return { ok: true, value: await useCase(servedWorkspace(), request.data) };
  } catch (error) {
    if (isStocktakeError(error))
      return { ok: false, code: error.code, message: displayText(servedWorkspace(), error.message) };
    console.error(error);
    return { ok: false, code: "write-failed", message: `That failed unexpectedly: ${messageOf(error)}` };
  }
}

/** The same, and then the page is drawn afresh. A refusal redraws it too, since the page was probably behind. */
export async function performAndRefresh<Request>(
  schema: z.ZodType<Request>,
  input: unknown,
  useCase: UseCase<Request, unknown>,
): Promise<Result> {
  const result = await perform(schema, input, useCase);
  refresh();
  return result.ok ? { ok: true, value: null } : result;
}
