import { serve } from '@faultline/test-support';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { runCommand } from '../__testUtils__/runCommand';

const root = mkdtempSync(join(tmpdir(), 'faultline-files-'));
afterAll(() => rmSync(root, { recursive: true }));

function write(name: string, text: string) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const entity = (name, spec = {}, metadata = {}, kind = 'Component') => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind,
  metadata: { name, ...metadata },
  spec: { type: 'service', ...spec },
});
const catalog = (...entities) => [
  '--catalog',
  write('catalog.yaml', JSON.stringify(entities)),
];
const runsAt = stated => ({
  annotations: Object.fromEntries(
    Object.entries(stated).map(([key, value]) => [
      `backstage.io/kubernetes-${key}`,
      value,
    ]),
  ),
});

async function rank(...args: string[]) {
  const { out, err } = await runCommand(['rank', ...args, '-o', 'json']);
  const places = JSON.parse(out).map(place => [place.service, place]);
  return { places: Object.fromEntries(places), err };
}

async function manifests(...args: string[]) {
  const { out, err } = await runCommand(['rank', ...args, '-o', 'chaos-mesh']);
  return { specs: parseAllDocuments(out).map(each => each.toJS().spec), err };
}

describe('what does not run', () => {
  it.each([
    'library',
    'documentation',
    'kubernetes-cluster',
    'EKS Cluster',
    'aws-account',
    'terraform-module',
  ])('gets no fault on or towards it: %s', async type => {
    const args = catalog(
      entity('gate', { dependsOn: ['it'] }),
      entity('it', { type, dependsOn: ['gate'] }),
    );
    expect((await rank(...args)).places).toMatchObject({
      gate: { suggested_fault: 'pod-kill' },
      it: { suggested_fault: null },
    });
    const { specs, err } = await manifests(...args);
    expect(specs).toMatchObject([
      { selector: { labelSelectors: { app: 'gate' } } },
    ]);
    expect(err).toContain('it has no manifest');
    expect(
      (await rank(...args, '--model', 'chaosrank')).places.it.suggested_fault,
    ).toBeNull();
  });

  it.each([
    ['s3-bucket', null],
    ['redis-cluster', 'pod-kill'],
    ['storage-account', null],
    ['servicebus-namespace', null],
    ['pubsub-subscription', null],
    ['dashboard', 'pod-kill'],
  ])('is not a %s, which can be cut off', async (type, own) => {
    const args = catalog(
      entity('gate', { dependsOn: ['resource:it'] }),
      entity('it', { type }, {}, 'Resource'),
    );
    expect((await rank(...args)).places).toMatchObject({
      gate: { suggested_dependency: 'it' },
      it: { suggested_fault: own },
    });
  });

  it('is not what names its workload', async () => {
    const args = catalog(entity('it', { type: 'docs' }, runsAt({ id: 'it' })));
    expect((await rank(...args)).places.it.suggested_fault).toBe('pod-kill');
  });
});

it.each(['mobile-app', 'external', 'lambda'])(
  'suggests no fault on the calls of what has no pods: %s',
  async type => {
    const args = catalog(
      entity('it', { type, dependsOn: ['gate'] }),
      entity('gate'),
    );
    expect((await rank(...args)).places.it.suggested_fault).toBeNull();
    expect((await manifests(...args)).specs).toMatchObject([
      { selector: { labelSelectors: { app: 'gate' } } },
    ]);
  },
);

describe('a manifest', () => {
  it('aims where the catalog says, unless a flag says otherwise', async () => {
    const args = catalog(
      entity(
        'gate',
        { dependsOn: ['seats'] },
        runsAt({
          namespace: 'front',
          'label-selector': 'app=turnstile, side in (north)',
        }),
      ),
      entity('seats', {}, runsAt({ namespace: 'back', id: 'rows' })),
    );
    expect((await manifests(...args)).specs).toMatchObject([
      {
        selector: {
          namespaces: ['front'],
          labelSelectors: { app: 'turnstile', side: 'north' },
        },
        externalTargets: ['rows.back.svc.cluster.local'],
      },
      {
        selector: {
          namespaces: ['back'],
          labelSelectors: { 'backstage.io/kubernetes-id': 'rows' },
        },
      },
    ]);
    const { specs } = await manifests(
      ...args,
      '--namespace',
      'lab',
      '--label',
      'name',
    );
    expect(specs[0].selector).toMatchObject({
      namespaces: ['lab'],
      labelSelectors: { name: 'gate' },
    });
  });

  it("is not written where it could hit another's pods", async () => {
    const { specs, err } = await manifests(
      ...catalog(
        ...['north', 'south'].map(namespace =>
          entity('gate', {}, { namespace }),
        ),
        entity(
          'gate',
          {},
          { namespace: 'west', ...runsAt({ namespace: 'west' }) },
        ),
        entity('bar', {}, runsAt({ 'label-selector': 'app=bar,tier!=db' })),
        entity('till', {}, runsAt({ namespace: 'prod' })),
      ),
    );
    expect(specs).toMatchObject([
      { selector: { namespaces: ['west'], labelSelectors: { app: 'gate' } } },
    ]);
    for (const cause of [
      'shares its name',
      'not a list of key=value',
      'looks like production',
    ])
      expect(err).toContain(cause);
  });
});

