import { LocalServer, repoPath, serve, waitFor } from '@faultline/test-support';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { runCommand } from '../__testUtils__/runCommand';

const RUNNING = {
  id: 'd1',
  title: 'Kill cart',
  stage: 'inject',
  verdict: null,
  cleanup: 'unconfirmed',
  summary: 'It runs.',
  preflight: [],
  recommendations: [],
};
const ended = (verdict: string) => ({
  ...RUNNING,
  stage: 'done',
  verdict,
  cleanup: 'confirmed',
  summary: 'It ended.',
});

let server: LocalServer;
let calls: { route: string; key?: string; body: string }[];
afterEach(() => server.close());

/** A reply of `undefined` is lost on its way. */
async function portal(
  reply: (route: string) => object | undefined,
  offersGuest = true,
) {
  calls = [];
  server = await serve(async (request, response) => {
    const answer = (status: number, body: object) =>
      response.writeHead(status).end(JSON.stringify(body));
    if (request.url === '/api/auth/guest/refresh')
      return answer(
        offersGuest ? 200 : 404,
        offersGuest ? { backstageIdentity: { token: 'guest' } } : {},
      );
    if (
      request.headers.authorization !==
      `Bearer ${offersGuest ? 'guest' : 's3cret'}`
    )
      return answer(401, {});
    const route = `${request.method} ${request.url!.replace('/api/chaos', '')}`;
    calls.push({
      route,
      key: request.headers['idempotency-key'] as string,
      body: await text(request),
    });
    const body = reply(route);
    return body
      ? answer('error' in body ? 404 : 200, body)
      : response.destroy();
  });
  return ['--portal', server.url, '--output', 'json'];
}

