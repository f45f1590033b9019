import type { Disk, TextFile } from "@/lib/model/scanning/disk";
import { LIMITS } from "@/lib/model/scanning/limits";

/**
 * A disk that goes on showing things as they were first seen. One run of a command then asks the system once for each,
 * and an edit made meanwhile can be told.
 */
export function holdStill(disk: Disk): Disk {
  const seen = new Map<string, { file: TextFile; fitsIn: number }>();
  function read(path: string, maxBytes: number = LIMITS.definitionBytes): ReturnType<Disk["read"]> {
    const known = seen.get(path);
    if (known && known.fitsIn <= maxBytes) return known.file;
    const fresh = disk.read(path, maxBytes);
    if (!fresh.ok) return fresh;
    const file = known?.file ?? fresh;
    seen.set(path, { file, fitsIn: maxBytes });
    return file;
  }
  return { ...disk, read, kindOf: remember(disk.kindOf), list: remember(disk.list), realPath: remember(disk.realPath) };
}

function remember<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  return (path) => {
    if (!answers.has(path)) answers.set(path, ask(path));
    return answers.get(path) as Answer;
  };
}
