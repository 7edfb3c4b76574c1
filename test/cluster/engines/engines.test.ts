import {
  chaosMeshRunnerProvider,
  litmusRunnerProvider,
} from '@faultline/plugin-chaos-backend-module-kubernetes';
import { testRequest } from '@faultline/plugin-chaos-node/testUtils';
import { describeWith, repoPath, waitFor } from '@faultline/test-support';
import { describeOnLab, kubectl, labEnvironment } from '../../support/lab';
import { ChaosMeshStandIn } from './ChaosMeshStandIn';
import { describeEngineRunner } from './describeEngineRunner';
import { EngineBench } from './EngineBench';
import { LitmusStandIn } from './LitmusStandIn';

const bench = new EngineBench();
const { signal } = bench;
const PROVIDERS = [chaosMeshRunnerProvider, litmusRunnerProvider];

function describeEngines() {
  beforeAll(() => bench.setUp());
  afterAll(() => bench.tearDown());

  describe('before they are installed', () => {
    it.each(PROVIDERS)(
      '$name is not offered, and has no leftovers',
      async provider => {
        const runner = bench.runner(provider);
        const request = testRequest(await bench.peer('victim'), {
          type: 'latency',
        });
        expect(await runner.whyNot(request, signal)).toContain(
          'is not installed',
        );
        expect(await runner.check(request, signal)).toMatchObject([
          { id: 'engine-installed', passed: false },
        ]);
        expect(await runner.listLeftovers(signal)).toEqual([]);
      },
    );
  });

  describe('with their CRDs', () => {
    beforeAll(() => bench.installEngines());

    describe('Chaos Mesh', () => {
      describeEngineRunner(bench, {
        provider: chaosMeshRunnerProvider,
        StandIn: ChaosMeshStandIn,
        plural: 'networkchaos',
        finalizer: 'chaos-mesh/records',
      });
    });

    describe('LitmusChaos', () => {
      describeEngineRunner(bench, {
        provider: litmusRunnerProvider,
        StandIn: LitmusStandIn,
        plural: 'chaosengines',
        finalizer: 'chaosengine.litmuschaos.io/finalizer',
      });
    });

    it('fails pre-flight where an older CRD would drop the field that keeps a fault to one edge', async () => {
      const path =
        '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/externalTargets';
      await kubectl(
        'patch',
        'crd',
        'networkchaos.chaos-mesh.org',
        '--type=json',
        '-p',
        JSON.stringify([{ op: 'remove', path }]),
      );
      const request = testRequest(
        await bench.peer('cart'),
        { type: 'partition' },
        { dependency: await bench.peer('store') },
      );
      const failed = await waitFor('the new schema', async () =>
        (
          await bench.runner(chaosMeshRunnerProvider).check(request, signal)
        ).find(check => !check.passed),
      );
      expect(failed).toMatchObject({
        id: 'fault-admitted',
        message: expect.stringContaining(
          'unknown field "spec.externalTargets"',
        ),
      });
    });

    it.each(PROVIDERS)(
      '$name offers no fault that load through a port-forward would get past',
      async provider => {
        const environment = await labEnvironment([bench.namespace], {
          toolboxImage: undefined,
          load: { portForward: true },
        });
        const request = testRequest(await bench.peer('cart', environment), {
          type: 'latency',
        });
        expect(
          await bench.runner(provider, environment).whyNot(request, signal),
        ).toContain('would get past latency');
      },
    );

    describe('in a namespace that is not set up for them', () => {
      async function setUp(provider: (typeof PROVIDERS)[number]) {
        const environment = await labEnvironment([bench.bareNamespace]);
        const request = testRequest(await bench.peer('cart', environment), {
          type: 'latency',
        });
        return { runner: bench.runner(provider, environment), request };
      }

      it.each(PROVIDERS)(
        '$name gives way, and names the role to grant',
        async provider => {
          const { runner, request } = await setUp(provider);
          expect(await runner.whyNot(request, signal)).toContain(
            `-n ${bench.bareNamespace} -f rbac/${provider.name}.yaml`,
          );
          expect(await runner.listLeftovers(signal)).toEqual([]);
        },
      );

      it('Litmus reports the missing fault, the missing account and Pod Security at once', async () => {
        const role = repoPath(
          'plugins/chaos-backend-module-kubernetes/rbac/litmus.yaml',
        );
        await kubectl('apply', '--namespace', bench.bareNamespace, '-f', role);
        const { runner, request } = await setUp(litmusRunnerProvider);
        const checks = await waitFor('the role', () =>
          runner.check(request, signal).then(all => all[1].passed && all),
        );
        expect(
          checks.filter(check => !check.passed).map(check => check.id),
        ).toEqual([
          'litmus-fault-installed',
          'litmus-service-account',
          'litmus-pod-security',
        ]);
      });
    });
  });
}

describeOnLab('chaos engines in the cluster', () =>
  describeWith(
    { shared: true },
    'against their published CRDs',
    describeEngines,
  ),
);
