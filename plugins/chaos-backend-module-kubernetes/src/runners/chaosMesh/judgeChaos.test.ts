import { judgeChaos } from './judgeChaos';

function chaosWith(records: object[], metadata: object = {}): any {
  const injected = { phase: 'Injected', injectedCount: 1, recoveredCount: 0 };
  const containerRecords = records.map(record => ({ ...injected, ...record }));
  return {
    kind: 'NetworkChaos',
    metadata: { name: 'drill', namespace: 'shop', ...metadata },
    status: { experiment: { desiredPhase: 'Run', containerRecords } },
  };
}

it('does not take a namesake in another namespace for the planned pod', () => {
  const chaos = chaosWith([{ id: 'billing/cart-1/app' }]);
  expect(judgeChaos(chaos, ['cart-1'])).toMatchObject({
    status: 'pending',
    affectedReplicas: ['billing/cart-1'],
  });
});

it('says what releases a deleted fault whose injection keeps failing', () => {
  const failing = {
    id: 'shop/cart-1',
    phase: 'Not Injected/Wait',
    injectedCount: 0,
    events: [{ operation: 'Apply', type: 'Failed', message: 'no daemon' }],
  };
  const deleted = { deletionTimestamp: 'now', finalizers: ['records'] };
  expect(judgeChaos(chaosWith([failing], deleted), ['cart-1'])).toEqual({
    status: 'pending',
    affectedReplicas: ['cart-1'],
    evidence: expect.stringMatching(/no daemon.*only deleting the pod/),
  });
});
