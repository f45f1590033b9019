interface SavingsQuery {
  /** The row that gets the focus. */
  at?: string | null;
  /** The change that was just made. */
  done?: number;
  /** The agent whose review the switch was opened from. */
  review?: string | null;
  /** The ids of the chosen projects. */
  in?: string;
}

/** Where an answer leads. */
export type Landing = Pick<SavingsQuery, "at" | "review">;

export function linkToSavings(switchId: string | null, query: SavingsQuery = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]]));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `/savings${switchId === null ? "" : `/${switchId}`}${search}`;
}
