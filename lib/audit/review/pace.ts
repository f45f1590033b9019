import { and, desc, isNotNull } from "drizzle-orm";
import type { Db } from "@/db/client";
import { reviews } from "@/db/schema/audits";
import { sumOf } from "@/lib/model/base/collections";

const LATEST_VERDICTS = 30;
/** A longer gap between two verdicts was a break. */
const LONGEST_REVIEW_MS = 10 * 60_000;
const FEWEST_GAPS = 2;

/** The reviewer's mean time for an agent lately, in milliseconds. Null until there is enough to go by. */
export function measurePace(db: Db): number | null {
  const times = db
    .select({ savedAt: reviews.savedAt })
    .from(reviews)
    .where(and(isNotNull(reviews.savedAt), isNotNull(reviews.auditId)))
    .orderBy(desc(reviews.savedAt))
    .limit(LATEST_VERDICTS)
    .all()
    .flatMap(({ savedAt }) => savedAt ?? []);
  const gaps = times
    .slice(1)
    .map((earlier, index) => (times[index] ?? earlier) - earlier)
    .filter((gap) => gap > 0 && gap <= LONGEST_REVIEW_MS);
  return gaps.length >= FEWEST_GAPS ? sumOf(gaps, Number) / gaps.length : null;
}
