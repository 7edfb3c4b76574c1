import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import {
  AlertmanagerSilences,
  AlertmanagerAlerts,
} from '@faultline/connectors';
import { Peer } from '@faultline/plugin-chaos-node';
import { freePort, LocalServer, serve, waitFor } from '@faultline/test-support';
import { stringify } from 'yaml';
import { describeOnLab } from '../support/lab';

type Labels = Record<string, string>;

const PROGRAMS = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'faultline',
);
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

// The lab's own programs, on loopback, since these rules and labels are not the lab's.
describeOnLab('silences, on a real Prometheus and Alertmanager', () => {
  const programs: ChildProcess[] = [];
  const urls = { prometheus: '', alertmanager: '' };
  let folder: string;
  let page: LocalServer;
  let isBroken = false;

  async function start(
    name: keyof typeof urls,
    [program, ...args]: string[],
    config: object,
    flags: string[],
  ): Promise<string> {
    const address = `127.0.0.1:${await freePort()}`;
    await writeFile(join(folder, `${name}.yaml`), stringify(config));
    const all = [
      ...args,
      `--config.file=${name}.yaml`,
      `--web.listen-address=${address}`,
      ...flags,
    ];
    programs.push(spawn(program, all, { cwd: folder, stdio: 'ignore' }));
    urls[name] = `http://${address}`;
    await waitFor(name, async () => (await fetch(`${urls[name]}/-/ready`)).ok, {
      timeoutMs: 60_000,
    });
    return address;
  }

  async function held(): Promise<
    { labels: Labels; status: { state: string } }[]
  > {
    return (await fetch(`${urls.alertmanager}/api/v2/alerts`)).json();
  }

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'faultline-silences-'));
    page = await serve(async (_, response) => {
      response
        .setHeader('content-type', 'text/plain')
        .end(metricsPage(isBroken));
    });
    const alertmanager = await start(
      'alertmanager',
      // Debian's build reads its templates from /usr/share, so it gets a private view of that folder.
      [
        'unshare',
        '--mount',
        'sh',
        '-c',
        'mount --bind "$0/share" /usr/share && exec "$0/bin/prometheus-alertmanager" "$@"',
        join(PROGRAMS, 'debian/usr'),
      ],
      { route: { receiver: 'nobody' }, receivers: [{ name: 'nobody' }] },
      ['--storage.path=silences', '--cluster.listen-address='],
    );
    const at = (address: string): object => ({
      static_configs: [{ targets: [address] }],
    });
    await start(
      'prometheus',
      [join(PROGRAMS, 'conda/bin/prometheus')],
      {
        global: {
          scrape_interval: '1s',
          external_labels: { site: 'staging', writer: 'a' },
        },
        rule_files: [join(__dirname, 'silences.rules.yaml')],
        alerting: {
          alertmanagers: [at(alertmanager)],
          alert_relabel_configs: [{ action: 'labeldrop', regex: 'writer' }],
        },
        scrape_configs: [{ job_name: 'pods', ...at(new URL(page.url).host) }],
      },
      // The first alerts are sent before Prometheus has found Alertmanager.
      ['--rules.alert.resend-delay=5s'],
    );
  }, 130_000);

  afterAll(async () => {
    const running = programs.filter(({ exitCode }) => exitCode === null);
    await Promise.all(
      running.map(program => program.kill('SIGKILL') && once(program, 'exit')),
    );
    await page.close();
    await rm(folder, { recursive: true, force: true });
  });

  it("cover the reach's alerts whatever their labels, and nobody else's, as the preview said", async () => {
    const [alertmanager, prometheus] = [urls.alertmanager, urls.prometheus].map(
      url => new ConfigReader({ url }),
    );
    const silences = AlertmanagerSilences.fromConfig(alertmanager, prometheus);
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
  }, 120_000);
});
