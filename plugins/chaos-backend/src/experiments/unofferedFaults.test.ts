import { createMockDirectory } from '@backstage/backend-test-utils';
import { systemClock } from '@faultline/connectors';
import { buildTopology, parseConstraints, rankServices } from '@faultline/core';
import { waitFor } from '@faultline/test-support';
import { startChaosBackend } from '../__testUtils__/startChaosBackend';
import { unofferedFaults } from './unofferedFaults';

const folder = createMockDirectory();
const map = buildTopology({
  entities: [
    {
      kind: 'Component',
      metadata: { name: 'web' },
      spec: { dependsOn: ['db'] },
    },
    { kind: 'Component', metadata: { name: 'db' } },
  ],
});

/** The ranking's suggestions where each service has one replica, and the only runner does what `can` allows. */
async function suggestions(can, ready = true) {
  const deploymentOf = ({ id }) => ({
    ...{ service: id, name: id, namespace: 'test', desiredReplicas: 1 },
    ...{ replicas: [{ name: id, ready }], hosts: [], traits: {} },
  });
  const environment = {
    name: 'test',
    find: async service => deploymentOf(service),
  };
  const runner = {
    name: 'only',
    whyNot: async request => (can(request) ? undefined : 'It cannot.'),
  };
  const context = {
    clock: systemClock,
    settings: {
      constraints: parseConstraints('blastRadius: { replicas: all }'),
    },
    environments: new Map([['test', { environment, runners: [runner] }]]),
  };
  const { services } = map.topology;
  const unoffered = await Promise.all(
    services.map(each => unofferedFaults(each, map.topology, context)),
  );
  const { places } = rankServices({
    ...{ model: 'faultline', map, now: new Date() },
    deployments: services.map(deploymentOf),
    unoffered: unoffered.flat(),
  });
  return places.map(
    ({ service, suggestedFault, confidence }) =>
      `${service} ${suggestedFault} ${confidence}`,
  );
}

describe("the ranking's suggestion", () => {
  const usual = ['web partition low', 'db pod-kill high'];

  it('is a fault that the environment offers, or none', async () => {
    expect(await suggestions(() => true)).toEqual(usual);
    expect(await suggestions(({ fault }) => fault.type === 'latency')).toEqual([
      'web latency low',
      'db latency low',
    ]);
    expect(await suggestions(({ dependency }) => dependency)).toEqual([
      'web partition low',
      'db undefined low',
    ]);
  });

  it('stays while a service is down', async () => {
    expect(await suggestions(() => false, false)).toEqual(usual);
  });

  it('is one that the constraints allow, in a running portal', async () => {
    folder.setContent({ 'constraints.yaml': 'faults: { http-error: {} }' });
    const constraints = folder.resolve('constraints.yaml');
    const backend = await startChaosBackend({ chaos: { constraints } });
    const faults = await waitFor('the deployments', async () => {
      const { items } = (await backend.send('bob', '/ranking')).body;
      const isRead =
        items.length > 0 &&
        items.every(place => !place.reasoning.includes('deployed is unknown'));
      return isRead && items.map(place => place.suggestedFault);
    }).finally(() => backend.stop());
    expect(new Set(faults)).toEqual(new Set(['http-error']));
  });
});
