import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import {
  AlertmanagerAlerts,
  AlertmanagerSilences,
  systemClock,
} from '@faultline/connectors';
import { Campaign } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
import { waitFor } from '@faultline/test-support';
import { experimentWith } from '../../plugins/chaos-backend/src/__testUtils__/simulation/specOf';
import { World } from '../../plugins/chaos-backend/src/__testUtils__/simulation/World';
import { startChaosBackend } from '../../plugins/chaos-backend/src/__testUtils__/startChaosBackend';
import { describeOnLab } from '../support/lab';
import { startMonitoring } from '../support/startMonitoring';

type Labels = Record<string, string>;

/** The first two are in reach. */
const WORKLOADS = [
  { name: 'cart', namespace: 'shop' },
  { name: 'web', namespace: 'shop' },
  { name: 'cart-store', namespace: 'shop' },
  { name: 'cart', namespace: 'prod' },
];
const REACH = WORKLOADS.slice(0, 2).map(
  ({ name, namespace }) =>
    ({
      service: { id: name },
      deployment: {
        ...{ service: name, name, namespace, kind: 'Deployment' },
        replicas: [{ name: `${name}-7d9f8b6c5-bcdfg` }],
        hosts: [name, `${name}.${namespace}`],
      },
    } as Required<Peer>),
);

/** When broken, every workload fails, in a new pod, and series appear that were not there before. */
function metricsPage(isBroken: boolean): string {
  const line = (metric: string, labels: Labels, value = 1): string =>
    `${metric}{${Object.entries(labels).map(
      ([name, text]) => `${name}="${text}"`,
    )}} ${value}\n`;
  return WORKLOADS.flatMap(({ name, namespace }) => {
    const pod = `${name}-7d9f8b6c5-${isBroken ? 'zzzzz' : 'bcdfg'}`;
    const own = {
      kubernetes_namespace: namespace,
      kubernetes_pod_name: pod,
      app: name,
      svc: name,
      team: 'cart',
    };
    return [
      line('requests', { ...own, code: isBroken ? '500' : '200' }),
      line(isBroken ? 'failures' : 'heartbeat', own),
      line('kube_pod_status_phase', {
        namespace,
        pod,
        phase: isBroken ? 'Failed' : 'Running',
      }),
      line('kube_pod_owner', { namespace, pod, owner: 'ReplicaSet' }),
      line(
        'kube_deployment_status_replicas_unavailable',
        { namespace, deployment: name, pod: 'kube-state-metrics-0' },
        Number(isBroken),
      ),
      line('istio_requests_total', {
        namespace: 'shop',
        pod: 'web-7d9f8b6c5-bcdfg',
        destination_workload_namespace: namespace,
        destination_workload: name,
        response_code: isBroken ? '503' : '200',
      }),
    ];
  }).join('');
}

