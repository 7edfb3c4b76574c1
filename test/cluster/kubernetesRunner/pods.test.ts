import { waitFor } from '@faultline/test-support';
import { importImage } from '../../lab/images';
import { imageName } from '../../lab/labSettings';
import {
  applyManifests,
  deleteScratchNamespace,
  describeOnLab,
  SECOND_NODE,
} from '../../support/lab';
import { Bench, soon, Subject } from './Bench';

describeOnLab("the Kubernetes runner's faults on pods", () => {
  let bench: Bench;

  // None of these needs a privilege.
  beforeAll(async () => {
    bench = await Bench.create({
      labels: { 'pod-security.kubernetes.io/enforce': 'restricted' },
    });
  });
  afterAll(() => deleteScratchNamespace(bench.namespace));

  const uidsOf = async (subject: Subject) =>
    (await bench.pods(subject)).map(pod => pod.metadata!.uid);

  const usageOf = (subject: Subject) =>
    bench.ask<{ cpuSeconds: number; mebibytes: number; stressors: number }>(
      subject,
      'usage',
    );

  it.concurrent(
    "kills a StatefulSet's pod and then its replacement, and no other",
    async () => {
      const subject = await bench.deploy('members', {
        kind: 'StatefulSet',
        replicas: 2,
      });
      const [first, bystander] = await uidsOf(subject);
      const victims = new Set([first]);
      await bench.drill(
        bench.request(subject, {
          type: 'pod-kill',
          times: 2,
          intervalSeconds: 1,
        }),
        async state => {
          await waitFor(
            'the second kill',
            async () => {
              for (const uid of await uidsOf(subject))
                if (uid !== bystander) victims.add(uid);
              await bench.runner.sustain!(state, soon());
              return (
                await bench.runner.observe(state, soon())
              ).evidence.includes('Kill 2 of 2');
            },
            { intervalMs: 300 },
          );
          const survivors = await uidsOf(await bench.whenReady('members'));
          await bench.runner.sustain!(state, soon());
          expect(await uidsOf(subject)).toEqual(survivors);
          expect(survivors).toContain(bystander);
          expect(survivors.filter(uid => victims.has(uid))).toEqual([]);
        },
      );
      await bench.whenHealthy(subject, 'http://members');
    },
  );

  it.concurrent(
    'refuses more evictions than the disruption budget allows',
    async () => {
      const subject = await bench.deploy('guarded', { replicas: 2 });
      const spec = {
        minAvailable: 1,
        selector: { matchLabels: { 'backstage.io/kubernetes-id': 'guarded' } },
      };
      await applyManifests(
        [
          {
            apiVersion: 'policy/v1',
            kind: 'PodDisruptionBudget',
            metadata: { name: 'guarded' },
            spec,
          },
        ],
        bench.namespace,
      );
      const before = await uidsOf(subject);
      const failures = async (replicas: string[]) =>
        (
          await bench.runner.check(
            bench.request(subject, { type: 'pod-kill' }, { replicas }),
            soon(),
          )
        ).filter(check => !check.passed);
      const names = subject.deployment.replicas.map(({ name }) => name);
      await waitFor(
        'one eviction to be allowed',
        async () => (await failures([names[0]])).length === 0,
      );
      expect(await failures(names)).toMatchObject([
        { message: expect.stringContaining('allows 1 of the 2 evictions') },
      ]);
      expect(await uidsOf(subject)).toEqual(before);
    },
  );

  it.concurrent(
    'kills the named container and leaves the other, then fills its volume',
    async () => {
      const subject = await bench.deploy('pair', { withHelper: true });
      const restarts = async () =>
        (await bench.pods(subject))[0].status!.containerStatuses!.map(
          ({ name, restartCount }) => `${name} ${restartCount}`,
        );
      await bench.drill(
        bench.request(subject, { type: 'container-kill', container: 'app' }),
        async () => {
          await waitFor('the restart', async () =>
            (await restarts()).includes('app 1'),
          );
        },
      );
      await bench.whenHealthy(subject, 'http://pair');
      expect(await restarts()).toEqual(['app 1', 'helper 0']);

      await bench.drill(
        bench.request(subject, {
          type: 'disk-fill',
          container: 'app',
          path: '/data/cache',
          megabytes: 20,
        }),
        async () => {
          expect(await bench.ask(subject, 'write')).toEqual({
            error: 'ENOSPC',
          });
        },
      );
      expect(await bench.ask(subject, 'write')).toEqual({ written: true });
      expect(await bench.ask(subject, 'disk')).toEqual({ files: ['own'] });
    },
  );

  it.concurrent(
    "uses the pod's CPU, also where its containers share processes",
    async () => {
      const subject = await bench.deploy('busy', {
        pod: { shareProcessNamespace: true },
      });
      await bench.drill(
        bench.request(subject, {
          type: 'cpu-stress',
          cores: 2,
          loadPercent: 100,
        }),
        async () => {
          await waitFor(
            'CPU time to be used',
            async () => (await usageOf(subject)).cpuSeconds > 0.3,
            { intervalMs: 500 },
          );
        },
      );
      expect(await usageOf(subject)).toMatchObject({ stressors: 0 });
      await bench.whenHealthy(subject, 'http://busy');
    },
  );

  it.concurrent(
    'brings memory to the share of the limit, without killing the service',
    async () => {
      const subject = await bench.deploy('full');
      await bench.drill(
        bench.request(subject, { type: 'memory-pressure', percentOfLimit: 70 }),
        async () => {
          const share = (await usageOf(subject)).mebibytes / 192;
          expect(share).toBeGreaterThan(0.6);
          expect(share).toBeLessThan(0.8);
        },
      );
      expect((await usageOf(subject)).mebibytes / 192).toBeLessThan(0.35);
      expect((await bench.whenReady('full')).deployment.replicas).toMatchObject(
        [{ restarts: 0 }],
      );
    },
  );

  it.concurrent(
    'kills a native sidecar whose user only its image names',
    async () => {
      await importImage({
        name: 'sidecar',
        user: 1234,
        command: ['sh', '-c', 'trap exit TERM; sleep inf & wait'],
        programs: [],
      });
      const subject = await bench.deploy('native', {
        pod: {
          securityContext: {
            runAsNonRoot: true,
            seccompProfile: { type: 'RuntimeDefault' },
          },
          initContainers: [
            {
              name: 'proxy',
              image: imageName('sidecar'),
              restartPolicy: 'Always',
              securityContext: {
                allowPrivilegeEscalation: false,
                capabilities: { drop: ['ALL'] },
              },
            },
          ],
        },
      });
      const proof = await bench.drill(
        bench.request(subject, { type: 'container-kill', container: 'proxy' }),
        async () => {},
      );
      expect(proof.evidence).toContain('proxy ended');
      const [{ spec, status }] = await bench.pods(subject);
      expect(
        spec!
          .ephemeralContainers!.map(each => each.securityContext!.runAsUser)
          .sort(),
      ).toEqual([1234, 65532]);
      expect(status!.containerStatuses).toMatchObject([{ restartCount: 0 }]);
    },
  );

  it.concurrent(
    "kills a DaemonSet's pod on one node, and not on the other",
    async () => {
      const subject = await bench.deploy('agent', {
        kind: 'DaemonSet',
        pod: SECOND_NODE,
      });
      const onNode = ({ deployment }: Subject, node: string) =>
        deployment.replicas.find(replica => replica.node === node)!;
      const [spared, victim] = ['lab', 'lab-2'].map(node =>
        onNode(subject, node),
      );
      await bench.drill(
        bench.request(
          subject,
          { type: 'pod-kill' },
          { replicas: [victim.name] },
        ),
        async () => {},
      );
      await waitFor('a replacement, and the zones', async () => {
        const after = await bench.whenReady('agent');
        expect(onNode(after, 'lab')).toMatchObject({
          name: spared.name,
          zone: 'zone-a',
        });
        expect(onNode(after, 'lab-2').zone).toBe('zone-b');
        return onNode(after, 'lab-2').name !== victim.name;
      });
    },
  );

  it.concurrent(
    'finds in pre-flight that Pod Security refuses a network fault',
    async () => {
      const subject = await bench.deploy('restricted');
      const checks = await bench.runner.check(
        bench.request(subject, { type: 'partition' }),
        soon(),
      );
      expect(checks.filter(check => !check.passed)).toMatchObject([
        {
          message: expect.stringContaining('violates PodSecurity'),
          remedy: expect.stringContaining(
            'pod-security.kubernetes.io/enforce=privileged',
          ),
        },
      ]);
      expect(
        (await bench.pods(subject))[0].spec!.ephemeralContainers,
      ).toBeUndefined();
    },
  );
});
