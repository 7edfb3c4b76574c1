/** The series converges quickly below this, and the continued fraction above. */
const CROSSOVER = 3;
const TERMS = 100;

/** The chance that a standard normal value is above z, to about 12 significant digits. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z < CROSSOVER) {
    let [sum, term] = [0, z];
    for (let index = 1; index <= TERMS; index++) {
      sum += term;
      term *= (z * z) / (2 * index + 1);
    }
    return 0.5 - density * sum;
  }
  let fraction = z;
  for (let index = TERMS; index > 0; index--) fraction = z + index / fraction;
  return density / fraction;
}
