import {
  describeWith,
  repoPath,
  serve,
  sharedPath,
} from '@faultline/test-support';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { runCommand } from '../__testUtils__/runCommand';

const folder = mkdtempSync(join(tmpdir(), 'faultline-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function json(...args: string[]) {
  const { status, out, err } = await runCommand([...args, '--output', 'json']);
  if (status !== 0) throw new Error(err);
  return JSON.parse(out);
}

const TRACES = ['--traces', repoPath('examples/traces')];
const SHOP = [...TRACES, '--catalog', repoPath('examples/catalog')];

describe('faultline rank', () => {
  it('prints every place as JSON, whatever --top-n says', async () => {
    const places = await json(
      'rank',
      ...SHOP,
      '--incidents',
      repoPath('examples/incidents.csv'),
      '--top-n',
      '2',
    );
    expect(places.length).toBeGreaterThan(10);
    expect(places.map((place: any) => place.rank)).toEqual(
      places.map((_: any, at: number) => at + 1),
    );
    expect(places.find((place: any) => place.service === 'cart')).toMatchObject(
      {
        entityRef: 'component:default/cart',
        risk: expect.any(Number),
        blast_radius: expect.any(Number),
        fragility: expect.any(Number),
        suggested_fault: expect.any(String),
        confidence: expect.any(String),
        reasoning: expect.any(String),
      },
    );
  });

  it('lets flags win over the configuration, and takes a weight of 0', async () => {
    const config = write(
      'settings.yaml',
      'weights: {blast_radius: 0.2, fragility: 0.8}\noutput: {top_n: 2}\naliases: {ads: adverts}\ncolour: red',
    );
    const args = ['rank', ...TRACES, '--config', config];
    const places = await json(...args, '--alpha', '1', '--beta', '0');
    expect(places.map((place: any) => place.risk)).toEqual(
      places.map((place: any) => place.blast_radius),
    );
    expect(places.map((place: any) => place.service)).toContain('adverts');
    const { out, err } = await runCommand(args);
    expect(out.trim().split('\n')).toHaveLength(3);
    expect(err).toContain('no effect: colour');
  });

  it.each(['litmus', 'chaos-mesh'])(
    'writes a %s manifest for each service',
    async engine => {
      const { out } = await runCommand([
        'rank',
        ...TRACES,
        '--model',
        'chaosrank',
        '-o',
        engine,
        '--namespace',
        'shop',
        '-n',
        '3',
      ]);
      const manifests = parseAllDocuments(out).map(document => document.toJS());
      expect(manifests.map(({ metadata }) => metadata.namespace)).toEqual([
        'shop',
        'shop',
        'shop',
      ]);
      expect(manifests[0].apiVersion).toContain(engine);
    },
  );

  it.each([
    [[], 'No source of topology'],
    [['--traces', 'missing.json'], 'missing.json cannot be read'],
    [['--traces', repoPath('examples/incidents.csv')], 'neither JSON nor OTLP'],
    [[...TRACES, '--incidents', repoPath('package.json')], 'package.json: '],
    [[...TRACES, '--alpha', '0.9', '--beta', '0.9'], 'alpha'],
    [[...TRACES, '--now', 'yesterday'], '--now'],
    [[...TRACES, '--output', 'pdf'], '--output'],
    [
      [...TRACES, '--model', 'chaosrank', '--min-call-frequency', '99999'],
      'Lower --min-call-frequency',
    ],
    [
      [...TRACES, '-o', 'litmus', '--namespace', 'prod'],
      'looks like production',
    ],
    [[...TRACES, '--portal', 'http://127.0.0.1:1'], 'cannot be used with'],
  ])('exits with 2 and prints no result for %j', async (args, cause) => {
    expect(await runCommand(['rank', ...args])).toEqual({
      status: 2,
      out: '',
      err: expect.stringContaining(cause),
    });
  });
});

describe('faultline graph', () => {
  it('dashes async edges in DOT', async () => {
    const { out } = await runCommand(['graph', ...TRACES]);
    expect(out).toMatch(/"email" -> "checkout" \[label=\d+, style=dashed\];/);
    expect(out).toMatch(/"checkout" -> "payment" \[label=\d+\];/);
  });

  it('keeps a name from becoming a formula or DOT syntax', async () => {
    const deps = write(
      'odd.yaml',
      `dependencies: [{producer: '=sum(a1)', consumer: 'a"];b'}]`,
    );
    expect(
      (await runCommand(['graph', '-a', deps, '-o', 'csv'])).out,
    ).not.toMatch(/(^|,)"?=/m);
    expect((await runCommand(['graph', '-a', deps])).out).not.toContain('a"];');
  });

  it('reads paths from where the command was typed', () => {
    const out = execFileSync(
      process.execPath,
      [repoPath('packages/cli/bin/faultline'), 'graph', '--traces', 'traces'],
      {
        cwd: repoPath(),
        env: {
          npm_lifecycle_event: 'faultline',
          INIT_CWD: repoPath('examples'),
        },
      },
    );
    expect(String(out)).toContain('"checkout" -> "payment"');
  });
});

describe('faultline convert', () => {
  it('writes a file that gives the same graph, except in a dry run', async () => {
    const topics = write(
      'topics.json',
      '{"topics": [{"name": "t", "producer": "a", "consumers": ["b"]}]}',
    );
    const deps = join(folder, 'async-deps.yaml');
    const args = [
      'convert',
      '--from',
      'kafka',
      '--input',
      topics,
      '--output',
      deps,
    ];
    expect((await runCommand([...args, '--dry-run'])).out).toContain(
      'producer: a',
    );
    expect(existsSync(deps)).toBe(false);
    await runCommand(args);
    expect((await json('graph', '--async-deps', deps)).edges).toMatchObject([
      { from: 'b', to: 'a', async: true },
    ]);
  });
});

describeWith({ shared: true }, "ChaosRank's own data", () => {
  const data = (path: string) => sharedPath('data', path);
  const reference = (path: string) =>
    JSON.parse(readFileSync(data(path), 'utf8'));

  it('gives its benchmark ranking to three decimals', async () => {
    const { now, minCallFrequency, ranking } = reference(
      'ranking/social-network/reference-ranking.json',
    );
    const places = await json(
      ...[
        'rank',
        '--model',
        'chaosrank',
        '--now',
        now,
        '--min-call-frequency',
        String(minCallFrequency),
      ],
      ...['--traces', data('ranking/social-network/social_network.json')],
      ...[
        '--incidents',
        data('ranking/social-network/social_network_incidents.csv'),
      ],
    );
    expect(places).toMatchObject(
      ranking.map((place: any) => ({
        ...place,
        risk: expect.closeTo(place.risk, 3),
        blast_radius: expect.closeTo(place.blast_radius, 3),
        fragility: expect.closeTo(place.fragility, 3),
      })),
    );
  });

  it.each(['deathstar-hotel', 'nodejs-services'])(
    'gives its edges and blast radii for %s',
    async name => {
      const { edges, blastRadius } = reference(
        `traces/jaeger/${name}.reference.json`,
      );
      const traces = ['--traces', data(`traces/jaeger/${name}.json.gz`)];
      const graph = await json(
        'graph',
        ...traces,
        '--min-call-frequency',
        '10',
      );
      expect(
        graph.edges.sort((a: any, b: any) =>
          `${a.from} ${a.to}`.localeCompare(`${b.from} ${b.to}`),
        ),
      ).toMatchObject(edges);
      const places = await json('rank', ...traces, '--model', 'chaosrank');
      expect(places).toHaveLength(Object.keys(blastRadius).length);
      for (const place of places)
        expect(place.blast_radius).toBeCloseTo(blastRadius[place.service], 3);
    },
  );

  it('ranks its examples with its flags', async () => {
    const example = (name: string) => data(`ranking/examples/${name}`);
    const places = await json(
      ...[
        'rank',
        '--traces',
        example('online_boutique_topology.json'),
        '--format',
        'jaeger',
        '--incidents',
        example('seed_incidents.csv'),
      ],
      ...[
        '--kafka',
        example('kafka-topics.json'),
        '--config',
        example('chaosrank.yaml'),
        '--window',
        '7d',
        '--verbose',
      ],
      ...[
        '--model',
        'chaosrank',
        '--min-call-frequency',
        '1',
        '--now',
        '2026-03-01',
      ],
    );
    expect(places).toHaveLength(17);
    expect(
      places.find((place: any) => place.service === 'paymentservice'),
    ).toMatchObject({
      suggested_fault: 'partial-response',
      confidence: 'high',
      blast_radius_notes: expect.stringContaining('0.5'),
    });
  });

  it.each([
    ['pagerduty', 'pagerduty_incidents'],
    ['opsgenie', 'opsgenie_alerts'],
    ['grafana-oncall', 'grafana_oncall_alerts'],
    ['alertmanager', 'alertmanager_alerts'],
  ])('exports incidents from %s', async (system, file) => {
    const server = await serve((_, response) =>
      response.end(readFileSync(data(`ranking/alerting/${file}.json`))),
    );
    const outcome = await runCommand([
      'incidents',
      '--from',
      system,
      '--url',
      server.url,
      '--token',
      't0ken',
      '--window',
      '9000d',
    ]).finally(server.close);
    expect(outcome).toMatchObject({
      status: 0,
      out: expect.stringMatching(
        /^timestamp,service,type,severity,request_volume,status(,namespace)?\n2026-\S+Z,[\w-]+,/,
      ),
    });
  });
});
