const STRIDE = 5;
const IS_EXHAUSTIVE = process.env.npm_lifecycle_event === "test:exhaustive";

/**
 * The steps of 1 to `count` at which to cut a move short: every fifth, or all under `npm run test:exhaustive`.
 * Tests that give another `start` try other steps.
 */
export function choosePoints(count, start = 0) {
  const all = Array.from({ length: count }, (_, index) => index + 1);
  return IS_EXHAUSTIVE ? all : all.filter((point) => point % STRIDE === start % STRIDE);
}
