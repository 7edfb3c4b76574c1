import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mixSchema } from '@faultline/plugin-chaos-common';
import { describeWith, repoPath, waitFor } from '@faultline/test-support';
import { headerSetsSchema, planRequests } from '@faultline/workload';
import { build } from 'esbuild';
import { parse, stringify } from 'yaml';
import { importToolbox } from '../lab/images';
import { runProgram } from '../lab/programs';
import {
  applyManifests,
  CONTEXT,
  createScratchNamespace,
  deleteScratchNamespace,
  describeOnLab,
  faultlineCluster,
  kubectl,
  LAB_FILES,
  labEnvironment,
  SECOND_NODE,
  TOOLBOX_IMAGE,
} from '../support/lab';

const SECRET = 'marker-header-secret';
const SELECTOR = 'backstage.io/kubernetes-label-selector';
const NAMESPACE = 'backstage.io/kubernetes-namespace';
const SERVER = `process.on('SIGTERM', process.exit);
http.createServer(({ url, headers }, response) => response
  .writeHead(url === '/private' && headers.authorization !== '${SECRET}' ? 401 : 200)
  .end(os.hostname())).listen(8080)`;
const LONG_ID = '9007199254740993';
/** Signs in over HTTP, and echoes gRPC calls on another port. */
const BOTH = `process.on('SIGTERM', process.exit);
const isIn = headers => headers.authorization === 'granted';
http2.createServer(async (request, response) => {
  response.setHeader('content-type', 'application/grpc');
  response.addTrailers({ 'grpc-status': isIn(request.headers) ? 0 : 16 });
  response.end(Buffer.concat(await request.toArray()));
}).listen(9090);
http.createServer(async (request, response) => {
  if (String(await request.toArray()) === 'password=${SECRET}') response.setHeader('x-token', 'granted').end();
  else response.writeHead(isIn(request.headers) ? 200 : 401).end('{"id":${LONG_ID}}');
}).listen(8080)`;
const POLL = { intervalMs: 300 };
const signal = new AbortController().signal;

function workload(
  name,
  {
    kind = 'Deployment',
    replicas = 0,
    labels = {},
    command = ['node', '-e', SERVER],
  } = {},
) {
  const matchLabels = { app: name };
  const container = {
    name,
    image: TOOLBOX_IMAGE,
    command,
    ports: [{ name: 'http', containerPort: 8080 }],
    readinessProbe: { tcpSocket: { port: 'http' }, periodSeconds: 1 },
    resources: {
      requests: { cpu: '10m', memory: '16Mi' },
      limits: { cpu: '1', memory: '128Mi' },
    },
  };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: {
      name,
      labels: { ...matchLabels, 'backstage.io/kubernetes-id': name, ...labels },
    },
    spec: {
      replicas,
      selector: { matchLabels },
      template: {
        metadata: { labels: matchLabels },
        spec: { terminationGracePeriodSeconds: 0, containers: [container] },
      },
    },
  };
}

const serviceFor = (name, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: {
    selector: { app: name },
    ports: [{ name: 'http', port: 80, targetPort: 'http' }],
    ...spec,
  },
});

