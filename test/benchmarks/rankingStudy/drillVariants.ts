import { provesSomething } from '@faultline/core';
import {
  DrillReport,
  Experiment,
  requestSchema,
} from '@faultline/plugin-chaos-common';
import { minBy } from 'lodash';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Portal } from '../../support/portal';
import { startSandbox } from '../../support/sandbox';
import { ReportCache } from './ReportCache';
import { nameOf, routesThrough, Shop, Target } from './Shop';
import { startPatientPortal } from './startPatientPortal';

const MAX_ATTEMPTS = 5;
const SLOW_MS = 2000;
/** Traces hold no bodies. Only adding to the cart reads one. */
const BODY = '{"productId":"mug"}';

function failedByErrors(report: DrillReport): boolean {
  return (
    provesSomething(report) &&
    report.bounds.some(
      ({ kind, held, unit }) =>
        kind === 'hypothesis' && unit === 'share' && !held,
    )
  );
}

/** A busy machine cannot fake a pass. It can make calls time out, so a slow failure must be seen twice. */
export function conclusiveOf(attempts: DrillReport[]): DrillReport | undefined {
  const failures = attempts.filter(failedByErrors);
  const slowness = (report: DrillReport): number =>
    report.underChaos?.users?.p99Ms ?? Infinity;
  const quickest = minBy(failures, slowness);
  return (
    attempts.find(({ verdict }) => verdict === 'passed') ??
    (quickest && (failures.length > 1 || slowness(quickest) < SLOW_MS)
      ? quickest
      : undefined)
  );
}

/** A consumer that nothing calls serves no request, so there is no load to drill it with. */
export function isWaitedFor({ topology }: Shop, { service }: Target): boolean {
  return (
    topology.routes.some(route => route.service === service) ||
    topology.edges.some(({ to, async }) => to === service && !async)
  );
}

function needsDrill(shop: Shop, cache: ReportCache, target: Target): boolean {
  return isWaitedFor(shop, target) && !conclusiveOf(cache.attempts(target));
}

/** The portal's own offer, under the users' traced mix, and left to run its course whatever fails. */
async function experimentOn(
  portal: Portal,
  shop: Shop,
  target: Target,
): Promise<Experiment> {
  const fault = target.dependency ? 'partition' : 'pod-failure';
  const { entityRef } = shop.topology.services.find(
    ({ id }) => id === target.service,
  )!;
  const offer = await portal.offered({ ...target, service: entityRef!, fault });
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
      if (report.cleanup === 'unconfirmed')
        throw new Error(
          'That drill has locked its target. Run again to resume.',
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
  const folder = await mkdtemp(join(tmpdir(), 'faultline-ranking-study-'));
  let portal: Portal | undefined;
  try {
    portal = await startPatientPortal(sandbox, folder);
    for (const cache of unfinished) {
      await sandbox.switchVariant(cache.variantFile);
      await drillVariant(portal, shop, cache);
    }
  } finally {
    await portal?.stop();
    await sandbox.stop();
    await rm(folder, { recursive: true });
  }
}