describe('faultline drill', () => {
  it('exits with 1 for a pass in which a caller failed with its dependency', async () => {
    const edges = [{ held: false, message: 'web failed with cart.' }];
    const flags = await portal(() => ({ ...ended('passed'), edges }));
    expect(
      await runCommand(['drill', 'run', 'cart', '--wait', ...flags]),
    ).toMatchObject({ status: 1 });
  });

  it.each([
    ['passed', 0],
    ['failed', 1],
    ['inconclusive', 1],
  ])(
    'waits for a drill that ends %s, and exits with %d',
    async (verdict, status) => {
      const flags = await portal(route =>
        route === 'POST /drills' ? RUNNING : ended(verdict),
      );
      const outcome = await runCommand([
        'drill',
        'run',
        'cart',
        '--fault',
        'latency',
        '--wait',
        ...flags,
      ]);
      expect(JSON.parse(outcome.out)).toEqual(ended(verdict));
      expect(outcome).toMatchObject({
        status,
        err: expect.stringContaining('[inject]'),
      });
      expect(JSON.parse(calls[0].body)).toEqual({
        entityRef: 'cart',
        faultType: 'latency',
      });
    },
  );

  it('exports a folder that diagnose reads, and never writes over one', async () => {
    const rows = Array.from(
      { length: 20 },
      (_, row) => `${60 * row},5,${row < 15 ? 5 : 95}`,
    );
    const files = {
      'metrics.csv': ['time,web_cpu,cart_cpu', ...rows].join('\n'),
      'case.json': '{"injectTime": 890}',
    };
    const flags = await portal(route =>
      route.endsWith('/export') ? { files, withheldLogs: ['web'] } : RUNNING,
    );
    const folder = await mkdtemp(join(tmpdir(), 'faultline-export-'));
    const exportIt = () =>
      runCommand(['drill', 'export', 'd1', '--dir', folder, ...flags]);
    const first = await exportIt();
    expect(JSON.parse(first.out)).toEqual({ ...RUNNING, folder });
    expect(first.err).toContain('The logs of web are left out.');
    expect(await exportIt()).toMatchObject({
      status: 2,
      err: expect.stringContaining('is not empty'),
    });

    const { status, out, err } = await runCommand([
      'diagnose',
      folder,
      join(folder, 'none'),
      folder,
      '--output',
      'json',
    ]);
    await rm(folder, { recursive: true });
    const line = {
      case: basename(folder),
      detectedAt: expect.any(Number),
      ranking: [
        { service: 'cart', score: 1 },
        { service: 'web', score: 0 },
      ],
    };
    expect(
      out
        .trim()
        .split('\n')
        .map(each => JSON.parse(each)),
    ).toMatchObject([line, line]);
    expect([status, err]).toEqual([2, expect.stringContaining('no such file')]);
  });

  it('repeats a start whose reply was lost under the same key', async () => {
    const flags = await portal(() => (calls.length > 1 ? RUNNING : undefined));
    expect((await runCommand(['drill', 'run', 'cart', ...flags])).status).toBe(
      0,
    );
    expect(calls.map(call => call.key)).toEqual([
      expect.any(String),
      calls[0].key,
    ]);
  });

  it('stops the drill on Ctrl-C, and stays for its cleanup', async () => {
    const flags = await portal(() =>
      calls.at(-2)?.route.endsWith('/stop') ? ended('aborted') : RUNNING,
    );
    const child = spawn(
      process.execPath,
      [
        repoPath('packages/cli/bin/faultline'),
        'drill',
        'run',
        'cart',
        '--wait',
        ...flags,
      ],
      { env: {} },
    );
    try {
      const result = Promise.all([text(child.stdout), once(child, 'exit')]);
      await waitFor('the start', () => calls.length > 0);
      child.kill('SIGINT');
      const [out, [status]] = await result;
      expect([JSON.parse(out).verdict, status]).toEqual(['aborted', 1]);
    } finally {
      child.kill('SIGKILL');
    }
  });

  it("passes on the portal's refusal", async () => {
    const flags = await portal(() => ({
      error: { message: 'No such entity.' },
    }));
    expect(await runCommand(['drill', 'run', 'nope', ...flags])).toEqual({
      status: 2,
      out: '',
      err: 'error: No such entity.\n',
    });
  });

  it('uses FAULTLINE_TOKEN, and asks for it where there is no guest', async () => {
    const args = [
      'drill',
      'report',
      'd1',
      ...(await portal(() => ended('failed'), false)),
    ];
    expect((await runCommand(args, { FAULTLINE_TOKEN: 's3cret' })).status).toBe(
      0,
    );
    expect(await runCommand(args)).toMatchObject({
      status: 2,
      err: expect.stringContaining('Set FAULTLINE_TOKEN'),
    });
  });
});

describe('faultline rank --portal', () => {
  it('reads every page', async () => {
    const flags = await portal(route => {
      const offset = Number(/offset=(\d+)/.exec(route)![1]);
      const items = Array.from(
        { length: Math.min(1000, 1500 - offset) },
        (_, at) => ({ rank: offset + at + 1 }),
      );
      return {
        model: 'faultline',
        items,
        total: 1500,
        warnings: [],
        rankedAt: 'now',
      };
    });
    const places = JSON.parse((await runCommand(['rank', ...flags])).out);
    expect([places.length, places.at(-1).rank]).toEqual([1500, 1500]);
  });
});

