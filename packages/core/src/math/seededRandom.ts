import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

const STEPS = 2 ** 32;

/** The same seed and key give the same numbers, whatever else has been drawn. */
export function seededRandom(seed: number, key = ''): Random {
  let mixed = seed;
  for (const character of `${key}/`)
    mixed =
      Math.imul(mixed ^ character.codePointAt(0)!, 0x9e3779b1) ^ (mixed >>> 15);
  const generator = xoroshiro128plus(mixed);
  return () => unsafeUniformIntDistribution(0, STEPS - 1, generator) / STEPS;
}
