import path from "node:path";
import which from "which";
import type { Environment } from "@/lib/model/scanning/disk";

/** Where PATH has a program of that name. It only looks. */
export function findProgram(name: string, { variables, platform, cwd }: Environment): string | null {
  const found = which.sync(name, { path: variables.PATH ?? "", all: true, nothrow: true });
  // The audited project could supply a program itself: by a relative entry, or since Windows looks in `cwd` first.
  return found?.find((file) => path.isAbsolute(file) && (platform !== "win32" || path.dirname(file) !== cwd)) ?? null;
}

/** A batch file's arguments are read again by cmd.exe, where a quote or a line break turns text into commands. */
export function wouldMisread(program: string, args: readonly string[]): boolean {
  return /\.(cmd|bat)$/i.test(program) && args.some((arg) => /["\r\n]/.test(arg));
}
