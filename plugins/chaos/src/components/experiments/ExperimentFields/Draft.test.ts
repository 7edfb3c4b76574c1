import { experimentSchema } from '@faultline/plugin-chaos-common';
import { t } from '../../../__testUtils__/english';
import { constraints, experiment } from '../../../__testUtils__/fixtures';
import { draftOf, partOfOffer, withOffer, withParts } from './Draft';
import { problemOf, stepSettings, termSettings } from './settingsOf';

const limits = { checkout: constraints.platform, cart: constraints.platform };
const sending = (path: string, rps: number) => ({
  profile: 'steady' as const,
  rps,
  requests: [{ service: 'web', method: 'GET' as const, path, weight: 1 }],
});
const one = draftOf({ ...experiment, workload: sending('/pay', 20) });
const kill = {
  ...experiment,
  target: { service: 'cart' },
  fault: { type: 'container-kill' as const, durationSeconds: 5 },
  workload: sending('/cart', 10),
  blastRadius: {
    ...experiment.blastRadius,
    namespace: 'carts',
    replicas: { count: 1 },
  },
};
const two = withParts(one, [...one.parts, partOfOffer(kill, 20, 15)]);
const typed = (settings, label, value) =>
  settings.find(setting => setting.label === label).apply(value);

describe('a draft', () => {
  it('gains a step with its own bounds and load, and loses them with it', () => {
    expect(experimentSchema.parse(two.experiment)).toMatchObject({
      steps: [
        { replicas: 'all' },
        { replicas: { count: 1 }, namespace: 'carts', startAfterSeconds: 20 },
      ],
      workload: { rps: 30, requests: [{ weight: 66.7 }, { weight: 33.3 }] },
      blastRadius: { namespace: 'shop', maxDurationSeconds: 45 },
    });
    expect(withParts(two, [two.parts[0]]).experiment).toEqual(one.experiment);
    expect(withParts(two, [two.parts[1]]).experiment).toMatchObject({
      target: kill.target,
      workload: kill.workload,
      blastRadius: { namespace: 'carts', maxDurationSeconds: 25 },
    });
  });

  it.each([
    ['fault', experiment.target, { count: 1 }, '/pay'],
    [
      'target',
      { service: 'checkout', dependency: 'tax' },
      { count: 1 },
      '/new',
    ],
    ['service', { service: 'cart' }, 'all', '/new'],
  ])(
    'keeps what still applies with another %s',
    (_, target, replicas, path) => {
      const [{ step, load }] = one.parts;
      const narrowed = withParts(one, [
        { step: { ...step, replicas: { count: 1 } }, load },
      ]);
      const slowed = typed(
        termSettings(t, narrowed, limits, false),
        'Load (requests/s)',
        2,
      );
      const fault = { type: 'partition' as const, durationSeconds: 5 };
      const offered = {
        ...experiment,
        target,
        fault,
        workload: sending('/new', 15),
      };
      expect(withOffer(slowed, 0, offered).experiment).toMatchObject({
        target,
        fault: { type: 'partition' },
        blastRadius: { replicas },
        workload: sending(path, 2),
      });
    },
  );

  it('keeps its own load for a kill, but not all its replicas', () => {
    const { workload, blastRadius } = withOffer(one, 0, {
      ...kill,
      target: experiment.target,
    }).experiment;
    expect(workload).toEqual(one.experiment.workload);
    expect(blastRadius.replicas).toEqual({ count: 1 });
  });

  it('gives each limit as the field must be typed', () => {
    const problem = (draft, index, label, value) =>
      problemOf(
        t,
        typed(stepSettings(t, draft, index, limits), label, value),
        limits,
      );
    expect(problem(one, 0, 'Duration (s)', 170)).toBeUndefined();
    expect(problem(one, 0, 'Duration (s)', 600)).toBe(
      'Duration (s) must be at most 170.',
    );
    expect(problem(two, 1, 'Duration (s)', 151)).toBe(
      'Duration (s) of step 2 must be at most 150.',
    );
    expect(problem(one, 0, 'Added latency (ms)', 2001)).toBe(
      'Added latency (ms) must be at most 2000.',
    );
  });

  it('takes an objective in percent, exactly', () => {
    const settings = termSettings(t, one, limits, false);
    expect(
      typed(settings, 'Minimum success rate (%)', 99.9).experiment.hypothesis,
    ).toEqual({ minSuccessRate: 0.999 });
  });
});
