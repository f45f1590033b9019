/** The steps, from 1 to `count`, at which to cut a move short. */
export function listPoints(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}
