import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  describeRunnerConformance,
  waitForStatus,
} from '@faultline/plugin-chaos-node/testUtils';
import { ClusterError } from '@faultline/plugin-chaos-backend-module-kubernetes';
import { repoPath, waitFor } from '@faultline/test-support';
import { parse } from 'yaml';
import { runProgram } from '../../lab/programs';
import {
  deleteScratchNamespace,
  describeOnLab,
  kubectl,
  LAB_FILES,
  labEnvironment,
} from '../../support/lab';
import { Bench, soon, Subject } from './Bench';

const PARTITION = { type: 'partition' };

/** As the kernel does when memory runs out. common.sh puts the lab's programs on the path. */
function killContainer(id: string) {
  const kill = [
    'ctr',
    '-n',
    'k8s.io',
    'tasks',
    'kill',
    '--signal',
    'SIGKILL',
    id,
  ];
  return runProgram('bash', [
    '-c',
    'source "$0"; exec "$@"',
    repoPath('test/lab/cluster/common.sh'),
    LAB_FILES.enter,
    ...kill,
  ]);
}

describeOnLab("the Kubernetes runner's safety", () => {
  let bench: Bench;
  let store: Subject;

  beforeAll(async () => {
    bench = await Bench.create();
    store = await bench.deploy('store');
  });
  afterAll(() => deleteScratchNamespace(bench.namespace));

  const isCutOff = async (subject: Subject) =>
    (
      await bench.call(subject, 'http://store', {
        timeoutMs: 2000,
        fresh: true,
      })
    ).error === 'timeout';
  const containersOf = async (subject: Subject) =>
    (await bench.pods(subject))[0].status!.ephemeralContainerStatuses ?? [];
  const leftoversOf = async (drillId: string) =>
    (await bench.newRunner().listLeftovers(soon())).filter(
      found => found.drillId === drillId,
    );

  describe('when things go wrong', () => {
    it.concurrent(
      'lets the kernel end a fault whose container was killed, and still cleans up after it',
      async () => {
        const subject = await bench.deploy('orphan');
        const deadline = new Date(Date.now() + 25_000).toISOString();
        const request = bench.request(subject, PARTITION, {
          dependency: store,
          deadline,
        });
        const state = await bench.inject(request);
        const [{ containerID }] = await containersOf(subject);
        await killContainer(containerID!.split('//')[1]);
        expect(await isCutOff(subject)).toBe(true);

        await bench.whenHealthy(subject, 'http://store');
        // Elapsed time is no proof.
        expect(await bench.runner.observe(state, soon())).toMatchObject({
          status: 'pending',
          evidence: expect.stringContaining('has not undone'),
        });
        const [leftover] = await leftoversOf(request.drillId);
        await bench.newRunner().remove(leftover.state, soon());
        await waitForStatus(bench.runner, state, 'absent');
        expect(await leftoversOf(request.drillId)).toEqual([]);
      },
    );

    it.concurrent(
      'injects nothing when the reply is lost and the container is created after the removal',
      async () => {
        const subject = await bench.deploy('late');
        const request = bench.request(subject, PARTITION, {
          dependency: store,
        });
        const { state } = await bench.runner.prepare(request, soon());
        const environment = await labEnvironment([bench.namespace]);
        const lost = jest
          .spyOn(environment.cluster, 'request')
          .mockRejectedValueOnce(new ClusterError('no reply'));
        await expect(
          bench.newRunner({}, environment).inject(state, soon()),
        ).rejects.toThrow('no reply');
        await bench.runner.remove(state, soon());
        await waitForStatus(bench.runner, state, 'absent');

        await environment.cluster.request(lost.mock.calls[0][0], soon());
        await waitFor(
          'the late container to wait',
          async () =>
            (
              await bench.runner.observe(state, soon())
            ).evidence.includes('not been told'),
          { intervalMs: 300 },
        );
        expect(await isCutOff(subject)).toBe(false);
        await bench.runner.remove(
          (
            await leftoversOf(request.drillId)
          )[0].state,
          soon(),
        );
        await waitFor(
          'it to end',
          async () =>
            (await containersOf(subject))[0].state?.terminated?.exitCode === 0,
          { intervalMs: 300 },
        );

        const capped = bench.newRunner({ maxContainersPerPod: 1 });
        expect(
          await capped.whyNot(bench.request(subject, PARTITION), soon()),
        ).toContain('kubectl delete pod');
        expect(
          await capped.whyNot(
            bench.request(subject, { type: 'pod-kill' }),
            soon(),
          ),
        ).toBeUndefined();
      },
    );

    it.concurrent(
      'gives a manifest that works without the portal, ends by itself, and is not swept',
      async () => {
        const subject = await bench.deploy('by-hand');
        const request = bench.request(
          subject,
          {
            type: 'http-error',
            percent: 100,
            body: 'on: $(yes)',
            durationSeconds: 10,
          },
          { dependency: store },
        );
        const { manifest } = await bench.runner.prepare(request, soon());
        const file = join(
          await mkdtemp(join(tmpdir(), 'faultline-')),
          manifest.fileName,
        );
        await writeFile(file, manifest.text);
        await kubectl(...manifest.usage.split(' ').slice(1, -1), file);
        await rm(dirname(file), { recursive: true });
        await waitFor(
          'the errors',
          async () =>
            (await bench.call(subject, 'http://store')).body === 'on: $(yes)',
          { intervalMs: 300 },
        );
        expect(await leftoversOf(request.drillId)).toEqual([]);
        await waitFor(
          'its end',
          async () =>
            (await containersOf(subject))[0]?.state?.terminated?.exitCode === 0,
          { intervalMs: 500 },
        );
        expect((await bench.call(subject, 'http://store')).status).toBe(200);
      },
    );

    it.concurrent(
      'names the cause when the image or the outside host cannot be found',
      async () => {
        const subject = await bench.deploy('misled');
        const nowhere = {
          service: {
            id: 'nowhere',
            annotations: { 'faultline/host': 'nowhere.invalid:443' },
          },
        };
        const unknownHost = await bench.runner.prepare(
          bench.request(subject, PARTITION, { dependency: nowhere }),
          soon(),
        );
        await expect(
          bench.runner.inject(unknownHost.state, soon()),
        ).rejects.toThrow('cannot look up nowhere.invalid');
        await waitForStatus(bench.runner, unknownHost.state, 'absent');

        const runner = bench.newRunner(
          {},
          await labEnvironment([bench.namespace], {
            toolboxImage: 'lab.invalid/Not-An-Image',
          }),
        );
        const { state } = await runner.prepare(
          bench.request(subject, PARTITION),
          soon(),
        );
        await expect(runner.inject(state, soon())).rejects.toThrow(
          'Check that the node can pull and run lab.invalid/Not-An-Image',
        );
        await runner.remove(state, soon());
        await waitForStatus(runner, state, 'absent');
      },
    );

    it.concurrent('finds a missing right in pre-flight', async () => {
      const limited = await Bench.create();
      try {
        const subject = await limited.deploy('subject');
        const role = JSON.parse(
          await kubectl(
            'get',
            'role',
            'faultline',
            '-n',
            limited.namespace,
            '-o',
            'json',
          ),
        );
        const rules = role.rules.filter(
          ({ resources }: any) => !resources.includes('pods/exec'),
        );
        await kubectl(
          'patch',
          'role',
          'faultline',
          '-n',
          limited.namespace,
          '-p',
          JSON.stringify({ rules }),
        );
        const failed = await waitFor('the check to fail', async () =>
          (
            await limited.runner.check(
              limited.request(subject, PARTITION),
              soon(),
            )
          ).find(check => !check.passed),
        );
        expect(failed).toMatchObject({
          message: expect.stringContaining('may not get pods/exec'),
          remedy: expect.stringContaining('rbac/role.yaml'),
        });
      } finally {
        await deleteScratchNamespace(limited.namespace);
      }
    });
  });

  describeRunnerConformance(
    'kubernetes',
    { ownDeadlineSeconds: 15 },
    async () => {
      const subjects = await Promise.all([
        bench.deploy('first'),
        bench.deploy('second'),
      ]);
      const [first, second] = subjects.map(subject => ({
        request: bench.request(subject, PARTITION, { dependency: store }),
        isFelt: () => isCutOff(subject),
      }));
      return {
        createRunner: () => bench.newRunner(),
        faults: [first, second],
        snapshot: async () =>
          (await bench.pods(subjects[0])).map(({ metadata, spec }) => [
            metadata!.uid,
            spec,
          ]),
        secrets: [
          parse(await readFile(LAB_FILES.kubeconfig, 'utf8')).users[0].user
            .token,
        ],
      };
    },
  );
});
