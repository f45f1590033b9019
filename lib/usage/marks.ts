/** The offset of a mark in `block[start..end)`, or -1. Within one block, `start` must never go back. */
export type FindMark = (block: Buffer, start: number, end: number) => number;

/** Searches a block once however many lines it has, by remembering where the next match lies. */
export function markFinder(mark: Buffer): FindMark {
  let searched: Buffer | undefined;
  let next = -1;
  return (block, start, end) => {
    if (block !== searched || (next !== -1 && next < start)) next = block.indexOf(mark, start);
    searched = block;
    return next < end ? next : -1;
  };
}