describe('faultline drill run, with a file or settings', () => {
  const file = repoPath('examples/catalog/chaos/checkout/slow-payment.yaml');

  it('sends both, with times as they are typed', async () => {
    const flags = await portal(() => RUNNING);
    const settings = '--delay 1.5s --duration 2m --rate 20/s --route /a';
    await runCommand([
      'drill',
      'run',
      '--file',
      file,
      ...settings.split(' '),
      ...flags,
    ]);
    expect(JSON.parse(calls[0].body)).toMatchObject({
      file: { fault: { type: 'latency', latencyMs: 200 } },
      overrides: {
        delayMs: 1500,
        durationSeconds: 120,
        rps: 20,
        routes: ['/a'],
      },
    });
  });

  it.each([
    [[], 'Name a service'],
    [['cart', '--delay', '500'], 'with the unit, such as 500ms'],
    [['cart', '--duration', '1500ms'], 'whole seconds'],
    [['cart', '--rate', '30%'], 'requests a second'],
    [['--file', file, '--fault', 'pod-kill'], 'cannot be used with'],
    [['--file', file], 'slow-payment.yaml:5: fault.latencyMs: no.'],
    [['--file', file, '--delay', '9s'], '--delay: fault.latencyMs: no.'],
  ])('refuses %j', async (args, words) => {
    const flags = await portal(() => ({
      error: { message: 'fault.latencyMs: no.' },
    }));
    expect(await runCommand(['drill', 'run', ...args, ...flags])).toMatchObject(
      {
        status: 2,
        err: expect.stringContaining(words),
      },
    );
  });
});

describe('faultline gate', () => {
  const NO_POLICY = { basis: 'No policy.', policies: [], requirements: [] };

  it('runs what is missing for its revision, and judges again', async () => {
    const step = { title: 'Kill cart', verdict: 'passed', summary: 'Passed.' };
    const flags = await portal(route => {
      const passed = calls.length > 1;
      const status = passed ? 'met' : 'missing';
      return route === 'POST /series'
        ? {
            state: 'finished',
            title: 'Run',
            summary: 'Done.',
            plan: { kind: 'gate', experiments: [{}], skipped: [] },
            steps: [step],
          }
        : {
            ...NO_POLICY,
            passed,
            pass: {},
            policies: [{}],
            requirements: [{ title: 'Survives', status, canRun: !passed }],
          };
    });
    const args = ['gate', 'cart', '--run', '--revision', 'abc'];
    expect(await runCommand([...args, ...flags.slice(0, -2)])).toMatchObject({
      status: 0,
      out: expect.stringContaining('- [met] Survives'),
      err: expect.stringContaining('[1/1] Kill cart\n[1/1] Passed.'),
    });
    expect(JSON.parse(calls[1].body).revision).toBe('abc');
  });

  it.each([
    [true, 0],
    [false, 2],
  ])(
    'takes a refusal to run for an error unless the gate has opened (%s)',
    async (opens, status) => {
      const flags = await portal(route =>
        route === 'POST /series'
          ? { error: { message: 'There is nothing to run.' } }
          : {
              ...NO_POLICY,
              passed: opens && calls.length > 1,
              requirements: [{ canRun: true }],
            },
      );
      expect(
        await runCommand(['gate', 'cart', '--run', ...flags]),
      ).toMatchObject({ status });
    },
  );

  it.each([
    [
      { ...NO_POLICY, passed: true, pass: { drillId: 'd1' }, reasons: [] },
      0,
      'drill d1 passed',
    ],
    [
      {
        ...NO_POLICY,
        passed: false,
        pass: null,
        reasons: ['No drill has passed.'],
      },
      1,
      '- No drill has passed.',
    ],
  ])('exits by the gate, and says why: %j', async (gate, status, words) => {
    const flags = await portal(route =>
      route === 'GET /gate?entityRef=cart&environment=lab'
        ? gate
        : { error: { message: route } },
    );
    const args = ['gate', 'cart', '--environment', 'lab', ...flags];
    const json = await runCommand(args);
    expect([json.status, JSON.parse(json.out)]).toEqual([status, gate]);
    expect((await runCommand(args.slice(0, -2))).out).toContain(words);
  });

  it('names the revision that the drill was given', async () => {
    const flags = [...(await portal(() => RUNNING)), '--revision', 'a&b'];
    await runCommand(['drill', 'run', 'cart', ...flags]);
    await runCommand(['gate', 'cart', ...flags]);
    expect([JSON.parse(calls[0].body).revision, calls[1].route]).toEqual([
      'a&b',
      'GET /gate?entityRef=cart&revision=a%26b',
    ]);
  });
});
