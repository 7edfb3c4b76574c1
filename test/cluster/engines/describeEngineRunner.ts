/* eslint-disable jest/no-export -- it declares tests for other files to run */
import {
  FaultRequest,
  Runner,
  RunnerProvider,
} from '@faultline/plugin-chaos-node';
import {
  describeRunnerConformance,
  testRequest,
  waitForStatus,
} from '@faultline/plugin-chaos-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { kubectl } from '../../support/lab';
import { EngineBench } from './EngineBench';
import { StandInController } from './StandInController';

export interface EngineUnderTest {
  provider: RunnerProvider;
  StandIn: new (
    cluster: EngineBench['admin'],
    namespace: string,
  ) => StandInController;
  /** The resource that a latency fault creates. */
  plural: string;
  finalizer: string;
}

const PARAMETERS: Record<string, object> = { 'http-error': { percent: 100 } };
const withoutSeconds = (spec: object): unknown =>
  JSON.parse(JSON.stringify(spec), (key, value) =>
    key === 'duration' || value?.name === 'TOTAL_CHAOS_DURATION' ? null : value,
  );

/** What must hold of both engines' runners. */
export function describeEngineRunner(
  bench: EngineBench,
  { provider, StandIn, plural, finalizer }: EngineUnderTest,
): void {
  const { signal } = bench;
  let controller: StandInController;
  let runner: Runner;
  let cart: FaultRequest['target'];
  let store: FaultRequest['target'];

  async function inject(request = testRequest(cart, { type: 'latency' })) {
    const plan = await runner.prepare(request, signal);
    await runner.inject(plan.state, signal);
    const observe = () => runner.observe(plan.state, signal);
    return {
      ...plan,
      name: plan.state.name as string,
      pods: request.replicas,
      observe,
      remove: () => runner.remove(plan.state, signal),
      reaches: (status: 'active' | 'absent') =>
        waitForStatus(runner, plan.state, status),
      says: (words: RegExp) =>
        waitFor(`${words}`, () =>
          observe().then(seen => words.test(seen.evidence) && seen),
        ),
    };
  }

  async function clearAway() {
    await controller.freeze();
    for (const { kind, metadata } of await controller.objects()) {
      const resource = kind.toLowerCase().replace(/(engine|result)$/, '$1s');
      await controller.delete(resource, metadata.name);
      if (metadata.finalizers)
        await controller.patch(resource, metadata.name, {
          metadata: { finalizers: null },
        });
    }
    controller.faults.clear();
    controller.quirks = {};
  }

  beforeAll(async () => {
    controller = new StandIn(bench.admin, bench.namespace);
    runner = bench.runner(provider);
    [cart, store] = await Promise.all([
      bench.peer('cart'),
      bench.peer('store'),
    ]);
  });

  describe('with a sound controller', () => {
    beforeAll(() => controller.start());
    afterAll(clearAway);

    describeRunnerConformance(
      `The ${provider.name} runner`,
      { ownDeadlineSeconds: 5 },
      () => {
        const on = (index: number, type: string) => {
          const { name } = cart.deployment.replicas[index];
          return {
            request: testRequest(cart, { type }, { replicas: [name] }),
            isFelt: () => controller.isOn(name),
          };
        };
        return {
          createRunner: () => bench.runner(provider),
          faults: [on(0, 'latency'), on(1, 'cpu-stress')],
          snapshot: () => controller.objects(),
        };
      },
    );
  });

  describe('what it sends', () => {
    afterAll(clearAway);

    const aims = Object.entries(provider.faults).flatMap(([type, { on }]) =>
      ['service', 'edge']
        .filter(aim => on === 'both' || on === aim)
        .map(aim => [type, aim]),
    );
    it.each(aims)(
      '%s (%s) passes pre-flight, with a strict dry run against the real CRD',
      async (type, aim) => {
        const request = testRequest(
          cart,
          { type, ...PARAMETERS[type] },
          aim === 'edge' ? { dependency: store } : {},
        );
        const checks = await runner.check(request, signal);
        expect(checks.filter(check => !check.passed)).toEqual([]);
        expect(checks.at(-1)!.id).toBe('fault-admitted');
      },
    );

    it("is the plan's manifest, which covers the dependency's Service and endpoints", async () => {
      const [service] = await bench.environment.servicesOf(
        store.deployment,
        signal,
      );
      const [pod] = await bench.environment.podsOf(store.deployment, signal);
      const request = testRequest(
        cart,
        { type: 'partition' },
        { dependency: store },
      );
      await waitFor('the endpoint', async () =>
        (
          await runner.prepare(request, signal)
        ).manifest.text.includes(pod.status!.podIP!),
      );
      const { manifest } = await inject(request);
      const [created] = await controller.objects();
      const shown = parse(manifest.text);
      expect(withoutSeconds(created.spec)).toEqual(withoutSeconds(shown.spec));
      expect(created.metadata).toMatchObject(shown.metadata);
      expect(manifest.text).toContain(service.spec!.clusterIP);
    });

    it.each([
      ['on-node', 'latency', 'hostNetwork'],
      ['unlimited', 'cpu-stress', 'no cpu limit'],
      ['unlimited', 'memory-pressure', 'no memory limit'],
      ['read-only', 'dns-failure', 'read-only root'],
      ['meshed', 'http-error', 'istio-proxy'],
    ])('is nothing for %s and %s', async (id, type, reason) => {
      const request = testRequest(await bench.peer(id), {
        type,
        ...PARAMETERS[type],
      });
      expect(await runner.whyNot(request, signal)).toContain(reason);
      await expect(runner.prepare(request, signal)).rejects.toThrow(reason);
    });

    it("is nothing for no pod, another workload's pod, or HTTP errors over TLS", async () => {
      const whyNot = (overrides: Partial<FaultRequest>) =>
        runner.whyNot(
          testRequest(cart, { type: 'http-error', percent: 100 }, overrides),
          signal,
        );
      const overTls = {
        ...cart,
        service: { id: 'cart', annotations: { 'faultline/protocol': 'https' } },
      };
      expect(await whyNot({ replicas: [] })).toContain('No pod is named');
      expect(
        await whyNot({ replicas: [store.deployment.replicas[0].name] }),
      ).toContain('is not a pod of cart');
      expect(await whyNot({ target: overTls })).toContain('called over https');
    });

    it('is no kill that the disruption budget forbids, although the engine would ignore it', async () => {
      const checks = await runner.check(
        testRequest(store, { type: 'pod-kill' }),
        signal,
      );
      expect(checks.filter(check => !check.passed)).toMatchObject([
        { message: expect.stringContaining('allows 0') },
      ]);
    });
  });

  describe('when things go wrong', () => {
    beforeEach(() => controller.start());
    afterEach(clearAway);

    it('has no proof while no controller runs, and leaves nothing for one that starts later', async () => {
      await controller.freeze();
      const drill = await inject();
      expect(await drill.observe()).toMatchObject({
        status: 'pending',
        affectedReplicas: [],
      });
      await drill.remove();
      expect((await drill.observe()).status).toBe('absent');
      expect(await controller.objects()).toEqual([]);
    });

    it('does not take the deadline, or an accepted delete, for recovery while the controller is frozen', async () => {
      controller.quirks = { ignoresDuration: true };
      const deadline = Date.now() + 4000;
      const drill = await inject(
        testRequest(
          cart,
          { type: 'latency' },
          { deadline: new Date(deadline).toISOString() },
        ),
      );
      await drill.reaches('active');
      await controller.freeze();
      await sleep(deadline - Date.now() + 100);
      expect((await drill.observe()).status).toBe('active');

      await drill.remove();
      await drill.remove();
      expect(await drill.observe()).toEqual({
        status: 'pending',
        affectedReplicas: drill.pods,
        evidence: expect.stringContaining(finalizer),
      });
      expect(await controller.list(plural)).toMatchObject([
        { metadata: { finalizers: [finalizer] } },
      ]);
      expect(drill.manualRemoval).toContain(
        `-n ${bench.namespace} ${drill.name}`,
      );

      controller.start();
      await drill.reaches('absent');
      expect(drill.pods.some(pod => controller.isOn(pod))).toBe(false);
    });

    it('finds and removes the one object whose create reply was lost', async () => {
      const { cluster } = bench.environment;
      const { state } = await runner.prepare(
        testRequest(cart, { type: 'latency' }),
        signal,
      );
      const send = cluster.request.bind(cluster);
      const losing = jest
        .spyOn(cluster, 'request')
        .mockImplementationOnce(async (...call) => {
          await send(...call);
          throw new Error('socket hang up');
        });
      await expect(runner.inject(state, signal)).rejects.toThrow(
        'socket hang up',
      );
      losing.mockRestore();
      expect(await controller.list(plural)).toHaveLength(1);

      const successor = bench.runner(provider);
      await successor.remove(state, signal);
      await waitForStatus(successor, state, 'absent');
      expect(await controller.list(plural)).toEqual([]);
      expect([...controller.faults.values()].flat()).toEqual([]);
    });

    it("never strips somebody else's finalizer", async () => {
      const drill = await inject();
      await drill.reaches('active');
      await controller.patch(plural, drill.name, {
        metadata: { finalizers: [finalizer, 'example.test/audit'] },
      });
      await drill.remove();
      expect((await drill.says(/finalizer example.test\/audit\./)).status).toBe(
        'pending',
      );
      await drill.remove();
      expect(await controller.list(plural)).toMatchObject([
        { metadata: { finalizers: ['example.test/audit'] } },
      ]);
      expect(await runner.listLeftovers(signal)).toMatchObject([
        { state: { name: drill.name } },
      ]);
    });

    it('keeps the record of a live fault whose finalizer somebody has stripped', async () => {
      const drill = await inject();
      await drill.reaches('active');
      await controller.freeze();
      await controller.patch(plural, drill.name, {
        metadata: { finalizers: null },
      });
      await drill.remove();
      expect(await controller.list(plural)).toHaveLength(1);
      controller.start();
      await drill.reaches('absent');
      await drill.remove();
      await waitFor(
        'nothing to be left',
        async () => (await controller.objects()).length === 0,
      );
    });

    it('stops claiming a fault that somebody else has deleted', async () => {
      const drill = await inject();
      await drill.reaches('active');
      await controller.delete(plural, drill.name);
      expect((await drill.observe()).status).not.toBe('active');
      await drill.reaches('absent');
    });

    it('does not confirm a rollback that failed', async () => {
      const drill = await inject();
      await drill.reaches('active');
      controller.quirks = { failsToRollBack: true };
      await drill.remove();
      expect(
        await drill.says(/Recover failed|rollback is not confirmed/),
      ).toMatchObject({ status: 'pending', affectedReplicas: drill.pods });
      expect(await runner.listLeftovers(signal)).toMatchObject([
        { state: { name: drill.name } },
      ]);
    });

    if (provider.name === 'litmus') {
      it("ends the fault's own pods while the operator is busy", async () => {
        const drill = await inject();
        await drill.reaches('active');
        await controller.freeze();
        const [{ metadata }] = await controller.list(plural);
        await bench.startEnginePods({ chaosUID: metadata.uid });
        await drill.remove();
        const where = ['-n', bench.namespace, '-l', 'chaosUID'];
        await waitFor('no Job and no pod', async () => {
          expect(await kubectl('get', 'jobs,pods', ...where)).toBe('');
          return true;
        });
      });

      it('confirms the end of a fault that went with its pod', async () => {
        const victim = await bench.peer('victim');
        const drill = await inject(testRequest(victim, { type: 'latency' }));
        await drill.reaches('active');
        controller.quirks = { failsToRollBack: true };
        await drill.remove();
        await drill.says(/rollback is not confirmed/);
        await kubectl('delete', 'pod', '-n', bench.namespace, ...drill.pods);
        expect((await drill.observe()).status).toBe('absent');
      });
    }

    it("passes on the engine's reason when injection fails", async () => {
      controller.quirks = { failsToInject: true };
      expect((await (await inject()).says(/no runtime socket/)).status).toBe(
        'pending',
      );
    });

    it('has no proof while a named pod is skipped', async () => {
      controller.quirks = { skipsAPod: true };
      expect(await (await inject()).says(/as injected/i)).toMatchObject({
        status: 'pending',
        affectedReplicas: [cart.deployment.replicas[0].name],
      });
    });

    it.each(
      ['pod-kill', 'container-kill'].filter(type => type in provider.faults),
    )('believes a %s only when the cluster shows it', async type => {
      const request = async () =>
        testRequest(
          await bench.peer(type === 'pod-kill' ? 'victim' : 'store'),
          { type },
        );
      controller.quirks = { claimsKills: true };
      const claimed = await inject(await request());
      expect(await claimed.says(/shows no kill/)).toMatchObject({
        status: 'pending',
        affectedReplicas: [],
      });
      await claimed.remove();

      controller.quirks = {};
      const real = await inject(await request());
      expect((await real.reaches('active')).affectedReplicas).toEqual(
        real.pods,
      );
      await real.remove();
      await real.reaches('absent');
    });
  });
}
