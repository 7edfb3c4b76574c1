import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { looksLikeProduction } from '@faultline/plugin-chaos-common';
import {
  describeWith,
  repoPath,
  SmallApp,
  waitFor,
} from '@faultline/test-support';
import { parse, parseAllDocuments } from 'yaml';
import { readLabStatus } from '../lab/readLabStatus';
import {
  applyManifests,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  LAB_FILES,
  labEnvironment,
  TOOLBOX_IMAGE,
} from '../support/lab';

const CHART = repoPath('plugins/chaos-backend-module-kubernetes/rbac');
const SERVER = `http.createServer((_, reply) => reply.end('# TYPE hits_total counter\\n')).listen(8080)`;
const signal = new AbortController().signal;
const documentsOf = text => parseAllDocuments(text).map(each => each.toJS());

/** Its Deployment has no labels of its own. */
function application() {
  const labels = { app: 'web' };
  const container = {
    name: 'web',
    image: TOOLBOX_IMAGE,
    command: ['node', '-e', SERVER],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
  };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  const metadata = { name: 'web' };
  return [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { selector: { matchLabels: labels }, template },
    },
  ];
}

describeWith(
  {
    programs: ['helm'],
    other: { 'the lab (npm run lab:up -- --bare)': !!readLabStatus() },
  },
  'the chart and faultline init',
  () => {
    let app: SmallApp;
    let namespace: string;
    const run = async (program, ...args) =>
      (
        await promisify(execFile)(program, args, {
          env: { ...app.env, HOME: app.around },
        })
      ).stdout;
    const uninstall = () =>
      run(
        'helm',
        'uninstall',
        `faultline-${namespace}`,
        '--ignore-not-found',
        '--namespace=faultline',
        `--kubeconfig=${LAB_FILES.adminKubeconfig}`,
      );

    beforeAll(async () => {
      app = new SmallApp();
      symlinkSync(CHART, join(app.release, 'chart'));
      namespace = await createScratchNamespace('init', {
        labels: { 'faultline/drills': undefined },
        roles: [],
      });
      await applyManifests(application(), namespace);
    });
    afterAll(async () => {
      await uninstall();
      await deleteScratchNamespace(namespace);
      app.remove();
    });

    it('grants what the plain manifests grant, and nothing in production', async () => {
      const all =
        '--set=namespaces.a.owner=crew,chaosMesh=true,litmus=true,nodes=true';
      await run('helm', 'lint', '--strict', CHART, all);
      const rulesOf = text =>
        documentsOf(text).flatMap(each => (each?.rules ? [each.rules] : []));
      expect(rulesOf(await run('helm', 'template', CHART, all))).toEqual(
        ['nodes', 'role', 'chaos-mesh', 'litmus'].flatMap(name =>
          rulesOf(readFileSync(join(CHART, `${name}.yaml`), 'utf8')),
        ),
      );
      for (const name of [
        'eu-prod',
        'production',
        'non-production',
        'products',
      ]) {
        const isRefused = await run(
          'helm',
          'template',
          CHART,
          `--set=namespaces.${name}.owner=a`,
        ).then(
          () => false,
          ({ stderr }) => stderr.includes('looks like production'),
        );
        expect([name, isRefused]).toEqual([name, looksLikeProduction(name)]);
      }
    });

    it('sets up a namespace that exists, and withdraws from it', async () => {
      await kubectl(
        'wait',
        '-n',
        namespace,
        '--for=condition=Available',
        'deployment/web',
      );
      const init = (...flags) =>
        run(
          process.execPath,
          repoPath('packages/cli/bin/faultline'),
          'init',
          app.root,
          `--packages=${app.release}`,
          `--kubeconfig=${LAB_FILES.adminKubeconfig}`,
          `--namespace=${namespace}`,
          ...flags,
        );
      const shown = await init('--yes');
      expect(await init()).toContain('up to date');

      const token = app.read('.faultline/lab.token');
      expect(statSync(join(app.root, '.faultline/lab.token')).mode & 0o77).toBe(
        0,
      );
      const holders = Object.entries({ shown, ...app.snapshot() }).filter(
        ([, text]) => text?.includes(token),
      );
      expect(holders.map(([path]) => path)).toEqual(['.faultline/lab.token']);
      expect(app.read('app-config.yaml')).toContain(
        '# by hand\n    - type: file\n      target: ../../faultline/catalog.yaml\n\n    # More',
      );
      expect(parse(app.read('faultline/constraints.yaml'))).toMatchObject({
        namespaces: [namespace],
        workloads: { requests: { web: [{ service: 'web', path: '/' }] } },
      });
      const { lab } = parse(app.read('app-config.local.yaml')).chaos
        .environments;
      expect(lab.signals).toEqual([{ type: 'metrics' }]);

      const kubeconfig = join(
        app.root,
        'packages/backend',
        lab.cluster.kubeconfig,
      );
      const environment = await labEnvironment([], {
        ...lab,
        toolboxImage: undefined,
        cluster: { ...lab.cluster, kubeconfig },
      });
      await expect(
        environment.cluster.request(
          { path: `/api/v1/namespaces/${namespace}/secrets` },
          signal,
        ),
      ).rejects.toMatchObject({ status: 403 });
      const [{ metadata, spec }] = documentsOf(
        app.read('faultline/catalog.yaml'),
      );
      const web = await environment.find(
        { id: 'web', annotations: metadata.annotations },
        signal,
      );
      expect([web.owner, spec.owner]).toEqual([
        'group:default/crew',
        'group:default/crew',
      ]);
      const failed = async () =>
        (await environment.check(web, signal))
          .filter(each => !each.passed)
          .map(each => each.id);
      expect(await failed()).toEqual([]);

      const to = { service: 'web', namespace, name: 'web' };
      const load = await environment.load.start(
        {
          drillId: randomBytes(8).toString('hex'),
          rps: 10,
          timeoutMs: 2000,
          deadline: new Date(Date.now() + 60_000).toISOString(),
          requests: [{ to, method: 'GET', path: '/', weight: 1 }],
        },
        signal,
      );
      const until = outcome =>
        waitFor(
          `a request that ${outcome}`,
          () => load.takeTicks().some(tick => tick[outcome]),
          { timeoutMs: 40_000 },
        );
      try {
        await until('succeeded');
        await kubectl(
          'delete',
          'pods',
          '-n',
          namespace,
          '--all',
          '--now',
          '--wait=false',
        );
        await until('failed');
        await until('succeeded');
      } finally {
        await load.stop();
      }

      await uninstall();
      expect(await failed()).toContain('namespace-enabled');
      const left = JSON.parse(
        await kubectl('get', 'namespace', namespace, '-o=json'),
      );
      expect([left.status.phase, Object.keys(left.metadata.labels)]).toEqual([
        'Active',
        ['kubernetes.io/metadata.name'],
      ]);
      expect(
        await kubectl('get', 'roles,rolebindings', '-n', namespace, '-o=name'),
      ).toBe('');
    });
  },
);
