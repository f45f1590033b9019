import type { ChangeRule } from "../change";
import { brokenLaunch } from "./broken-launch";
import { copyDrift } from "./copy-drift";
import { longDescription } from "./long-description";
import { newSuppression } from "./new-suppression";
import { newTwin } from "./new-twin";
import { overBudget } from "./over-budget";

/** The rules that only `lint --base` runs. */
export const CHANGE_RULES: readonly ChangeRule[] = [
  brokenLaunch,
  overBudget,
  newTwin,
  newSuppression,
  longDescription,
  copyDrift,
];
