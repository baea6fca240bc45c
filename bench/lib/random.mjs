/** Seeded numbers in [0, 1), from Park and Miller's "minimal standard" generator. */
export function seeded(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48271) % MODULUS;
    return state / MODULUS;
  };
}
