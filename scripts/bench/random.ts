export interface Random {
  /** Leaves out its upper end. */
  between(low: number, high: number): number;
  pick(items: readonly string[]): string;
}

/** The Park-Miller generator. */
export function seededRandom(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  function between(low: number, high: number): number {
    state = (state * 48_271) % modulus;
    return low + Math.floor((state / modulus) * (high - low));
  }
  return { between, pick: (items) => items[between(0, items.length)] ?? "" };
}
