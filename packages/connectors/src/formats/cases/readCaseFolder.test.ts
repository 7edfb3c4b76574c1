import { Telemetry } from '@faultline/core';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatCase } from './formatCase';
import { readCaseFolder } from './readCaseFolder';

const METRICS = 'time,web_cpu,api_latency-90\n10,1.5,\n20,2,7\n';

let root: string;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'faultline-case-'));
});
afterEach(() => rm(root, { recursive: true }));

async function read(files: Record<string, string | Buffer>) {
  const folder = join(root, 'case');
  await mkdir(folder);
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, name), content);
  return readCaseFolder(folder);
}

describe('readCaseFolder', () => {
  it('reads back what formatCase writes', async () => {
    const telemetry: Telemetry = {
      metrics: [
        { service: 'my_web', name: 'cpu', times: [10.5, 20], values: [1, 2] },
        { service: 'api', name: 'up', times: [20], values: [0] },
      ],
      spans: [
        {
          traceId: 't',
          id: 'a',
          service: 'api',
          operation: 'GET "/a,b"',
          start: 10.25,
          seconds: 0.5,
          peer: 'db',
          failed: true,
        },
      ],
      logs: [
        {
          at: 11,
          service: 'api',
          traceId: 't',
          message: 'two\nlines',
          peer: 'db',
        },
      ],
      edges: [{ from: 'my_web', to: 'api' }],
    };
    expect(await read(formatCase(telemetry, { injectTime: 15 }))).toEqual({
      telemetry,
      injectedAt: 15,
      warnings: [],
    });
  });

  it.each([
    ['gzipped under a plain name', { 'metrics.csv': gzipSync(METRICS) }],
    ['gzipped', { 'metrics.csv.gz': gzipSync(METRICS) }],
    [
      'with a title, semicolons and empty rows',
      {
        'Metrics.csv': `\ufeffExport\r\n\r\n${METRICS.replace('time', 'Time')
          .replaceAll(',', ';')
          .replaceAll('\n', '\r\n;;\r\n')}`,
      },
    ],
    [
      'out of order, with NaN',
      { 'metrics.csv': 'time,web_cpu,api_latency-90\n20,2,7\n10,1.5,NaN' },
    ],
  ])(
    'reads metrics %s, and the topology beside the folder',
    async (_, files) => {
      const edges = [{ from: 'web', to: 'api' }];
      const { telemetry, injectedAt } = await read({
        ...files,
        'case.json': '{}',
        '../topology.json': JSON.stringify({ edges }),
      });
      expect(injectedAt).toBeUndefined();
      expect(telemetry).toMatchObject({
        edges,
        metrics: [
          { service: 'web', name: 'cpu', times: [10, 20], values: [1.5, 2] },
          { service: 'api', name: 'latency-90', times: [20], values: [7] },
        ],
      });
    },
  );

  it.each([
    '1700000000000',
    '1700000000000000000',
    '2023-11-14 22:13:20',
    '2023-11-14T23:13:20+01:00',
  ])('reads the time %s', async time => {
    const { telemetry, injectedAt } = await read({
      'metrics.csv': `Time,web_cpu\n${time},1\n`,
      'case.json': JSON.stringify({ injectTime: time }),
    });
    expect([telemetry.metrics[0].times, injectedAt]).toEqual([[1.7e9], 1.7e9]);
  });

  it('joins the spellings of a service across files', async () => {
    const { telemetry } = await read({
      'metrics.csv': METRICS,
      'logs.csv': 'timeMicros,service,message\n1,Web,slow\n',
      'topology.json': '{"edges": [{"from": "WEB", "to": "API"}]}',
    });
    expect(telemetry).toMatchObject({
      logs: [{ service: 'web' }],
      edges: [{ from: 'web', to: 'api' }],
    });
  });

  it('says which columns and rows it leaves out', async () => {
    const { warnings } = await read({
      'metrics.csv': 'time,web_cpu,total\n10,1,1\n10,2,2\n',
      'logs.csv': 'timeMicros,service,message\n1,,lost\n',
    });
    expect(warnings).toEqual(
      ['total', 'time of 1 row', 'a service or a time: 1 row'].map(words =>
        expect.stringContaining(words),
      ),
    );
  });

  it.each([
    [{}, 'holds no metrics.csv'],
    [{ 'metrics.csv': 'time,web_cpu\n' }, 'no data'],
    [{ 'metrics.csv': 'time;web_cpu\n10;1,5\n' }, 'Line 2: web_cpu is "1,5"'],
    [{ 'metrics.csv': `${METRICS}30,1` }, 'Line 4: it has 2 cells'],
    [{ 'metrics.csv': 'time,web_cpu\nnoon,1' }, 'Line 2: "noon" is not a time'],
    [{ 'metrics.csv.gz': gzipSync(METRICS).subarray(0, 30) }, 'cannot be read'],
    [{ 'traces.csv': METRICS }, 'no header row with the columns traceId'],
    [
      { 'logs.csv': 'timeMicros,service,message\n1,web,"cut' },
      'a quote is never closed',
    ],
    [
      { 'metrics.csv': METRICS, 'case.json': '{"injectTime":"noon"}' },
      'at injectTime',
    ],
  ])('refuses bad input %#', async (files, cause) => {
    await expect(read(files)).rejects.toThrow(cause);
  });
});
