import { afterEach, expect, test, vi } from "vitest";
import { parseTime } from "./time";

const TEN_O_CLOCK = Date.UTC(2026, 2, 4, 10);

afterEach(() => vi.unstubAllEnvs());

test.each([
  "2026-03-04T10:00:00Z",
  "2026-03-04t10:00z",
  "2026-03-04T10:00:00.000000Z",
  "2026-03-04T10:00:00,000+00:00",
  "2026-03-04T19:00:00+09:00",
  "2026-03-04T15:30:00+0530",
  "2026-03-03T23:00:00-11",
  "2026-03-04 02:00:00 -0800",
  " 2026-03-04 10:00:00 UTC ",
  TEN_O_CLOCK,
  TEN_O_CLOCK / 1000,
  TEN_O_CLOCK * 1000,
  `${TEN_O_CLOCK / 1000}.0`,
  `${TEN_O_CLOCK}000000`,
])("reads %j", (value) => {
  expect(parseTime(value)).toBe(TEN_O_CLOCK);
});

test.each([
  0,
  -1,
  20260304,
  "1970-01-01T00:00:00Z",
  "2026-13-04T10:00:00Z",
  "03/04/2026 10:00",
  "agent 7",
  "",
  null,
  {},
])("does not guess at %j", (value) => {
  expect(parseTime(value)).toBeNull();
});

test("takes a time without a zone as local", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  expect(parseTime("2026-03-04 19:00:00")).toBe(TEN_O_CLOCK);
});
