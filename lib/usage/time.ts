const DATE = /(\d{4}-\d\d-\d\d)/.source;
const CLOCK = /(\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?)/.source;
const ZONE = /(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)/.source;
const ISO_TIME = new RegExp(`^${DATE}[T ]${CLOCK} ?${ZONE}?$`, "i");
const EPOCH_TIME = /^\d{10,19}(?:\.\d{1,9})?$/;

/** A time outside these is a broken clock, and would pass for decades of coverage. */
const EARLIEST = Date.UTC(2010, 0);
const LATEST = Date.UTC(2200, 0);

/** Epoch milliseconds, from ISO 8601 or an epoch number. A time without a zone is local. */
export function parseTime(value: unknown): number | null {
  if (typeof value === "number") return fromEpoch(value);
  if (typeof value !== "string") return null;
  // Nearly every time is spelt as `toISOString` does it.
  const exact = value.length === 24 && value[10] === "T" && value[23] === "Z" ? Date.parse(value) : Number.NaN;
  if (isPlausible(exact)) return exact;
  const text = value.trim();
  return EPOCH_TIME.test(text) ? fromEpoch(Number(text)) : fromIso(text);
}

/** For a time without a zone, the same clock reading in UTC, which is the same wherever it is read. Otherwise null. */
export function parseWallClock(value: unknown): number | null {
  const text = typeof value === "string" ? value.trim() : "";
  const match = ISO_TIME.exec(text);
  return match && match[3] === undefined ? fromIso(`${text}Z`) : null;
}

/** Seconds, milliseconds, microseconds or nanoseconds: only one of them gives a plausible year. */
function fromEpoch(value: number): number | null {
  return [1e3, 1, 1e-3, 1e-6].map((scale) => Math.round(value * scale)).find(isPlausible) ?? null;
}

function fromIso(text: string): number | null {
  const [, date, clock, zone] = ISO_TIME.exec(text) ?? [];
  if (!date || !clock) return null;
  const time = Date.parse(`${date}T${clock.replace(",", ".")}${spellOffset(zone)}`);
  return isPlausible(time) ? time : null;
}

function spellOffset(zone: string | undefined): string {
  if (zone === undefined) return "";
  if (!/^[+-]/.test(zone)) return "Z";
  return `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
}

function isPlausible(time: number): boolean {
  return time >= EARLIEST && time < LATEST;
}
