import { provesSomething } from '@faultline/core';
import {
  DrillReport,
  Experiment,
  requestSchema,
} from '@faultline/plugin-chaos-common';
import { merge } from 'lodash';
import { Portal } from '../../support/portal';
import { quickDrills } from '../../support/quickDrills';
import { startSandbox } from '../../support/sandbox';
import { ReportCache } from './ReportCache';
import { nameOf, routesThrough, Shop, Target } from './Shop';

const MAX_ATTEMPTS = 5;
/** Traces hold no bodies. Only adding to the cart reads one. */
const BODY = '{"productId":"mug"}';

/** A pass, or a failure by errors alone: slowness may be the machine's. */
export function isConclusive(report: DrillReport): boolean {
  const broken = report.bounds.filter(
    ({ kind, held }) => kind === 'hypothesis' && !held,
  );
  return (
    report.verdict === 'passed' ||
    (provesSomething(report) &&
      broken.length > 0 &&
      broken.every(({ unit }) => unit === 'share'))
  );
}

/** A consumer that nothing calls serves no request, so no repeat gives its drills a baseline. */
export function isWaitedFor({ topology }: Shop, { service }: Target): boolean {
  return (
    topology.routes.some(route => route.service === service) ||
    topology.edges.some(({ to, async }) => to === service && !async)
  );
}

function needsDrill(shop: Shop, cache: ReportCache, target: Target): boolean {
  const attempts = cache.attempts(target);
  return isWaitedFor(shop, target)
    ? !attempts.some(isConclusive)
    : attempts.length === 0;
}

/** The portal's own offer, under the users' traced mix, and left to run its course whatever fails. */
async function experimentOn(
  portal: Portal,
  shop: Shop,
  target: Target,
): Promise<Experiment> {
  const fault = target.dependency ? 'partition' : 'pod-failure';
  const offer = await portal.offered({ ...target, fault });
  const requests = routesThrough(shop, target).map(
    ({ service, method, path, count: weight }) =>
      requestSchema.parse({
        service,
        method,
        path,
        weight,
        body: method === 'POST' ? BODY : undefined,
      }),
  );
  return {
    ...offer,
    workload: { ...offer.workload, requests },
    blastRadius: {
      ...offer.blastRadius,
      replicas: target.dependency ? 'all' : { count: 1 },
      maxErrorRate: 1,
    },
  };
}

async function drillVariant(
  portal: Portal,
  shop: Shop,
  cache: ReportCache,
): Promise<void> {
  for (const target of shop.targets) {
    for (let n = 0; n < MAX_ATTEMPTS && needsDrill(shop, cache, target); n++) {
      const report = await portal.run(await experimentOn(portal, shop, target));
      cache.add(target, report);
      process.stderr.write(
        `Seed ${cache.seed}, ${nameOf(target)}: ${report.summary}\n`,
      );
    }
  }
}

/** Drills, through a real portal, every target of each variant that has no result yet. */
export async function drillVariants(
  shop: Shop,
  caches: ReportCache[],
): Promise<void> {
  const unfinished = caches.filter(cache =>
    shop.targets.some(target => needsDrill(shop, cache, target)),
  );
  if (unfinished.length === 0) return;
  const sandbox = await startSandbox({ variant: unfinished[0].variantFile });
  let portal: Portal | undefined;
  try {
    portal = await Portal.start({
      config: merge(quickDrills(sandbox), {
        chaos: { drills: { recovery: { maxSeconds: 20 } } },
      }),
    });
    for (const cache of unfinished) {
      await sandbox.switchVariant(cache.variantFile);
      await drillVariant(portal, shop, cache);
    }
  } finally {
    await portal?.stop();
    await sandbox.stop();
  }
}
