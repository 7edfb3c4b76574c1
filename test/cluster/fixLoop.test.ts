import { describeWith, waitFor } from '@faultline/test-support';
import { parseAllDocuments, stringify } from 'yaml';
import { Gitea, GITEA_OWNER } from '../applications/support/Gitea';
import { readLabStatus } from '../lab/readLabStatus';
import {
  applyManifests,
  createScratchNamespace,
  deleteScratchNamespace,
  kubectl,
  labEnvironmentConfig,
  TOOLBOX_IMAGE,
} from '../support/lab';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';

jest.setTimeout(400_000);

const FILE = 'deploy/quotes.yaml';
const MANIFEST = `# The quotes service. It ends gracefully, but takes a while to start.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: quotes
  labels: { backstage.io/kubernetes-id: quotes, faultline/owner: ${TEAM} }
spec:
  replicas: 1 # cheap
  selector:
    matchLabels: { backstage.io/kubernetes-id: quotes }
  template:
    metadata:
      labels: { backstage.io/kubernetes-id: quotes }
    spec:
      containers:
        - name: quotes
          image: ${TOOLBOX_IMAGE}
          command:
            - node
            - -e
            - |
              const server = http.createServer((_, reply) => reply.end('42'));
              setTimeout(() => server.listen(8080), 5000);
              process.on('SIGTERM', () => setTimeout(() => server.close(() => process.exit()), 2500));
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 }
          resources:
            requests: { cpu: 20m }
            limits: { cpu: '1', memory: 128Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: quotes
spec:
  selector: { backstage.io/kubernetes-id: quotes }
  ports: [{ name: http, port: 8080 }]
`;

describeWith(
  {
    programs: ['gitea', 'git'],
    other: { 'the lab (npm run lab:up -- --bare)': !!readLabStatus() },
  },
  'a fix on the lab',
  () => {
    let namespace;
    let gitea;
    let own;
    afterAll(async () => {
      await Promise.all([own?.stop(), gitea?.stop()]);
      if (namespace) await deleteScratchNamespace(namespace);
    });

    it('goes from a failed kill, through a merged pull request, to a passed rerun', async () => {
      const deploy = text =>
        applyManifests(
          parseAllDocuments(text).map(document => document.toJS()),
          namespace,
        );
      namespace = await createScratchNamespace('fix');
      await deploy(MANIFEST);
      gitea = await Gitea.start();
      const repository = await gitea.createRepository('quotes', true);
      await gitea.commit(repository, {
        [FILE]: MANIFEST,
        'catalog-info.yaml': stringify(
          entity('Component', 'quotes', { type: 'service' }),
        ),
      });
      const page = `${gitea.url}/${GITEA_OWNER}/quotes`;
      own = await startOwnPortal({
        entities: [],
        integrations: {
          gitea: [
            {
              host: new URL(gitea.url).host,
              baseUrl: gitea.url,
              password: await gitea.createToken(),
            },
          ],
        },
        catalogUrls: [`${page}/src/branch/main/catalog-info.yaml`],
        constraints: {
          durationSeconds: 12,
          faults: { 'pod-kill': {} },
          workloads: {
            rps: 30,
            requests: { quotes: [{ service: 'quotes', path: '/quote' }] },
          },
        },
        environment: {
          ...labEnvironmentConfig([namespace]),
          runner: 'kubernetes',
          signals: { type: 'probes' },
        },
        // The waits around a fault, and not what judges it.
        chaos: {
          drills: { baseline: { seconds: 5 }, recovery: { holdSeconds: 3 } },
        },
      });
      const { portal } = own;
      const findings = async () =>
        (await portal.call('/findings?entityRef=quotes')).items;
      const ofKind = async kind =>
        (await findings()).find(each => each.kind === kind);
      await kubectl(
        ...['wait', '--namespace', namespace, '--timeout=120s'],
        ...['--for=condition=Available', 'deployment/quotes'],
      );

      const failed = await portal.run(
        await portal.offered({ service: 'quotes', fault: 'pod-kill' }),
      );
      expect(failed.summary).toMatch(
        /^(Failed|Aborted with the hypothesis broken)/,
      );
      await portal.call('/resilience?entityRef=quotes');
      const { id } = await ofKind('broken-hypothesis');

      const { patch, digest } = await portal.call(
        `/findings/${id}/fix-previews`,
        {},
      );
      expect(patch).toContain(
        '-  replicas: 1 # cheap\n+  replicas: 2 # cheap\n',
      );
      const opened = await portal.call(`/findings/${id}/fix`, {
        digest,
        rerun: true,
      });
      expect(opened).toMatchObject({ stage: 'open', url: `${page}/pulls/1` });
      const { id: sibling } = await ofKind('one-replica');
      expect(
        await portal.call(`/findings/${sibling}/fix`, { digest }),
      ).toMatchObject({ url: opened.url });
      const pulls = await gitea.call(`${repository}/pulls?state=all`);
      expect(pulls).toMatchObject([
        { body: expect.stringContaining(`/drills/${failed.id}`) },
      ]);

      await gitea.merge(repository, 1);
      const until = (what, holds) =>
        waitFor(
          what,
          async () => {
            const finding = await ofKind('broken-hypothesis');
            if (holds(finding.fixProgress)) return finding;
            throw new Error(JSON.stringify(finding.fixProgress));
          },
          { intervalMs: 500 },
        );
      // A merge alone starts nothing.
      const merged = await until('the merge', ({ mergedAt }) => mergedAt);
      expect(merged.fixProgress.stage).toBe('merged');
      const manifest = await gitea.call(`${repository}/raw/${FILE}`);
      expect(manifest).toBe(MANIFEST.replace('replicas: 1', 'replicas: 2'));
      await deploy(manifest);

      const { fixProgress } = await until('the rerun', p => p.rerunDrillId);
      const rerun = await portal.until(fixProgress.rerunDrillId);
      expect(rerun.summary).toMatch(/^Passed/);
      expect(await ofKind('broken-hypothesis')).toMatchObject({
        status: 'closed',
        fixProgress: { stage: 'proven' },
      });
      expect(await portal.call(`/findings/${id}/proof`)).toMatchObject({
        before: { id: failed.id, hypothesisHeld: false },
        after: { id: rerun.id, verdict: 'passed' },
        changes: expect.arrayContaining([
          expect.objectContaining({
            label: "Users' success rate",
            trend: 'better',
          }),
        ]),
      });
      await portal.call('/resilience?entityRef=quotes');
      expect((await ofKind('one-replica')).status).toBe('closed');
      expect((await portal.call('/drills')).total).toBe(2);
    });
  },
);
