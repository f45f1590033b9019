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
  configOf(root: string): Config;
}
