import { readTraces } from '@faultline/connectors';
import { waitFor } from '@faultline/test-support';
import { exportedSpans, getInside, HOTROD_PORTS } from '../lab/deployHotrod';
import { labEnvironmentConfig } from './lab';
import { entity, startOwnPortal } from './ownPortal';

export const DISPATCH = 'http://frontend:8080/dispatch?customer=123';

/** Orders a car until every service's spans of one order have arrived. */
function recordTraces(namespace: string): Promise<Buffer> {
  return waitFor('a whole trace', async () => {
    await getInside(namespace, DISPATCH);
    const spans = await exportedSpans(namespace);
    const { routes } = await readTraces([spans], { name: 'spans' });
    return routes.some(({ crosses }) => crosses.length === 5) && spans;
  });
}

/** A portal that knows the HotROD in this namespace from its traces. */
export async function startHotrodPortal(
  namespace: string,
): ReturnType<typeof startOwnPortal> {
  return startOwnPortal({
    entities: [
      ...Object.keys(HOTROD_PORTS).map(name =>
        entity('Component', name, { type: 'service' }),
      ),
      ...['mysql', 'redis-manual'].map(name =>
        entity('Resource', name, { type: 'database' }),
      ),
    ],
    traces: await recordTraces(namespace),
    constraints: {
      durationSeconds: 30,
      faults: {
        partition: {},
        'http-error': {},
        'connection-timeout': {},
        latency: { latencyMs: 200 },
      },
      // Orders that overlap fail now and then by design: its driver service simulates errors.
      workloads: { rps: 3, maxRps: 6 },
      hypothesis: { minSuccessRate: 0.95, maxP99Ms: 2000 },
    },
    environment: {
      ...labEnvironmentConfig([namespace]),
      runner: 'kubernetes',
      signals: { type: 'metrics' },
    },
  });
}
