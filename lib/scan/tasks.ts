import { findSuppression } from "@/lib/analysis/suppression/find";
import { findPairs } from "./pairs";

/** The costly steps of a scan that need only plain data, so that another thread can take them. */
export const TASKS = { findSuppression, findPairs };

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;

/** Hands a task over. What it returns gives the result if that is ready, and never waits for it. */
export type Delegate = <Name extends TaskName>(
  name: Name,
  ...input: Parameters<Tasks[Name]>
) => () => ReturnType<Tasks[Name]> | undefined;