describeOnLab('A Kubernetes environment under the shipped role', () => {
  let own;
  let otherTeams;
  let forbidden;
  let environment;
  let web;

  const service = (id, annotations = {}) => ({
    id,
    owner: 'group:default/team-a',
    annotations,
  });
  const find = (id, annotations) =>
    environment.find(service(id, annotations), signal);
  const withReady = (id, count) =>
    waitFor(
      `${count} ready replicas of ${id}`,
      async () => {
        const found = await find(id);
        const { length } = found.replicas.filter(({ ready }) => ready);
        return length === count && !found.rolloutInProgress && found;
      },
      POLL,
    );
  const failedChecks = async target =>
    (await environment.check(target, signal)).filter(({ passed }) => !passed);

  beforeAll(async () => {
    [own, otherTeams, forbidden] = await Promise.all([
      createScratchNamespace('own', {
        labels: { 'faultline/owner': 'team-a' },
      }),
      createScratchNamespace('other', {
        labels: { 'faultline/owner': 'team-b', 'faultline/drills': undefined },
      }),
      createScratchNamespace('forbidden', {
        labels: { 'faultline/owner': 'team-a' },
      }),
    ]);
    // A pod stays ready only while its file /tmp/down is absent.
    const trio = workload('trio', { replicas: 3, command: ['sleep', 'inf'] });
    trio.spec.template.spec.containers[0].readinessProbe = {
      exec: { command: ['test', '!', '-e', '/tmp/down'] },
      periodSeconds: 1,
      timeoutSeconds: 10,
      failureThreshold: 1,
    };
    const budget = {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: 'trio' },
      spec: { minAvailable: 2, selector: { matchLabels: { app: 'trio' } } },
    };
    await Promise.all([
      applyManifests(
        [
          workload('web', { replicas: 2, labels: { tier: 'front' } }),
          serviceFor('web'),
          workload('store', {
            kind: 'StatefulSet',
            replicas: 1,
            labels: { tier: 'back' },
          }),
          serviceFor('store', { clusterIP: 'None' }),
          trio,
          budget,
        ],
        own,
      ),
      applyManifests([workload('web')], otherTeams),
      applyManifests([workload('web')], forbidden),
    ]);
    environment = await labEnvironment([otherTeams, own]);
    [web] = await Promise.all([withReady('web', 2), withReady('store', 1)]);
  });
  afterAll(() => deleteScratchNamespace(own, otherTeams, forbidden));

  it("finds only the entity's own allowed workload, whatever its annotations say", async () => {
    expect(web).toMatchObject({
      namespace: own,
      owner: 'team-a',
      traits: { probes: true, limits: true },
    });
    expect(await failedChecks(web)).toEqual([]);
    expect(await find('web', { [NAMESPACE]: forbidden })).toBeUndefined();
    expect(await failedChecks({ ...web, namespace: forbidden })).not.toEqual(
      [],
    );

    const theirs = await find('web', { [NAMESPACE]: otherTeams });
    expect(theirs.owner).toBe('team-b');
    expect(await failedChecks(theirs)).toMatchObject([
      { id: 'namespace-enabled' },
    ]);
  });

  it.each([
    'app=web,app=store',
    'app in (web, store),tier!=front',
    'app in (web,store),app notin (store)',
    'app,!tier',
    ' tier == back ',
  ])('resolves the selector "%s" as the API server does', async selector => {
    const found = await find('any', { [SELECTOR]: selector, [NAMESPACE]: own });
    const names = await kubectl(
      'get',
      'deploy,sts',
      '-n',
      own,
      '-l',
      selector,
      '-o',
      'jsonpath={.items[*].metadata.name}',
    );
    expect(found?.name ?? '').toBe(names);
  });

  it.each(['', 'app!=web', 'app=web,', 'app in (web', 'tier'])(
    'refuses the selector "%s"',
    async selector => {
      await expect(find('any', { [SELECTOR]: selector })).rejects.toThrow(
        /is refused|matches 2 workloads/,
      );
    },
  );

  it('refuses when one of three replicas is down and the budget allows none', async () => {
    const trio = await withReady('trio', 3);
    await waitFor(
      'room in the budget',
      async () => (await failedChecks(trio)).length === 0,
      POLL,
    );
    await kubectl(
      'exec',
      '-n',
      own,
      trio.replicas[0].name,
      '--',
      'touch',
      '/tmp/down',
    );
    const failed = await waitFor(
      'the budget to run out',
      async () => (await failedChecks(trio))[0],
      POLL,
    );
    expect(failed).toMatchObject({
      id: 'disruption-budget',
      message: expect.stringContaining('2 of 3'),
    });
    await kubectl('scale', '-n', own, 'deployment/trio', '--replicas=0');
  });

  it('reaches each replica through the API server', async () => {
    for (const { name } of web.replicas)
      expect(
        await environment.get(
          { deployment: web, replica: name, path: '/' },
          signal,
        ),
      ).toEqual({ status: 200, body: name });
    expect(
      (await environment.get({ deployment: web, path: '/private' }, signal))
        .status,
    ).toBe(401);
    expect(
      (await environment.get({ deployment: web, path: '/', port: 9 }, signal))
        .status,
    ).toBeGreaterThan(500);
  });

  it('signs in with an exec plugin', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'exec-plugin-'));
    const config = parse(readFileSync(LAB_FILES.kubeconfig, 'utf8'));
    const apiVersion = 'client.authentication.k8s.io/v1';
    const credential = {
      apiVersion,
      kind: 'ExecCredential',
      status: config.users[0].user,
    };
    writeFileSync(join(folder, 'credential'), JSON.stringify(credential));
    config.users[0].user = {
      exec: { apiVersion, command: 'cat', args: [join(folder, 'credential')] },
    };
    writeFileSync(join(folder, 'config'), stringify(config));
    try {
      const viaPlugin = await labEnvironment([own], {
        cluster: { kubeconfig: join(folder, 'config'), context: CONTEXT },
      });
      expect(await viaPlugin.find(service('web'), signal)).toMatchObject({
        namespace: own,
      });
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  it("uses a cluster of Backstage's own configuration", async () => {
    const { clusters, users } = parse(
      readFileSync(LAB_FILES.kubeconfig, 'utf8'),
    );
    const staging = {
      name: 'staging',
      url: clusters[0].cluster.server,
      caData: clusters[0].cluster['certificate-authority-data'],
      authProvider: 'serviceAccount',
      serviceAccountToken: users[0].user.token,
    };
    const findWith = async cluster => {
      const kubernetes = {
        clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
      };
      const named = await labEnvironment(
        [own],
        { cluster: { name: 'staging' } },
        { kubernetes },
      );
      return named.find(service('web'), signal);
    };
    expect(await findWith(staging)).toMatchObject({ namespace: own });
    await expect(findWith({ ...staging, caData: undefined })).rejects.toThrow(
      'certificate',
    );
  });

  it("uses its own pod's credentials", async () => {
    const { outputFiles } = await build({
      stdin: {
        contents: `import { Cluster, inClusterSource } from './cluster';
          Cluster.from(inClusterSource)
            .then(cluster => cluster.request({ path: '/api/v1/namespaces/${own}' }, AbortSignal.timeout(30000)))
            .then(({ metadata }) => console.log(metadata.name));`,
        resolveDir: repoPath('plugins/chaos-backend-module-kubernetes/src'),
      },
      bundle: true,
      platform: 'node',
      write: false,
      logLevel: 'error',
    });
    const overrides = JSON.stringify({
      spec: {
        serviceAccountName: 'faultline',
        terminationGracePeriodSeconds: 0,
      },
    });
    const pod = [`-n=faultline`, `pod/${own}`];
    await kubectl(
      'run',
      own,
      '-n=faultline',
      `--image=${TOOLBOX_IMAGE}`,
      `--overrides=${overrides}`,
      '--',
      'sleep',
      '120',
    );
    try {
      await kubectl('wait', ...pod, '--for=condition=Ready', '--timeout=60s');
      expect(
        await runProgram(
          LAB_FILES.kubectl,
          ['exec', '-i', ...pod, '--', 'node'],
          outputFiles[0].text,
        ),
      ).toBe(`${own}\n`);
    } finally {
      await kubectl('delete', ...pod, '--wait=false');
    }
  });

  it('may read no Secret, change no workload, and see no other namespace', async () => {
    const cluster = await faultlineCluster();
    for (const request of [
      { path: `/api/v1/namespaces/${own}/secrets` },
      {
        path: `/apis/apps/v1/namespaces/${own}/deployments/web`,
        method: 'PATCH',
        body: {},
      },
      { path: '/api/v1/namespaces/default/pods' },
      { path: '/api/v1/namespaces' },
    ])
      await expect(cluster.request(request, signal)).rejects.toMatchObject({
        status: 403,
      });
  });

  describe('load from a Job', () => {
    const planFor = seconds => ({
      drillId: randomUUID(),
      rps: 20,
      timeoutMs: 10_000,
      deadline: new Date(Date.now() + seconds * 1000).toISOString(),
      requests: ['web', 'store'].map(name => ({
        to: { service: name, namespace: own, name },
        method: 'GET',
        path: '/private',
        weight: 1,
        headers: { authorization: SECRET },
      })),
    });
    const ofDrill = ({ drillId }, kinds, ...output) =>
      kubectl(
        'get',
        kinds,
        '-n',
        own,
        '-l',
        `faultline/drill=${drillId}`,
        ...output,
      );

    it('flows with its secret header, shows it nowhere, and is removed by another process', async () => {
      await kubectl(
        'label',
        'namespace',
        own,
        'pod-security.kubernetes.io/enforce=restricted',
      );
      const plan = planFor(100);
      expect(
        (await environment.load.check(plan, signal)).map(
          ({ passed }) => passed,
        ),
      ).toEqual([true, true]);
      const run = await environment.load.start(plan, signal);
      await kubectl(
        'label',
        'namespace',
        own,
        'pod-security.kubernetes.io/enforce-',
      );
      const ticks = [];
      const total = field => ticks.reduce((sum, tick) => sum + tick[field], 0);
      await waitFor(
        '40 answers',
        () =>
          ticks.push(...run.takeTicks()) &&
          total('succeeded') + total('failed') >= 40,
      );
      expect(ticks.filter(({ failed }) => failed)).toEqual([]);

      const log = await kubectl(
        'logs',
        '-n',
        own,
        '-l',
        `faultline/drill=${plan.drillId}`,
        '--tail=-1',
      );
      expect(log).toContain('succeeded');
      expect(
        log + (await ofDrill(plan, 'jobs,pods', '-o', 'yaml')),
      ).not.toContain(SECRET);

      const { load } = await labEnvironment([otherTeams, own]);
      expect(await load.listDrills(signal)).toEqual([plan.drillId]);
      await load.remove(plan.drillId, signal);
      await waitFor(
        'nothing to be left',
        async () => !(await ofDrill(plan, 'jobs,pods,secrets', '-o', 'name')),
        POLL,
      );
      await run.stop();
    });

    it('splits a heavy profile over pods, and plays it only when told', async () => {
      const plan = { ...planFor(110), profile: [...Array(90).fill(80), 600] };
      const checks = await environment.load.check(plan, signal);
      expect(checks.filter(({ passed }) => !passed)).toEqual([]);
      const run = await environment.load.start(plan, signal);
      const rateOfNext = async () => {
        run.takeTicks();
        const ticks = [];
        await waitFor(
          'twelve ticks',
          () => ticks.push(...run.takeTicks()) >= 12,
        );
        const total = field =>
          ticks.reduce((sum, tick) => sum + tick[field], 0);
        return (1000 * total('sent')) / total('durationMs');
      };
      const reaches = (low, high) =>
        waitFor(`a rate from ${low} to ${high}`, async () => {
          const rate = await rateOfNext();
          return rate > low && rate < high;
        });
      try {
        expect(
          (await ofDrill(plan, 'pods', '-o', 'name')).trim().split('\n'),
        ).toHaveLength(2);
        await reaches(15, 25);
        await run.playProfile(signal);
        await reaches(65, 95);
        await run.endProfile(signal);
        await reaches(15, 25);
      } finally {
        await run.stop();
      }
    });

    it('says at once why its pods are refused, and runs on a tainted node', async () => {
      const loadWith = async job =>
        (await labEnvironment([own], { load: { job } })).load;
      const plan = planFor(100);
      await expect(
        (await loadWith({ serviceAccountName: 'absent' })).start(plan, signal),
      ).rejects.toThrow(/refuses the pods.*"absent" not found/);
      const nodeSelector = { 'kubernetes.io/hostname': 'lab-2' };
      const run = await (
        await loadWith({ ...SECOND_NODE, nodeSelector })
      ).start(plan, signal);
      try {
        await waitFor('an answer', () =>
          run.takeTicks().some(({ succeeded }) => succeeded),
        );
      } finally {
        await run.stop();
      }
    });

    describeWith({ programs: ['k6'] }, "of a user's kind", () => {
      let withK6;
      beforeAll(async () => {
        const ports = [
          { name: 'http', port: 80, targetPort: 8080 },
          { name: 'grpc', port: 90, targetPort: 9090 },
        ];
        await applyManifests(
          [
            workload('both', { replicas: 1, command: ['node', '-e', BOTH] }),
            serviceFor('both', { ports }),
          ],
          own,
        );
        await importToolbox('toolbox-k6', 'k6');
        withK6 = await labEnvironment([own], {
          toolboxImage: 'lab.invalid/toolbox-k6:1',
        });
        await withReady('both', 1);
      });

      async function groupsOf(requests, scripts = {}) {
        const login = {
          services: ['both'],
          signIn: [
            {
              path: '/login',
              form: { password: SECRET },
              take: { token: { header: 'x-token' } },
            },
          ],
          headers: { authorization: '{{token}}' },
        };
        const plan = {
          ...planFor(100),
          requests: planRequests(
            mixSchema.parse(
              requests.map(each => ({ service: 'both', ...each })),
            ),
            headerSetsSchema.parse({ login }),
            name => ({ service: name, namespace: own, name }),
            scripts,
          ),
        };
        const run = await withK6.load.start(plan, signal);
        const ticks = [];
        const groups = () => ticks.flatMap(tick => tick.groups);
        await waitFor(
          'six groups',
          () => ticks.push(...run.takeTicks()) && groups().length >= 6,
        ).finally(run.stop);
        expect(ticks.filter(({ failed }) => failed)).toEqual([]);
        return groups();
      }

      it('sends a signed-in journey over HTTP and gRPC, and a k6 script', async () => {
        const steps = [
          { path: '/private', take: { id: { json: 'id' } } },
          {
            method: 'GRPC',
            path: '/Echo/Get',
            protos: [
              'syntax = "proto3"; message M { int64 id = 1; } service Echo { rpc Get(M) returns (M); }',
            ],
            body: '{"id":"{{id}}"}',
            expectedBody: { json: { id: LONG_ID } },
          },
        ];
        const text = `import http from 'k6/http';
          export default () => http.get(__ENV.BASE_URL + '/private', { headers: { authorization: __ENV.TOKEN } });`;
        const browse = {
          services: ['both'],
          files: [['a.js', text]],
          env: { TOKEN: 'granted' },
          urlVariable: 'BASE_URL',
          users: 5,
        };
        const [journey, script] = await Promise.all([
          groupsOf(
            steps.map(step => ({ ...step, journey: 'j', headerSet: 'login' })),
          ),
          groupsOf([{ path: '/', script: 'browse' }], { browse }),
        ]);
        expect(new Set(journey.map(({ request }) => request))).toEqual(
          new Set([0, 1]),
        );
        expect(new Set(script.map(({ route }) => route))).toEqual(
          new Set(['GET /private']),
        );
      });
    });

    it('ends by itself at its deadline', async () => {
      const plan = planFor(10);
      // Whether it gets to send on a busy machine does not matter here.
      const run = await environment.load
        .start(plan, signal)
        .catch(() => undefined);
      const isOver = async () => {
        const { items } = JSON.parse(await ofDrill(plan, 'pods', '-o', 'json'));
        return items.every(({ status }) => status.phase !== 'Running');
      };
      await waitFor('the load to end', isOver, { intervalMs: 1000 });
      expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(plan.deadline));
      await run?.stop();
    });
  });

  it("follows a StatefulSet's pod and its rollout", async () => {
    const store = await find('store');
    expect(store).toMatchObject({
      kind: 'StatefulSet',
      replicas: [{ name: 'store-0', ready: true }],
    });
    // A partition holds two versions for as long as it stays, which is no rollout to wait for.
    const hold = partition =>
      kubectl(
        'patch',
        '-n',
        own,
        'statefulset/store',
        '-p',
        JSON.stringify({
          spec: { updateStrategy: { rollingUpdate: { partition } } },
        }),
      );
    await hold(1);
    await kubectl('set', 'env', '-n', own, 'statefulset/store', 'VERSION=2');
    const changed = await waitFor('the held rollout', async () => {
      const found = await withReady('store', 1);
      return found.revision !== store.revision && found;
    });
    // A version that never gets ready stays under way.
    await kubectl(
      'set',
      'image',
      '-n',
      own,
      'statefulset/store',
      'store=lab.invalid/none:1',
    );
    await kubectl('scale', '-n', own, 'statefulset/store', '--replicas=2');
    await hold(0);
    await waitFor('the rollout', async () => {
      const { revision, rolloutInProgress, replicas } = await find('store');
      return (
        revision !== changed.revision &&
        replicas.length === 2 &&
        rolloutInProgress
      );
    });
  });
});
