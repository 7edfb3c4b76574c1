import { Random, seededRandom } from '@faultline/core';
import { range, sortBy } from 'lodash';
import { LaneSpec } from '../../applications/support/Lanes';
import { NetworkFault, Scenario } from '../../applications/support/runScenario';
import { DIALECTS } from '../../applications/support/startService';

export interface PlannedDrill {
  lane: LaneSpec;
  kind: string;
  harmful: boolean;
  scenario: Scenario;
}

const pick = <T>(random: Random, items: readonly T[]): T =>
  items[Math.floor(random() * items.length)];

const delay = (random: Random, from: number, to: number): NetworkFault => ({
  type: 'latency',
  latencyMs: Math.round(from + random() * (to - from)),
});

/** A fault under which no call gets its answer in time. */
const outage = (random: Random): NetworkFault =>
  pick<NetworkFault>(random, [
    { type: 'partition' },
    { type: 'connection-timeout' },
    delay(random, 1300, 3000),
  ]);

const FALLS_BACK = { '/suggestions': 1 };
const BROWSING = { '/products/1': 1, '/products/2': 1 };

type Kinds = Record<string, (random: Random) => Scenario>;

const HARMFUL: Kinds = {
  'own purchases fail': random => ({
    fault: outage(random),
    load: { '/purchase': pick(random, [0.1, 0.3, 1, 5]), ...FALLS_BACK },
  }),
  'own rare route fails': random => ({
    fault: outage(random),
    load: { '/purchase': 1, '/suggestions': 99 },
  }),
  'own purchases are too slow': random => ({
    fault: delay(random, 600, 800),
    load: { '/purchase': 1, ...FALLS_BACK },
    maxP99Ms: 500,
  }),
  "customers' purchases fail": random => ({
    fault: outage(random),
    load: FALLS_BACK,
    customers: { ...BROWSING, '/purchase': pick(random, [0.5, 1, 2]) },
  }),
  "customers' rare route fails": random => ({
    fault: outage(random),
    load: FALLS_BACK,
    customers: { ...BROWSING, '/purchase': 0.12 },
  }),
};

const HARMLESS: Kinds = {
  'fallback holds': random => ({ fault: outage(random), load: FALLS_BACK }),
  'fallback holds, with customers': random => ({
    fault: outage(random),
    load: FALLS_BACK,
    customers: { ...BROWSING, '/nowhere': 0.5 },
  }),
  'fallback holds, with a stray error': random => ({
    fault: outage(random),
    load: FALLS_BACK,
    customers: BROWSING,
    strayError: true,
  }),
  'delay is tolerated': random => ({
    fault: delay(random, 100, 500),
    load: { '/purchase': 1, ...FALLS_BACK },
  }),
  'delay is tolerated, with customers': random => ({
    fault: delay(random, 100, 500),
    load: FALLS_BACK,
    customers: { ...BROWSING, '/purchase': 1 },
  }),
};

/** Each library as the caller under each source, with a callee drawn by lot. */
function planLanes(random: Random): LaneSpec[] {
  const sources = ['direct', 'prometheus', 'victoria-metrics'] as const;
  const scraped = sources.flatMap(source =>
    DIALECTS.map(front => {
      const back = pick(random, DIALECTS);
      // An address names a service only where its page is on the service's own port.
      const sharedJob =
        random() < 0.5 && ![front, back].includes('opentelemetry');
      return { front, back, source, sharedJob };
    }),
  );
  const traced = range(4).map(() => ({
    front: 'opentelemetry' as const,
    back: 'opentelemetry' as const,
    source: 'span-metrics' as const,
  }));
  return sortBy([...scraped, ...traced], random).map((lane, index) => ({
    name: `lane-${index + 1}`,
    ...lane,
  }));
}

/** Drills that are harmful and harmless in turn. */
export function planDrills(seed: number, count: number): PlannedDrill[] {
  const random = seededRandom(seed);
  const lanes = planLanes(random);
  // A drill on span metrics takes about three times as long.
  const turns = range(count).flatMap(round =>
    lanes.filter(({ source }) => source !== 'span-metrics' || round % 3 === 0),
  );
  return turns.slice(0, count).map((lane, index) => {
    const harmful = index % 2 === 0;
    const [kind, make] = pick(
      random,
      Object.entries(harmful ? HARMFUL : HARMLESS),
    );
    const scenario = make(random);
    // A partition of a service cuts its own calls, and the callee makes none.
    const onCallee = scenario.fault.type !== 'partition' && random() < 0.3;
    return { lane, kind, harmful, scenario: { ...scenario, onCallee } };
  });
}
