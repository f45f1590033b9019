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
  configOf(root: string): Config;
}
