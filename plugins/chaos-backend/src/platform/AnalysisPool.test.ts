import { mockServices } from '@backstage/backend-test-utils';
import { withholdLogs } from '@faultline/connectors';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { readOpenApi } from '../experiments/readOpenApi';
import { readTopology } from '../topology/builtInSources';
import { mergeIncidents } from '../topology/incidents/incidentSource';
import { readUpload } from '../topology/readUpload';
import { AnalysisPool } from './AnalysisPool';

const HEADER = 'timestamp,service,type,severity\n';
const upload = { kind: 'incidents', name: 'a.csv' } as const;

let pool: AnalysisPool;
beforeAll(() => {
  pool = new AnalysisPool(mockServices.logger.mock(), 96);
});
afterAll(() => pool.close());

describe('the analysis pool', () => {
  it('carries long lists and dates there and back', async () => {
    const incidents = Array.from({ length: 1234 }, (_, id) => ({
      id: `${id}`,
      at: new Date(id).toISOString(),
    }));
    expect(
      await pool.run(mergeIncidents, [incidents, [], new Date(34)]),
    ).toEqual(incidents.slice(34));
  });

  it("keeps an error's name and message, which decide a reply's status", async () => {
    await expect(
      pool.run(readOpenApi, ['web', 'api:default/web', 'paths: [']),
    ).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(/^api:default\/web cannot be read/),
    });
    await expect(pool.run(parseInt, ['1'])).rejects.toThrow(
      'lists no task parseInt',
    );
  });

  it('streams an upload to a thread, and fails if its sender does', async () => {
    const rows = Array(100).fill('2026-03-04,cart,error,low\n'.repeat(50));
    const body = Readable.from([HEADER, ...rows], { objectMode: false });
    expect((await readUpload(body, upload, pool)).summary).toBe(
      '5000 incidents',
    );

    const broken = new PassThrough();
    const reading = readUpload(broken, upload, pool);
    broken.write(HEADER);
    broken.destroy(new Error('The sender left.'));
    await expect(reading).rejects.toThrow('The sender left.');
  });

  it('ends the thread of a task that is stopped, with its connections', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const url = `http://127.0.0.1:${silent.address().port}`;
    const stopper = new AbortController();
    const reading = pool.read(
      readTopology,
      [['silent', { type: 'jaeger', url }]],
      stopper.signal,
    );
    const [{ socket }] = await once(silent, 'request');
    const closed = once(socket, 'close');
    stopper.abort(new Error('It took too long.'));
    await expect(reading).rejects.toThrow('It took too long.');
    await closed;
    silent.close();
  });

  it('outlives a task that runs out of memory, and takes none once closed', async () => {
    const definition = '- [a]\n'.repeat(1_000_000);
    await expect(
      pool.run(readOpenApi, ['web', 'api:default/web', definition]),
    ).rejects.toThrow('readOpenApi ran out of memory');
    expect(await pool.run(withholdLogs, [{}, []])).toEqual({
      files: {},
      withheldLogs: [],
    });

    await pool.close();
    await expect(pool.run(withholdLogs, [{}, []])).rejects.toThrow(
      'shutting down',
    );
  });
});
