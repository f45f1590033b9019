import path from "node:path";
import type { Step } from "@/lib/apply/plan";
import { decodeText } from "@/lib/documents/decode";
import type { Overlay } from "@/lib/model/changes/edit";
import type { Disk } from "@/lib/model/scanning/disk";

/** The texts that a scan would find after these steps. */
export function overlaySteps(steps: readonly Step[], disk: Disk): Overlay {
  function readAfter({ realPath, after }: Step): string | null {
    if (after.kind !== "link") return after.kind === "file" ? decodeText(after.bytes) : null;
    const linked = disk.read(path.resolve(path.dirname(realPath), after.target));
    return linked.ok ? linked.text : null;
  }
  return new Map(steps.map((step) => [step.path, readAfter(step)]));
}
