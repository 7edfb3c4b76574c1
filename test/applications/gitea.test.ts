import { mixSchema } from '@faultline/plugin-chaos-common';
import { describeWith } from '@faultline/test-support';
import { headerSetsSchema, MixSender, planRequests } from '@faultline/workload';
import { POSTGRES_VARIABLE } from '../support/labPortal';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';
import {
  DATABASE_PROXY,
  Forge,
  REPOSITORY,
  startGitea,
} from './support/startGitea';

jest.setTimeout(300_000);

const ON_DATABASE = { service: 'gitea', dependency: 'postgres' };
const USES_DATABASE = [
  'orgs',
  'repos/issues/search',
  'repos/search',
  'users/search',
].map(path => `GET /api/v1/${path}`);
const NEEDS_NO_DATABASE = 'GET /api/v1/settings/api';

const journeyOf = (headerSet: string, steps: object[]) =>
  steps.map(step => ({
    ...step,
    service: 'gitea',
    journey: 'visit',
    headerSet,
  }));
const OWN_PROFILE = journeyOf('token', [
  { path: '/api/v1/user', take: { login: { json: 'login' } } },
  // Others are shown another address.
  {
    path: '/api/v1/users/{{login}}',
    expectedBody: { json: { email: 'demo@example.com' } },
  },
]);
const CSRF = { csrf: { after: 'name="_csrf" value="', before: '"' } };
const NEW_ISSUE = journeyOf('browser', [
  { path: `/${REPOSITORY}/issues/new`, take: CSRF },
  {
    method: 'POST',
    path: `/${REPOSITORY}/issues/new`,
    form: { _csrf: '{{csrf}}', title: 'Drill {{random}}' },
    take: { issue: { json: 'redirect', after: '/issues/' } },
  },
  {
    path: `/${REPOSITORY}/issues/{{issue}}`,
    expectedBody: { contains: 'Drill {{random}}' },
  },
]);

function headerSetsOf(password: string) {
  const services = ['gitea'];
  return {
    browser: {
      services,
      signIn: [
        { path: '/user/login', take: CSRF },
        {
          path: '/user/login',
          form: { _csrf: '{{csrf}}', user_name: 'demo', password },
          expectedStatus: 303,
        },
      ],
    },
    token: {
      services,
      signIn: [
        {
          path: '/api/v1/users/demo/tokens',
          headers: { authorization: `Basic ${btoa(`demo:${password}`)}` },
          body: '{"name":"drill-{{random}}","scopes":["read:user"]}',
          take: { token: { json: 'sha1' } },
        },
      ],
      headers: { authorization: 'token {{token}}' },
    },
  };
}

async function describeGitea(forge: Forge) {
  const definition = await (await fetch(`${forge.url}/swagger.v1.json`)).text();
  const proxies = [{ name: DATABASE_PROXY, from: 'gitea', to: 'postgres' }];
  return {
    entities: [
      entity('Component', 'traefik', {
        type: 'proxy',
        dependsOn: ['component:gitea'],
      }),
      entity('Component', 'gitea', {
        type: 'service',
        providesApis: ['gitea'],
        dependsOn: ['resource:postgres'],
      }),
      entity('Resource', 'postgres', { type: 'database' }),
      entity('API', 'gitea', { type: 'openapi', definition }),
    ],
    constraints: {
      faults: {
        partition: { durationSeconds: 20 },
        latency: { latencyMs: 20, durationSeconds: 40 },
      },
      workloads: { maxRps: 50 },
    },
    chaos: { headerSets: headerSetsOf(forge.password) },
    environment: {
      type: 'hosts',
      services: [
        { service: 'traefik', owner: TEAM, url: forge.url },
        {
          service: 'gitea',
          owner: TEAM,
          url: forge.url,
          replicas: [{ name: 'gitea-1', url: forge.giteaUrl }],
        },
        { service: 'postgres', owner: TEAM, url: forge.databaseUrl },
      ],
      signals: { type: 'metrics', ports: { traefik: forge.traefikAdminPort } },
      runners: { toxiproxy: { url: forge.toxiproxyUrl, proxies } },
    },
  };
}

