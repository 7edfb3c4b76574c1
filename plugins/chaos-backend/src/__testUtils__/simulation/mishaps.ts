import fc from 'fast-check';
import { Simulation } from './Simulation';

const FAILURES = {
  signals: ['throws', 'hangs', 'empty', 'nan', 'infinite', 'stale'],
  observation: ['throws', 'hangs'],
  removal: ['throws', 'hangs', 'held'],
  cluster: ['throws', 'hangs'],
  load: ['dead'],
  database: ['throws', 'hangs', 'read-only'],
};

const outage = fc.record({
  failure: fc.constantFrom(
    ...Object.entries(FAILURES).flatMap(([part, modes]) =>
      modes.map(mode => ({ part, mode })),
    ),
  ),
  seconds: fc.constantFrom(0.3, 1, 2, 5, 12, 40),
});
const event = fc.constantFrom(
  'stop',
  'stop-all',
  'crash',
  'shutdown',
  'deleted',
  'replica-down',
);

export function usually<T>(usual: T, ...others: T[]): fc.Arbitrary<T> {
  return fc.oneof(
    { weight: 2, arbitrary: fc.constant(usual) },
    fc.constantFrom(...others),
  );
}

export const BAD_INJECTIONS = [
  'throws',
  'hangs',
  'lost-reply',
  'lands-late',
  'no-effect',
  'never-active',
  'slow',
] as const;

export interface Mishap {
  atMs: number;
  what: string | { failure: { part: string; mode: string }; seconds: number };
}

/** Up to four things that go wrong within the first `ms` of a drill. */
export function mishapsWithin(ms: number): fc.Arbitrary<Mishap[]> {
  return fc.array(
    fc.record({
      atMs: fc.noBias(fc.integer({ min: 0, max: ms })),
      what: fc.oneof({ weight: 2, arbitrary: outage }, event),
    }),
    { maxLength: 4 },
  );
}

/** After an outage, each part is again as it was when this was called. */
export function scheduleMishaps(
  simulation: Simulation,
  mishaps: Mishap[],
): void {
  const { world, clock } = simulation;
  const events: Record<string, () => void> = {
    stop: () => simulation.requestStop(),
    'stop-all': () => simulation.requestStop('stop-all'),
    crash: () => simulation.crash(),
    shutdown: () => simulation.shutDown(),
    deleted: () => world.deleteFault([...world.faults].at(-1) ?? ''),
    'replica-down': () => (world.target.ready = 1),
  };
  for (const { atMs, what } of mishaps) {
    if (typeof what === 'string') {
      clock.after(atMs, events[what]);
    } else {
      const { part, mode } = what.failure;
      const holder = part === 'database' ? simulation : world;
      const usual = Reflect.get(holder, part);
      clock.after(atMs, () => Reflect.set(holder, part, mode));
      clock.after(atMs + what.seconds * 1000, () =>
        Reflect.set(holder, part, usual),
      );
    }
  }
}
