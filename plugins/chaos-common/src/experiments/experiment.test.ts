import { experimentSchema } from './experiment';

const step = (service: string, startAfterSeconds?: number) => ({
  target: { service },
  fault: { type: 'latency', durationSeconds: 10 },
  startAfterSeconds,
});
const terms = {
  workload: { profile: 'existing', rps: 0, requests: [] },
  hypothesis: { minSuccessRate: 0.99 },
  blastRadius: {
    environment: 'test',
    namespace: 'shop',
    replicas: 'all',
    maxDurationSeconds: 60,
    maxErrorRate: 0.5,
  },
};

describe('an experiment with steps', () => {
  it('has the target and the fault of the first, and can be sent back as it came', () => {
    const experiment = experimentSchema.parse({
      ...terms,
      steps: [step('cache'), step('db', 5)],
    });
    expect(experiment).toMatchObject({
      target: { service: 'cache' },
      fault: { type: 'latency', latencyMs: 500 },
    });
    expect(experimentSchema.parse(experiment)).toEqual(experiment);
  });

  it.each([
    [{}, 'target'],
    [{ steps: [] }, 'steps'],
    [{ steps: Array(21).fill(step('db')) }, 'steps'],
    [{ steps: [step('db')], target: { service: 'cache' } }, 'target'],
    [{ steps: [step('db', 1)] }, 'steps.0.startAfterSeconds'],
    [
      { steps: [step('a'), step('b', 9), step('c', 3)] },
      'steps.2.startAfterSeconds',
    ],
    [{ steps: [step('a'), step('b', 3595)] }, 'steps.1.startAfterSeconds'],
  ])('names the field that is wrong (%#)', (written, field) => {
    const { error } = experimentSchema.safeParse({ ...terms, ...written });
    expect(error?.issues[0].path.join('.')).toBe(field);
  });
});
