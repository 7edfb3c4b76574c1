// Does the ranking find weaknesses sooner? Drills every target of seeded variants of the shop, and
// counts the drills that each order needs. Arguments: seeds. docs/benchmarks.md has the method.
import { mapValues, range, round, sum } from 'lodash';
import { drillsNeeded, meanNeeded, Needed } from './rankingStudy/drillsNeeded';
import { drillVariants } from './rankingStudy/drillVariants';
import { groundTruth } from './rankingStudy/groundTruth';
import { randomVariant } from './rankingStudy/randomVariant';
import { ReportCache } from './rankingStudy/ReportCache';
import { nameOf, readShop, Shop } from './rankingStudy/Shop';

const SEEDS = range(1, 11);

function print(result: object): void {
  const text = JSON.stringify(result, (_, value) =>
    typeof value === 'number' ? round(value, 2) : value,
  );
  process.stdout.write(`${text}\n`);
}

/** Gives nothing for a variant in which no drill hurts users. */
function study(shop: Shop, cache: ReportCache): Record<string, Needed>[] {
  const truth = groundTruth(shop, cache);
  const harm = shop.targets
    .map(target => [nameOf(target), truth.outcomeOf(target).harm] as const)
    .filter(([, share]) => share > 0);
  const needed = harm.length > 0 ? [drillsNeeded(shop, truth)] : [];
  print({
    seed: cache.seed,
    targets: shop.targets.length,
    drills: sum(shop.targets.map(target => cache.attempts(target).length)),
    harm: Object.fromEntries(harm),
    needed: needed[0],
  });
  return needed;
}

async function main(): Promise<void> {
  const named = process.argv.slice(2).map(Number);
  if (!named.every(Number.isInteger))
    throw new Error('Each argument must be a seed: a whole number.');
  const shop = await readShop();
  const caches = (named.length ? named : SEEDS).map(
    seed => new ReportCache(seed, randomVariant(seed)),
  );
  await drillVariants(shop, caches);
  const results = caches.flatMap(cache => study(shop, cache));
  print({
    variants: results.length,
    mean: mapValues(results[0], (_, order) =>
      meanNeeded(results.map(result => result[order])),
    ),
  });
}

main();
