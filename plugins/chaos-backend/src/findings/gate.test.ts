import { createBackendModule } from '@backstage/backend-plugin-api';
import { systemClock } from '@faultline/connectors';
import { Gate } from '@faultline/plugin-chaos-common';
import { chaosExtensionPoint } from '@faultline/plugin-chaos-node';
import { waitFor } from '@faultline/test-support';
import { simulatedEnvironment } from '../__testUtils__/simulation/simulatedEnvironment';
import { experimentWith } from '../__testUtils__/simulation/specOf';
import { World } from '../__testUtils__/simulation/World';
import {
  ChaosBackend,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';

describe('the gate, where only the service or the pipeline knows what runs', () => {
  const world = new World(systemClock);
  let reported: string | undefined;
  let backend: ChaosBackend;

  const asking = createBackendModule({
    pluginId: 'chaos',
    moduleId: 'asking',
    register: env =>
      env.registerInit({
        deps: { chaos: chaosExtensionPoint },
        init: async ({ chaos }) =>
          chaos.addEnvironmentProvider({
            type: 'asking',
            create: () => ({
              ...simulatedEnvironment(world, systemClock).environment,
              revisionOf: async () => reported,
            }),
          }),
      }),
  });

  async function pass(revision?: string): Promise<void> {
    const experiment = experimentWith({ fault: { durationSeconds: 1 } });
    const { body } = await backend.send('ann', '/drills', {
      experiment,
      revision,
    });
    expect((await backend.until(body.id)).summary).toMatch(/^Passed/);
  }

  async function verdict(revision?: string): Promise<string> {
    const query = revision ? `&revision=${revision}` : '';
    const gate: Gate = (
      await backend.send('bob', `/gate?entityRef=checkout${query}`)
    ).body;
    return gate.passed ? 'passed' : gate.reasons.join(' ');
  }

  beforeAll(async () => {
    world.usersRate = 200;
    backend = await startChaosBackend({
      world,
      chaos: { environments: { test: { type: 'asking' } } },
      services: [asking],
    });
    await waitFor(
      'the topology',
      async () => (await backend.send('ann', '/ranking')).body.total === 5,
    );
  });
  afterAll(() => backend.stop());

  it("passes a silent service only on the pipeline's word for the same revision", async () => {
    await pass('abc');
    expect(await verdict('abc')).toBe('passed');
    expect(await verdict('def')).toContain('it was of revision abc, not def');
    expect(await verdict()).toContain('cannot tell whether checkout has been');
    await pass();
    expect(await verdict('abc')).toContain('cannot tell');
  });

  it('shuts when the service reports something else, or nothing any more', async () => {
    reported = 'first';
    await pass('abc');
    expect([await verdict(), await verdict('abc')]).toEqual([
      'passed',
      'passed',
    ]);
    reported = 'second';
    expect(await verdict('abc')).toContain('workload of checkout has changed');
    reported = undefined;
    expect(await verdict('abc')).toContain('no longer reports what it runs');
  });
});
