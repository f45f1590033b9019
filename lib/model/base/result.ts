import type { ErrorCode } from "./errors";

/** What a server action answers. A thrown error would reach the page without its message. */
export type Result<Value = null> =
  { ok: true; value: Value } | { ok: false; code: ErrorCode | "unreachable"; message: string };

export type ServerAction<Request, Value = null> = (request: Request) => Promise<Result<Value>>;