describe('incidents', () => {
  it('count once in two files, under any of their names, and each file is told of', async () => {
    const file = (name, service) => [
      '-i',
      write(name, `When,Who,Level\n2026-03-04,${service},Red\nsoon,gate,Red\n`),
    ];
    const { places, err } = await rank(
      ...catalog(entity('gate')),
      ...[
        ...file('a.csv', 'gate'),
        ...file('b.csv', 'Gate-v2'),
        '--now',
        '2026-03-05',
      ],
      ...[
        '--column',
        'timestamp=When,service=Who',
        '--column',
        'severity=Level',
        '--severity',
        'red=critical',
      ],
    );
    expect(places.gate.reasoning).toContain('1 incident');
    expect(err).toMatch(/Read 1 incident from \S+a\.csv, and skipped 1 row/);
    expect(err).toContain('repeat 1 incident');
  });

  it("go to an export's service tag before its entity", async () => {
    const { places } = await rank(
      ...catalog(entity('gate'), entity('bar')),
      ...['--now', '2026-03-05', '-i'],
      write(
        'tagged.csv',
        'CreatedAt,Priority,Entity,Tags\n2026-03-04,P1,host-7,service:gate\n2026-03-04,P1,bar,\n',
      ),
    );
    expect(places.gate.reasoning).toContain('1 incident');
    expect(places.bar.reasoning).toContain('1 incident');
  });

  it('keep their status and namespace through an export', async () => {
    const startsAt = new Date(Date.now() - 25 * 86_400_000).toISOString();
    const labels = {
      alertname: 'Down',
      team: 'gate',
      namespace: 'south',
      severity: 'critical',
    };
    const server = await serve(({ url }, response) =>
      response.end(
        JSON.stringify(url!.includes('alerts') ? [{ labels, startsAt }] : []),
      ),
    );
    const file = join(root, 'export.csv');
    await runCommand([
      'incidents',
      '--from',
      'alertmanager',
      '--url',
      server.url,
      '--service-label',
      'team',
      '-o',
      file,
    ]).finally(server.close);
    const args = [
      ...catalog(
        ...['north', 'south'].map(namespace =>
          entity('gate', {}, { namespace }),
        ),
      ),
      '-i',
      file,
    ];
    const south = async (...more) =>
      (await rank(...args, ...more)).places['component:south/gate'];
    expect((await south()).reasoning).toContain('1 incident');
    expect((await south('--now', '2199-01-01')).fragility).toBe(
      (await south()).fragility,
    );
  });
});

it("says which of a folder's files hold no traces, and reads the others", async () => {
  write(
    'traces/links.json',
    '[{"parent": "gate", "child": "seats", "callCount": 3}]',
  );
  write('traces/empty.json', '');
  write('traces/spans.log', '{}');
  const { out, err } = await runCommand([
    'graph',
    '-t',
    join(root, 'traces'),
    '-o',
    'csv',
  ]);
  expect(out).toContain('gate,seats,3');
  expect(err).toMatch(
    /empty\.json cannot be read: it is empty[^]*Not read.*spans\.log/,
  );
});

it.each(['table', 'csv', 'json', 'chaos-mesh'])(
  'prints no control character of a file as %s',
  async format => {
    const odd = '\x1b[2J\x9b\x07\u202e';
    const args = catalog(
      entity(`gate${odd}`, { owner: odd, [`dependOn\x07`]: [] }),
      entity('bar', { owner: odd }),
    );
    const { status, out, err } = await runCommand([
      'rank',
      ...args,
      '-o',
      format,
    ]);
    expect(status).toBe(0);
    expect(out + err).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  },
);

describe('a series that begins or ends at the failure', () => {
  /** Each column gives its cell before and after the failure. */
  async function diagnose(
    columns: Record<string, [number | '', number | '']>,
    edges = [],
    known = { injectTime: 1300 },
  ) {
    const rows = Array.from({ length: 80 }, (_, row) => [
      1000 + 5 * row,
      ...Object.values(columns).map(cells => {
        const cell = cells[Number(row >= 60)];
        return cell && cell * (1 + (row % 5) / 100);
      }),
    ]);
    write('case/case.json', JSON.stringify(known));
    write('case/topology.json', JSON.stringify({ edges }));
    const folder = dirname(
      write(
        'case/metrics.csv',
        [['time', ...Object.keys(columns)], ...rows].join('\n'),
      ),
    );
    return {
      ...JSON.parse((await runCommand(['diagnose', folder, '-o', 'json'])).out),
      text: (await runCommand(['diagnose', folder])).out,
    };
  }
  const calm = { bar_latency: [20, 20], gate_latency: [50, 50] };

  it('counts errors that begin as it counts errors that were 0', async () => {
    const [began, zero] = [
      await diagnose({ ...calm, gate_errors: ['', 0.5] }),
      await diagnose({ ...calm, gate_errors: [0, 0.5] }),
    ];
    expect(began).toEqual(zero);
    expect(began.ranking[0]).toMatchObject({ service: 'gate', score: 1 });
  });

  it('blames a service that falls silent, and not those that only it called', async () => {
    const { detectedAt, ranking } = await diagnose(
      { ...calm, seats_latency: [30, ''], store_latency: [5, ''] },
      [
        { from: 'gate', to: 'seats' },
        { from: 'seats', to: 'store' },
      ],
    );
    expect(detectedAt).toBeGreaterThanOrEqual(1300);
    expect(ranking[0]).toMatchObject({ service: 'seats', score: 1 });
  });

  it.each([[[0.9, '']], [['', 0.9]]])(
    'gives no all-clear without the time of the failure: %j',
    async cells => {
      const { warnings, text } = await diagnose(
        { ...calm, gate_cpu: cells },
        [],
        {},
      );
      expect(warnings).toEqual([expect.stringContaining('gate_cpu')]);
      expect(text).not.toContain('Nothing speaks against');
      expect((await diagnose(calm, [], {})).warnings).toEqual([]);
    },
  );

  it('gives no all-clear while any cannot be compared', async () => {
    const { warnings, text } = await diagnose({ ...calm, gate_cpu: ['', 0.9] });
    expect(warnings).toEqual([expect.stringContaining('gate_cpu')]);
    expect(text).not.toContain('Nothing speaks against');
  });
});
