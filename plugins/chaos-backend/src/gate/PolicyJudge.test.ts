import { constraintsSchema } from '@faultline/core';
import { PolicyJudge } from './PolicyJudge';

jest.mock('./pastDrills', () => ({ pastExperiments: async () => new Map() }));
jest.mock('./readPolicies', () => ({
  readPolicies: async () => [
    { entityRef: 'a', policy: { requires: { oneReplica: true } } },
  ],
}));

it.each([
  [false, 'failed', 'staging'],
  [true, 'missing', undefined],
])(
  'asks for a pass where a drill failed, unless the service has left (%s)',
  async (hasLeft, status, failedIn) => {
    const context = {
      settings: { constraints: constraintsSchema.parse({}) },
      clock: Date,
    };
    const failure = {
      drillId: 'd',
      service: 'a',
      environment: 'staging',
      faultType: 'pod-kill',
      replicaBound: '1 replica',
      hypothesisHeld: false,
      at: '2027-01-01',
    };
    const { requirements, lacks } = await new PolicyJudge({
      context,
    } as never).judge({
      service: { id: 'a' },
      topology: { services: [], edges: [] },
      drills: [failure],
      findings: [],
      hasLeft: () => hasLeft,
    } as never);
    expect([requirements[0].status, lacks[0].failedIn]).toEqual([
      status,
      failedIn,
    ]);
  },
);
