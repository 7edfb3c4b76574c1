/** The chance of at least `seen` in `trials`, where each has the chance `each`. */
function chanceOfAtLeast(seen: number, trials: number, each: number): number {
  const [least, all] = [Math.round(seen), Math.round(trials)];
  if (least <= 0 || each >= 1) return 1;
  let logTerm = all * Math.log1p(-each);
  let below = 0;
  for (let count = 0; count < Math.min(least, all + 1); count++) {
    below += Math.exp(logTerm);
    logTerm += Math.log(((all - count) * each) / ((count + 1) * (1 - each)));
  }
  return Math.max(0, 1 - below);
}

/** One failure is a stray, whatever its share. */
export const LEAST_FAILURES = 2;

/** Whether so many are more than chance would give, 999 times in 1,000, at the share allowed. */
export function isBeyondChance(
  seen: number,
  trials: number,
  allowedShare: number,
): boolean {
  return (
    Math.round(seen) >= LEAST_FAILURES &&
    chanceOfAtLeast(seen, Math.max(seen, trials), allowedShare) < 0.001
  );
}
