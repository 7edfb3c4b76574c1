import fc from 'fast-check';
import { queuedDrill } from '../../__testUtils__/drillWith';
import { advance } from './advance';
import { holdsReach } from './Drill';
import { toReport } from './toReport';

const AT = '2026-06-01T00:00:01.000Z';
const IDS = ['first', 'second'];
const reason = { kind: 'person', message: 'Stopped.', at: AT };
const PASSED = [{ id: 'load', passed: true, message: 'Fine.' }];
const FAILED = [{ id: 'load', passed: false, message: 'No load.' }];
const injections = IDS.map((id, step) => ({
  id,
  step,
  service: 'checkout',
  runner: 'r',
  replicas: ['a'],
  state: {},
  manualRemoval: 'Delete it.',
}));
const judgement = { verdict: 'inconclusive', cause: 'it is a test' };

/** A drill with two faults, from its claim to its end. */
const COURSE = [
  { type: 'claimed' },
  { type: 'checked', checks: PASSED },
  { type: 'load-started' },
  { type: 'measured', baseline: null, checks: PASSED },
  { type: 'intended', checks: PASSED, injections: [injections[0]] },
  { type: 'fault-active', id: IDS[0], until: AT },
  { type: 'step-intended', injection: injections[1] },
  { type: 'step-over', id: IDS[0] },
  { type: 'fault-over' },
  ...IDS.map(id => ({ type: 'removal-ended', id, removal: { goneAt: 1 } })),
  { type: 'recovery-ended' },
  { type: 'judged', judgement },
  { type: 'released', logOwners: [] },
  { type: 'diagnosed', notes: [] },
];
const MISHAPS = [
  { type: 'checked', checks: FAILED },
  { type: 'measured', baseline: null, checks: FAILED },
  { type: 'withdrawn', reason },
  { type: 'stopped', reason },
  { type: 'failed', reason, firstReason: reason },
  { type: 'interrupted' },
  { type: 'effect-lingers', effects: { first: 'calls fail' } },
  { type: 'lock-released', by: 'root' },
  ...IDS.flatMap(id => [
    { type: 'removal-ended', id, removal: { doubt: 'It is held.' } },
    { type: 'step-withdrawn', id },
    { type: 'swept', id, goneAt: 2 },
  ]),
];

/** The course, with any event at all slipped in anywhere. */
const histories = fc
  .array(
    fc.tuple(fc.nat(COURSE.length), fc.constantFrom(...COURSE, ...MISHAPS)),
    { maxLength: 8 },
  )
  .map(extras =>
    extras.reduce(
      (events, [at, event]) => events.toSpliced(at, 0, event),
      COURSE,
    ),
  );

it('keeps the safety promises under any order of events', () => {
  const endings = new Set();
  fc.assert(
    fc.property(histories, events => {
      let drill = queuedDrill();
      let timesInjected = 0;
      for (const event of events) {
        const before = drill;
        const frozen = JSON.stringify(before);
        drill = advance(before, event, AT);
        expect(JSON.stringify(before)).toBe(frozen);
        const injects =
          drill.activity === 'injecting' && before.activity !== 'injecting';
        timesInjected += Number(injects);
        expect(
          injects && (before.stopReason || before.isAbandoned),
        ).toBeFalsy();
        // Only the word that nothing was injected lets a fault be forgotten.
        expect(
          drill.injections.length < before.injections.length &&
            !event.type.endsWith('withdrawn'),
        ).toBe(false);
        const steps = drill.injections.map(({ step }) => step);
        expect(new Set(steps).size).toBe(steps.length);
        expect(
          steps.length > before.injections.length &&
            (before.stopReason || before.isAbandoned),
        ).toBeFalsy();
        const mayBeLive = drill.injections.some(({ status }) =>
          ['intended', 'active', 'removing'].includes(status),
        );
        expect(mayBeLive && !holdsReach(drill)).toBe(false);
      }
      expect(timesInjected).toBeLessThanOrEqual(1);
      if (drill.activity === 'done')
        endings.add(`${toReport(drill).verdict} ${toReport(drill).cleanup}`);
    }),
    { seed: 13, numRuns: 2000 },
  );
  expect([...endings].sort()).toEqual([
    'aborted confirmed',
    'aborted not-needed',
    'aborted unconfirmed',
    'inconclusive confirmed',
    'inconclusive unconfirmed',
    'refused not-needed',
  ]);
});
