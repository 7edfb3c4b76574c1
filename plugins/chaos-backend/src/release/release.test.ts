import { mockServices } from '@backstage/backend-test-utils';
import { systemClock } from '@faultline/connectors';
import { DrillReport } from '@faultline/plugin-chaos-common';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from '@faultline/test-support';
import { Knex } from 'knex';
import { describeDatabases } from '../__testUtils__/describeDatabases';
import {
  ChaosBackend,
  startChaosBackend,
} from '../__testUtils__/startChaosBackend';
import { MIGRATIONS } from '../platform/migrate';
import {
  FLAGS_CONFIG,
  FlagServer,
  flagsModule,
} from './__fixtures__/flagsModule';

// Written by release 0.1.0 (commit f17109b), and never edited: its database while a fault was live,
// what it answered an administrator from that database, and the catalog and faults of that moment.
const database: {
  at: string;
  migrations: string[];
  tables: Record<string, Record<string, unknown>[]>;
} = require('./__fixtures__/0.1.0/database.json');
const replies: Record<
  string,
  object | string
> = require('./__fixtures__/0.1.0/replies.json');
const surroundings = require('./__fixtures__/0.1.0/surroundings.json');

const reports = Object.entries(replies)
  .filter(([path]) => /^\/drills\/[^/]+$/.test(path))
  .map(([, report]) => report as DrillReport);
const interrupted = reports.find(({ stage }) => stage === 'inject')!;

async function restore(knex: Knex): Promise<void> {
  await knex.migrate.rollback(MIGRATIONS, true);
  for (const name of database.migrations)
    await knex.migrate.up({ ...MIGRATIONS, name });
  await knex('drill_gate').delete();
  for (const [table, rows] of Object.entries(database.tables))
    for (const { files, ...row } of rows)
      await knex(table).insert(
        files ? { ...row, files: Buffer.from(`${files}`, 'base64') } : row,
      );
}

async function startWith(
  server: FlagServer,
  knex?: Knex,
  scheduler = mockServices.scheduler(),
): Promise<ChaosBackend> {
  const backend = await startChaosBackend({
    knex,
    chaos: FLAGS_CONFIG,
    catalog: catalogServiceMock({ entities: surroundings.entities }),
    services: [
      flagsModule(server),
      scheduler.factory({ skipTaskRunOnStartup: true }),
    ],
  });
  await waitFor(
    'the topology',
    async () => (await backend.send('root', '/ranking')).body.total === 5,
  );
  return backend;
}

describeDatabases('the database of release 0.1.0', open => {
  const server = new FlagServer();
  const scheduler = mockServices.scheduler();
  let backend: ChaosBackend;

  beforeAll(async () => {
    const knex = await open();
    await restore(knex);
    for (const [flag, replicas] of surroundings.flags)
      server.flags.set(flag, replicas);
    for (const flag of surroundings.stuck) server.stuck.add(flag);
    // The date stands still, so nothing has expired, and the lease of the drill that was cut off holds.
    jest.useFakeTimers({
      now: new Date(database.at),
      doNotFake: [
        ...(['hrtime', 'nextTick', 'performance', 'queueMicrotask'] as const),
        ...(['setImmediate', 'setInterval', 'setTimeout'] as const),
        ...(['clearImmediate', 'clearInterval', 'clearTimeout'] as const),
      ],
    });
    jest.spyOn(systemClock, 'now').mockImplementation(() => Date.now());
    backend = await startWith(server, knex, scheduler);
  });
  afterAll(async () => {
    await backend.stop();
    jest.restoreAllMocks();
    jest.useRealTimers();
  });

  it.each(Object.entries(replies))(
    'answers %s with every field that it had',
    async (path, released) => {
      const { status, body, text } = await backend.send('root', path);
      expect(status).toBe(200);
      // A table may gain columns, as an object may gain fields.
      const parse = (csv: string): object[] => {
        const [names, ...rows] = csv.split(/\r?\n/).map(row => row.split(','));
        return rows.map(row =>
          Object.fromEntries(row.map((cell, at) => [names[at], cell])),
        );
      };
      expect(body ?? parse(text)).toMatchObject(
        typeof released === 'string' ? parse(released) : released,
      );
    },
  );

  it('renders a report of each verdict as Markdown', async () => {
    expect(new Set(reports.map(({ verdict }) => verdict))).toEqual(
      new Set(['passed', 'failed', 'aborted', 'inconclusive', 'refused', null]),
    );
    for (const { id, title, summary } of reports) {
      const { text } = await backend.send('root', `/drills/${id}/report.md`);
      const plain = text.replaceAll('\\', '');
      expect(plain).toContain(title);
      expect(plain).toContain(summary);
      expect(plain).not.toMatch(/undefined|NaN|\[object/);
    }
  });

  it('removes the fault of the drill that was cut off, and injects nothing', async () => {
    const flag = `faultline-${interrupted.id}`;
    expect(server.flags.has(flag)).toBe(true);
    const closed = await backend.until(interrupted.id, ({ stage }) => {
      if (server.flags.has(flag)) jest.setSystemTime(Date.now() + 200);
      return stage === 'done';
    });
    expect(closed).toMatchObject({
      verdict: 'aborted',
      stopReason: { kind: 'interrupted' },
      cleanup: 'confirmed',
    });
    expect([server.flags.has(flag), server.timesSet]).toEqual([false, 0]);
  });

  it('sweeps away the fault that locked its target, and ends the lock', async () => {
    server.stuck.clear();
    await scheduler.triggerTask('chaos-sweep');
    expect(server.flags.size).toBe(0);
    expect((await backend.send('root', '/safety')).body.locks).toEqual([]);
  });
});

describe('a module written for release 0.1.0', () => {
  const server = new FlagServer();
  let backend: ChaosBackend;
  beforeAll(async () => {
    backend = await startWith(server);
  });
  afterAll(() => backend.stop());

  it.each([
    [0, 'passed'],
    [0.3, 'failed'],
  ])(
    'runs a drill that fails a share of %d of the requests to the verdict %s',
    async (harm, verdict) => {
      server.harm = harm;
      const { experiment } = reports[0];
      const { body } = await backend.send('ann', '/drills', { experiment });
      expect(await backend.until(body.id)).toMatchObject({
        summary: expect.stringMatching(new RegExp(`^${verdict}`, 'i')),
        verdict,
        cleanup: 'confirmed',
      });
      expect(server.flags.size).toBe(0);
    },
  );
});
