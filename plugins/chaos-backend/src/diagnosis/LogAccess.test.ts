import { createServiceFactory } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockCredentials } from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { formatCase } from '@faultline/connectors';
import { USERS } from '@faultline/core';
import { Diagnosis } from '@faultline/plugin-chaos-common';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import { ended, queuedDrill } from '../__testUtils__/drillWith';
import {
  ChaosBackend,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';
import { Drill } from '../drills/state/Drill';
import { DrillStore } from '../drills/store/DrillStore';
import { ExportStore } from './ExportStore';

const SERVICES = ['checkout', 'web', 'stock'];
const wordsOf = (service: string): string => `${service}secret`;
const quoted = (text: string): string[] =>
  SERVICES.filter(service => text.includes(wordsOf(service)));

const DIAGNOSIS: Diagnosis = {
  detection: null,
  spread: null,
  alerts: null,
  rootCause: {
    targetRank: 1,
    pointedAtTarget: true,
    message: 'The telemetry points at checkout.',
    ranking: SERVICES.map(service => ({
      service,
      score: 0.3,
      evidence: [
        { kind: 'logs', message: `It logged "${wordsOf(service)}" 9 times.` },
        { kind: 'metrics', message: 'Its errors rose.' },
      ],
    })),
  },
};
const FILES = formatCase(
  {
    metrics: [],
    spans: [],
    edges: [],
    logs: [USERS, ...SERVICES].map(service => ({
      service,
      at: 1,
      message: wordsOf(service),
    })),
  },
  { injectTime: 1 },
);

describeDatabases('what services logged', open => {
  const actions = actionsRegistryServiceMock();
  let backend: ChaosBackend;
  let store: (changes: Partial<Drill>) => Promise<string>;
  let id: string;

  beforeAll(async () => {
    const knex = await open();
    store = async changes => {
      const report = await new DrillStore(knex).add(
        ended(queuedDrill({ createdAt: new Date().toISOString() }), {
          diagnosis: DIAGNOSIS,
          ...changes,
        }),
        { maxActive: 1 },
      );
      await new ExportStore(knex).save(report.id, FILES);
      return report.id;
    };
    // The catalog gives all three to team-a, of which Ann is a member.
    id = await store({
      logOwners: [
        { service: 'checkout', owner: 'team-a' },
        { service: 'web', owner: 'team-b' },
        { service: 'stock' },
      ],
    });
    backend = await startChaosBackend({
      knex,
      chaos: { servicePrincipals: [{ subject: 'external:reader' }] },
      services: [
        createServiceFactory({
          service: actionsRegistryServiceRef,
          deps: {},
          factory: () => actions,
        }),
      ],
    });
  });
  afterAll(() => backend.stop());

  it.each([
    ['ann', ['checkout']],
    ['cy', ['checkout']],
    ['bob', ['web']],
    ['root', SERVICES],
    ['external:reader', []],
  ])('is shown to %s for %j', async (caller, own) => {
    for (const path of ['', '/report.md', '/export']) {
      const reply = await backend.send(caller, `/drills/${id}${path}`);
      expect([path, reply.status, quoted(reply.text)]).toEqual([
        path,
        200,
        own,
      ]);
    }
    const { output } = await actions.invoke({
      id: 'test:read-report',
      input: { id },
      credentials: caller.startsWith('external:')
        ? mockCredentials.service(caller)
        : mockCredentials.user(`user:default/${caller}`),
    });
    expect(quoted(JSON.stringify(output))).toEqual(own);
  });

  it('is in no reply to Stop, which anyone may send', async () => {
    const { text } = await backend.send('bob', `/drills/${id}/stop`, {});
    expect(text).toContain('Its errors rose.');
    expect(quoted(text)).toEqual([]);
  });

  it('leaves the rest of an export whole, and names whose lines it lacks', async () => {
    const { body } = await backend.send('ann', `/drills/${id}/export`);
    expect(body).toEqual({
      files: {
        ...FILES,
        'logs.csv': FILES['logs.csv'].replace(/.*(web|stock)secret.*\n/g, ''),
      },
      withheldLogs: ['web', 'stock'],
    });
  });

  it("follows the catalog's owners in a drill of release 0.1.0", async () => {
    const path = `/drills/${await store({})}/export`;
    expect(quoted((await backend.send('ann', path)).text)).toEqual(SERVICES);
    expect(quoted((await backend.send('bob', path)).text)).toEqual([]);
  });
});
