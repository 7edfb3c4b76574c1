import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  localUrl,
  serveControlApi,
  Supervisor,
} from '@faultline/plugin-chaos-backend-module-sandbox/supervisor';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { describeWith } from '@faultline/test-support';
import { mapValues, merge } from 'lodash';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';
import { installed } from './support/Program';
import { startRabbitMq } from './support/startRabbitMq';
import { startStore } from './support/startStore';
import { startToxiproxy } from './support/startToxiproxy';

jest.setTimeout(300_000);

/** Each is a queue of the one broker, its consumer and an environment, so that the drills run side by side. */
const FAULTS = {
  cut: 'partition',
  stuck: 'partition',
  slowed: 'latency',
  killed: 'container-kill',
} as const;
const LANES = Object.keys(FAULTS) as (keyof typeof FAULTS)[];
const TOKEN = 'token-of-the-test-sandbox';

/** Only a sandbox can kill. Its broker has another name, or the other lanes' producers would be in its reach. */
const onBroker = (lane: string) => ({
  type: 'service',
  dependsOn: [lane === 'killed' ? 'resource:relayed' : 'resource:rabbitmq'],
});
const ENTITIES = [
  ...['rabbitmq', 'relayed'].map(name =>
    entity('Resource', name, { type: 'message-broker' }),
  ),
  ...LANES.flatMap(lane => [
    entity('Component', `${lane}-api`, onBroker(lane)),
    merge(entity('Component', lane, onBroker(lane)), {
      metadata: { annotations: { 'faultline/queues': lane } },
    }),
  ]),
];
const CONSTRAINTS = {
  durationSeconds: 5,
  faults: { partition: {}, latency: { latencyMs: 800 }, 'container-kill': {} },
  workloads: {
    rps: 15,
    maxRps: 15,
    allowWrites: true,
    requests: mapValues(FAULTS, (_, lane) => [
      { service: `${lane}-api`, method: 'POST', path: '/orders' },
    ]),
  },
  blastRadius: { replicas: 'all' },
  hypothesis: { minSuccessRate: 0.9, maxDrainSeconds: 6 },
};

describeWith(
  { programs: ['rabbitmq-server', 'epmd', 'toxiproxy-server'] },
  'consumers of a real RabbitMQ',
  () => {
    const stops: (() => Promise<unknown>)[] = [];
    const reports = {} as Record<keyof typeof FAULTS, DrillReport>;

    async function keep<T extends { stop(): Promise<void> }>(
      starting: Promise<T>,
    ): Promise<T> {
      const started = await starting;
      stops.push(() => started.stop());
      return started;
    }

    /** Gives the environments. The consumers reach the broker through Toxiproxy, and have no metrics. */
    async function startSystem(folder: string) {
      const broker = await keep(startRabbitMq(folder));
      const toxiproxy = await keep(startToxiproxy());
      const sources = await installed('node');
      const service = (name: string, file: string, env: object) => ({
        name,
        owner: TEAM,
        command: [process.execPath, join(sources, file)],
        env: { ...env },
        readinessPath: '/health',
        restartDelayMs: 3000,
      });
      const direct = `amqp://127.0.0.1:${broker.port}`;
      const services = [
        service('relayed', 'relay.js', { PAGE_URL: broker.metricsUrl }),
      ];
      for (const lane of LANES) {
        const proxied = await toxiproxy.addProxy(lane, direct);
        services.push(
          service(`${lane}-api`, 'queue.js', {
            ROLE: 'producer',
            QUEUE: lane,
            AMQP_URL: direct,
          }),
          service(lane, 'queue.js', {
            QUEUE: lane,
            AMQP_URL: proxied.replace('http', 'amqp'),
            RECONNECTS: String(lane !== 'stuck'),
          }),
        );
      }
      const supervisor = new Supervisor(folder);
      const control = await serveControlApi(supervisor, { token: TOKEN });
      stops.push(
        () => supervisor.close(),
        () => control.close(),
      );
      await supervisor.apply({ namespace: 'queues', services });
      const urlOf = (id: string) =>
        localUrl(supervisor.status().services.find(s => s.name === id)!.port);

      const pages = [
        { job: 'rabbitmq', url: broker.metricsUrl },
        { job: 'cut-api', url: `${urlOf('cut-api')}/metrics` },
      ];
      const store = await keep(startStore('prometheus', pages, folder, 1));
      const { port, pathname } = new URL(broker.metricsUrl);
      const metrics = {
        type: 'metrics',
        windowSeconds: 2,
        ports: { rabbitmq: Number(port) },
        paths: { rabbitmq: pathname },
      };
      const hosts = (lane: string, signals: object) => ({
        type: 'hosts',
        services: [
          ...[lane, `${lane}-api`].map(id => ({ service: id, url: urlOf(id) })),
          { service: 'rabbitmq', url: direct.replace('amqp', 'tcp') },
        ].map(host => ({ ...host, owner: TEAM })),
        signals,
        runners: {
          toxiproxy: {
            url: toxiproxy.url,
            proxies: [{ name: lane, from: lane, to: 'rabbitmq' }],
          },
        },
      });
      return {
        store,
        environments: {
          cut: hosts('cut', {
            type: 'prometheus',
            url: store.url,
            scrapeIntervalSeconds: 1,
          }),
          stuck: hosts('stuck', metrics),
          slowed: hosts('slowed', metrics),
          killed: {
            type: 'sandbox',
            url: localUrl(control.port),
            token: TOKEN,
            signals: { type: 'metrics' },
          },
        },
      };
    }

    beforeAll(async () => {
      const folder = await mkdtemp(join(tmpdir(), 'faultline-rabbitmq-'));
      stops.push(() => rm(folder, { recursive: true, force: true }));
      const { store, environments } = await startSystem(folder);
      const { killed, ...onHosts } = environments;
      const { portal } = await keep(
        startOwnPortal({
          entities: ENTITIES,
          constraints: CONSTRAINTS,
          environment: killed,
          chaos: {
            environments: onHosts,
            limits: { drillsPerBackend: LANES.length },
            drills: {
              baseline: { seconds: 5 },
              recovery: { holdSeconds: 2, maxSeconds: 10 },
            },
          },
        }),
      );
      await store.untilScraped();
      await Promise.all(
        LANES.map(async lane => {
          const experiment = await portal.offered({
            service: lane,
            fault: FAULTS[lane],
            ...(lane === 'killed'
              ? { environment: 'staging' }
              : { environment: lane, dependency: 'rabbitmq' }),
          });
          reports[lane] = await portal.run(experiment);
        }),
      );
    });
    afterAll(async () => {
      for (const stop of stops.reverse()) await stop();
    });

    it.each(['cut', 'slowed', 'killed'] as const)(
      'passes one that is %s and catches up, while another queue of the broker grows',
      lane => {
        const { summary, injection } = reports[lane];
        expect(summary).toMatch(/^Passed: .* the backlog was gone/);
        expect(injection!.evidence.at(-1)!.message).toMatch(
          /backlog at \w+ grew from \d+ to \d\d/,
        );
      },
    );

    it('fails one that never reconnects, although its users notice nothing', () => {
      expect(reports.stuck).toMatchObject({
        summary: expect.stringMatching(
          /^Failed: time to drain the backlog at stuck was over/,
        ),
        cleanup: 'confirmed',
        underChaos: { users: { successRate: 1 } },
      });
    });

    it('tests their edges to the broker', () => {
      expect(reports.cut.edges).toMatchObject([{ held: true }]);
      expect(reports.stuck.edges).toMatchObject([{ held: false }]);
    });
  },
);