describeOnLab('a real Prometheus and Alertmanager', () => {
  const running: { stop(): Promise<void> }[] = [];
  afterAll(async () => {
    for (const each of running) await each.stop();
  });

  it.concurrent(
    "silence the reach's alerts whatever their labels, and nobody else's, as the preview said",
    async () => {
      let isBroken = false;
      const monitoring = await startMonitoring(
        join(__dirname, 'silences.rules.yaml'),
        () => metricsPage(isBroken),
      );
      running.push(monitoring);
      const { urls, held } = monitoring;
      const [alertmanager, prometheus] = [
        urls.alertmanager,
        urls.prometheus,
      ].map(url => new ConfigReader({ url }));
      const silences = AlertmanagerSilences.fromConfig(
        alertmanager,
        prometheus,
      );
      const signal = AbortSignal.timeout(110_000);
      const timeoutMs = 50_000;
      await waitFor(
        'the first scrape, and calm',
        async () =>
          (
            await (
              await fetch(`${urls.prometheus}/api/v1/query?query=heartbeat`)
            ).json()
          ).data.result.length > 0 &&
          `${(await held()).map(({ labels }) => labels.alertname)}` ===
            'Watchdog',
        { timeoutMs },
      );

      const preview = await silences.preview(REACH, signal);
      const endsAt = new Date(Date.now() + 120_000);
      const id = await silences.silence(
        { drillId: 'd1', services: REACH, endsAt, createdBy: 'test' },
        signal,
      );
      const began = new Date();
      isBroken = true;
      await waitFor('every alert', async () => (await held()).length === 36, {
        timeoutMs,
      });
      // Another cluster, with the same names and rules, sends to the same Alertmanager.
      await fetch(`${urls.alertmanager}/api/v2/alerts`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(
          (
            await held()
          ).map(({ labels }) => ({ labels: { ...labels, site: 'live' } })),
        ),
      });

      const all = await held();
      expect(all).toHaveLength(72);
      const suppressed = all
        .filter(({ status }) => status.state === 'suppressed')
        .map(({ labels: { alertname, site, ...labels } }) => {
          const text = Object.values(labels).join(' ');
          return [
            site,
            alertname,
            /shop|prod/.exec(text),
            /cart-store|cart|web|first/.exec(text),
          ]
            .filter(Boolean)
            .join(' ');
        });
      const forBoth = [
        'ByApp',
        'ByPod',
        'ByDeployment',
        'ByMesh',
        'ByOwnLabel',
        'ByCopiedLabel',
      ];
      expect(suppressed.sort()).toEqual(
        [
          ...forBoth.flatMap(name => [`${name} shop cart`, `${name} shop web`]),
          'ByNameAlone web',
          'WithoutLabels',
          'OneForEach first',
          'BeforeItsFirstError shop web',
          'Gone shop web',
        ]
          .map(alert => `staging ${alert}`)
          .sort(),
      );
      const silenced = [
        ...forBoth.map(name => ({ name, services: ['cart', 'web'] })),
        { name: 'ByNameAlone', services: ['web'] },
        { name: 'WithoutLabels', services: ['cart'] },
        ...['OneForEach', 'BeforeItsFirstError', 'Gone'].map(name => ({
          name,
          services: ['web'],
        })),
      ];
      expect(preview).toMatchObject({
        silenced,
        paging: [
          { name: 'ByNameAlone', services: ['cart'] },
          { name: 'ByTeam', services: ['cart', 'web'] },
          { name: 'Everything', services: ['cart', 'web'] },
        ],
        otherRules: 1,
        doubts: [],
      });

      const source = new AlertmanagerAlerts({ prometheus, alertmanager });
      const deployments = REACH.map(({ deployment }) => deployment);
      const audited = await waitFor('the history of the alerts', async () => {
        const { episodes } = await source.record(
          { deployments, start: began, end: new Date() },
          signal,
        );
        const found = new Set(
          episodes.map(({ name, service }) => `${name} ${service}`),
        );
        return found.size >= suppressed.length && [...found];
      });
      expect(audited.sort()).toEqual(
        silenced
          .flatMap(({ name, services }) =>
            services.map(service => `${name} ${service}`),
          )
          .sort(),
      );

      await silences.lift(id, signal);
      expect(
        (await held()).filter(({ status }) => status.state === 'suppressed'),
      ).toEqual([]);
    },
    180_000,
  );

  it.concurrent(
    'give a campaign its alert figures, while its drills page nobody',
    async () => {
      const world = new World(systemClock);
      Object.assign(world, {
        usersRate: 200,
        affectedReplicas: ['checkout-0'],
      });
      world.harm.errorRate = 0.3;
      // Web and checkout suffer. Checkout's alert is right, payment's is false, and web has none.
      const monitoring = await startMonitoring(
        join(__dirname, 'campaign.rules.yaml'),
        () =>
          [
            ['shop', 'checkout'],
            ['shop', 'payment'],
            ['prod', 'checkout'],
          ]
            .map(
              ([namespace, service]) =>
                `failing{namespace="${namespace}",service="${service}"} ${world.faults.size}\n`,
            )
            .join(''),
      );
      running.push(monitoring);
      const { urls, held } = monitoring;
      const backend = await startChaosBackend({
        world,
        chaos: {
          environments: {
            test: {
              alertmanager: { url: urls.alertmanager },
              rules: { url: urls.prometheus },
            },
          },
        },
      });
      running.unshift(backend);
      await waitFor(
        'the first scrape',
        async () =>
          (
            await (
              await fetch(`${urls.prometheus}/api/v1/query?query=failing`)
            ).json()
          ).data.result.length > 0,
        { timeoutMs: 50_000 },
      );
      await waitFor(
        'a green set-up',
        async () => !(await backend.send('ann', '/setup')).body.next,
      );

      const experiment = experimentWith({
        fault: { durationSeconds: 10 },
        blastRadius: { maxDurationSeconds: 30 },
      });
      expect(
        (await backend.send('ann', '/previews', { experiment })).body.alerts,
      ).toMatchObject({
        silenced: [{ name: 'Failing', services: ['checkout', 'payment'] }],
        paging: [],
        doubts: [],
      });
      const { id } = (
        await backend.send('ann', '/campaigns', {
          source: { kind: 'list', experiments: [experiment] },
        })
      ).body;
      const seen = new Set<string>();
      const { summary }: Campaign = await waitFor(
        'the campaign',
        async () => {
          for (const { labels, status } of await held())
            seen.add(`${labels.namespace} ${labels.service} ${status.state}`);
          const { body } = await backend.send('ann', `/campaigns/${id}`);
          return body.endedAt && body;
        },
        { intervalMs: 250, timeoutMs: 90_000 },
      );

      expect([...seen].sort()).toEqual([
        'prod checkout active',
        'shop checkout suppressed',
        'shop payment suppressed',
      ]);
      expect(summary.alerts).toEqual({
        runs: 1,
        truePositives: 1,
        falsePositives: 1,
        falseNegatives: 1,
        precision: 0.5,
        recall: 0.5,
        f1: 0.5,
      });
      expect(summary.timeToAlert).toEqual({
        runs: 1,
        median: expect.any(Number),
      });
    },
    180_000,
  );
});
