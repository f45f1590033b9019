import path from "node:path";

/** The folder itself first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function isInside(entry: string, folder: string): boolean {
  const relative = path.relative(folder, entry);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
