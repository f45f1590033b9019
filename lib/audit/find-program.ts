import fs from "node:fs";
import path from "node:path";
import type { Environment } from "@/lib/model/scanning/disk";

/** Where PATH has a program of that name. It only looks. */
export function findProgram(name: string, { variables, platform }: Environment): string | null {
  const endings = platform === "win32" ? (variables.PATHEXT ?? ".EXE;.CMD").split(";") : [""];
  // A relative entry would find a program that the audited project itself supplies.
  const folders = (variables.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return (
    folders
      .flatMap((folder) => endings.map((ending) => path.join(/*turbopackIgnore: true*/ folder, name + ending)))
      .find(isExecutable) ?? null
  );
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
