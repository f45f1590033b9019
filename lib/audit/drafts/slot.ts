import type { Workspace } from "../context";

const slots = globalThis as typeof globalThis & Record<symbol, unknown>;

/** Something kept for each workspace. The process can hold several copies of a module, one in each bundle. */
export function openSlot<Value>(name: string): WeakMap<Workspace, Value> {
  const key = Symbol.for(`agent-stocktake.${name}`);
  slots[key] ??= new WeakMap();
  return slots[key] as WeakMap<Workspace, Value>;
}
