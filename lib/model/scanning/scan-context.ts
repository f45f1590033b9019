import type { Overlay } from "../changes/edit";
import type { Config } from "./config";
import type { Disk, Environment } from "./disk";
import type { Places } from "./host-profile";
import type { ScanOptions, Target } from "./scan";

export interface ScanContext {
  disk: Disk;
  environment: Environment;
  options: ScanOptions;
  target: Target;
  /** Of every host, the default host first. */
  places: readonly Places[];
  /** The change that is laid over the disk, in the scan for a preview. */
  previewed?: Overlay;
  /** By id, the folder further down in the target in which an agent was found. Scans fill it. */
  nestedTargets?: Map<string, Target>;
  configOf(root: string): Config;
}

/** The context in which `target` is read as if it had been named. */
export function enterTarget(context: ScanContext, target: Target): ScanContext {
  return { ...context, target, options: { ...context.options, dir: target.path } };
}