describeWith(
  {
    programs: ['gitea', 'traefik', 'toxiproxy-server', 'git'],
    variables: [POSTGRES_VARIABLE],
  },
  'Gitea on PostgreSQL, behind Traefik',
  () => {
    let forge;
    let own;

    beforeAll(async () => {
      forge = await startGitea(process.env[POSTGRES_VARIABLE]!);
      own = await startOwnPortal(await describeGitea(forge));
    });
    afterAll(async () => {
      await own?.stop();
      await forge?.stop();
    });

    it('is set up with nothing but addresses', async () => {
      await own.portal.offered({ ...ON_DATABASE, fault: 'latency' });
      const { groups } = await own.portal.call('/setup');
      const { checks } = groups.find(group => group.environment === 'staging');
      expect(checks.filter(check => !check.passed)).toEqual([]);
      expect(checks).toContainEqual(
        expect.objectContaining({
          id: 'signals-fresh',
          message: expect.stringContaining('gitea'),
        }),
      );
    });

    it('takes a sign-in by its form, and a journey that opens an issue and reads it', async () => {
      async function lastStepWith(password) {
        const requests = planRequests(
          mixSchema.parse(NEW_ISSUE),
          headerSetsSchema.parse(headerSetsOf(password)),
          service => ({ service, namespace: 'hosts', name: service }),
        );
        const sender = new MixSender(requests, () => forge.url);
        return sender
          .send(2, { timeoutMs: 30_000 })
          .finally(() => sender.close());
      }
      const { cause, status } = await lastStepWith(forge.password);
      expect([cause, status]).toEqual([undefined, 200]);
      expect((await lastStepWith('wrong')).cause).toContain(
        'the sign-in browser failed (step 2: HTTP 200)',
      );
    });

    it('passes a small delay on its database, also for a signed-in user, and says what the pass covers', async () => {
      const { portal } = own;
      const experiment = await portal.offered({
        ...ON_DATABASE,
        fault: 'latency',
      });
      experiment.workload.requests.push(...OWN_PROFILE);
      const report = await portal.run(experiment);
      expect(report.summary).toMatch(
        /^Passed: .*own load on 10 routes, read at gitea and traefik/,
      );
      const lastStep = report.routes.find(
        ({ route }) => route === 'GET /api/v1/users/{{login}}',
      );
      expect(lastStep.state).toBe('held');
      expect(lastStep.requests).toBeGreaterThan(20);
      expect(JSON.stringify(report) + (await portal.log())).not.toContain(
        forge.password,
      );
      expect(report.coverage.limits).toEqual([
        expect.stringMatching(`not seen to touch .*${NEEDS_NO_DATABASE}`),
        expect.stringMatching('gitea and traefik do not tell routes apart'),
      ]);
      const { users, services } = report.underChaos;
      expect(report.traffic.requests).toBeLessThan(users.requests);
      expect(services.gitea.requests / users.requests).toBeCloseTo(1, 1);
      expect(report.signals.services).toContainEqual(
        expect.objectContaining({
          service: 'gitea',
          state: 'measured',
          metrics: [expect.objectContaining({ writer: 'Traefik' })],
        }),
      );
    });

    it('fails a cut from its database, and names the routes that broke', async () => {
      const { portal } = own;
      const report = await portal.run(
        await portal.offered({ ...ON_DATABASE, fault: 'partition' }),
      );
      // Half of the requests fail, so the guard on the error budget of 50% may or may not end it early.
      expect(report.summary).toMatch(
        /^(Failed|Aborted with the hypothesis broken)/,
      );
      expect(report).toMatchObject({
        hypothesisHeld: false,
        cleanup: 'confirmed',
        recovery: { recovered: true },
      });
      const failed = report.routes.filter(({ state }) => state === 'failed');
      expect(failed.map(({ route }) => route).sort()).toEqual(USES_DATABASE);
      for (const route of USES_DATABASE)
        expect(report.summary).toContain(route);
      // Traefik and the load counted the same failures, each on its own.
      const { users, services } = report.underChaos;
      expect(services.gitea.failures / users.failures).toBeCloseTo(1, 1);
      expect((await fetch(`${forge.url}/${REPOSITORY}`)).status).toBe(200);
    });
  },
);
