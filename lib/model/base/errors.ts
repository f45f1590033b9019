export type ErrorCode =
  /** The command line or a request is wrong. */
  | "usage"
  | "not-found"
  /** A file could not be read or understood. */
  | "bad-input"
  /** Understood, and turned down on purpose. */
  | "refused"
  /** The request was made against a state that has since moved on. */
  | "stale"
  | "write-failed"
  | "database"
  /** An outside program is missing, failed or hung. */
  | "program";

/** An expected failure. Its message gives the cause and the next step, and is shown as it is. */
export class StocktakeError extends Error {
  override readonly name = "StocktakeError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function refusal(message: string): StocktakeError {
  return new StocktakeError("refused", message);
}

/** By name, since the command and the web app are separate bundles, each with its own copy of the class. */
export function isStocktakeError(error: unknown): error is StocktakeError {
  return error instanceof Error && error.name === "StocktakeError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system or SQLite error. */
export function systemCodeOf(error: unknown): string | null {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : null;
}

/** Something that went wrong with one file, while the rest of the work went on. */
export interface Problem {
  path: string;
  line: number | null;
  /** The cause, the effect and the cure, without the path. */
  message: string;
}

export function describeProblem({ path, line, message }: Problem): string {
  return `${path}${line === null ? "" : `:${line}`}: ${message}`;
}
