/** Starts each line of a new agent that its author still has to write. */
export const SKELETON_MARK = "TODO(stocktake):";
