import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { serve, SmallApp, waitFor } from '@faultline/test-support';
import { parse } from 'yaml';
import { runCommand } from '../__testUtils__/runCommand';

const BACKEND = 'packages/backend/src/index.ts';
let app: SmallApp;

beforeEach(() => (app = new SmallApp()));
afterEach(() => app.remove());

const init = (flags: string[], more = {}, env = {}) =>
  runCommand(
    ['init', app.root, '--packages', app.release, ...flags],
    { ...app.env, ...env },
    more,
  );
const replace = (path, from, to) =>
  app.write({ [path]: app.read(path).replace(from, to) });
const dependenciesOf = name =>
  JSON.parse(app.read(`packages/${name}/package.json`)).dependencies;

it('installs, changes nothing the second time, and upgrades', async () => {
  const { status, out } = await init(['--yes']);
  expect(status).toBe(0);
  expect(out).toContain('+COPY --chown=node:node vendor ./vendor');
  expect(app.read(BACKEND).match(/(?<=@faultline\/plugin-).*(?=')/g)).toEqual([
    'chaos-backend',
    'chaos-backend-module-hook',
    'chaos-backend-module-kubernetes',
    'search-backend-module-chaos',
  ]);
  expect(app.read(BACKEND)).toMatch(/chaos'\)\);\n\nbackend.start\(\);\n$/);
  expect(dependenciesOf('app')['@faultline/plugin-chaos']).toBe(
    'file:../../vendor/faultline/plugin-chaos.tgz',
  );
  expect(JSON.parse(app.read('package.json')).resolutions).toMatchObject({
    '@faultline/plugin-chaos-common':
      'file:./vendor/faultline/plugin-chaos-common.tgz',
  });
  expect(parse(app.read('app-config.local.yaml'))).toMatchObject({
    backend: {
      listen: { host: '127.0.0.1' },
      database: {
        plugin: { chaos: { connection: '../../.faultline/chaos.sqlite' } },
      },
    },
    chaos: { administrators: ['user:development/guest'] },
  });

  replace(BACKEND, /.*module-hook.*\n/, '');
  replace('packages/backend/package.json', /.*module-hook.*\n/, '');
  const installed = app.snapshot();
  expect((await init([])).out).toContain('up to date');
  expect(app.snapshot()).toEqual(installed);

  app.write({ '../release/plugin-chaos.tgz': 'second' });
  await init(['--yes']);
  expect(app.snapshot()).toEqual({
    ...installed,
    'vendor/faultline/plugin-chaos.tgz': 'second',
  });
  expect(app.read('../yarn.log').match(/^install/gm)).toHaveLength(2);
});

it.each([
  ['a dry run', ['--dry-run', '--yes'], {}, 0],
  ['no terminal', [], {}, 2],
  ['a no', [], { ask: async () => 'n' }, 1],
  ['an empty answer', [], { ask: async () => '' }, 1],
])(
  'shows the changes and makes none on %s',
  async (_, flags, more, expected) => {
    const before = app.snapshot();
    const { status, out } = await init(flags, more);
    expect(status).toBe(expected);
    expect(out).toContain(
      "+backend.add(import('@faultline/plugin-chaos-backend'));",
    );
    expect(app.snapshot()).toEqual(before);
    expect(existsSync(join(app.around, 'yarn.log'))).toBe(false);
  },
);

it('gives the facts a cadence only where there is Tech Insights', async () => {
  const cadence = () =>
    parse(app.read('app-config.yaml')).techInsights?.factRetrievers
      .chaosFactRetriever.cadence;
  await init(['--yes']);
  expect(cadence()).toBeUndefined();

  replace(
    BACKEND,
    'backend.start',
    "backend.add(import('@backstage-community/plugin-tech-insights-backend'));\nbackend.start",
  );
  await init(['--yes']);
  expect(cadence()).toBe('0 * * * *');
});

it('puts every file back when the install fails or is interrupted', async () => {
  const spoil =
    '#!/bin/sh\necho x >yarn.lock; echo {} >packages/app/package.json\n';
  const before = app.snapshot();
  app.write({ '../bin/yarn': `${spoil}exit 1` });
  expect(await init(['--yes'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('yarn install failed'),
  });
  expect(app.snapshot()).toEqual(before);

  app.write({ '../bin/yarn': `${spoil}exec sleep 100` });
  const onInterrupt = stop =>
    waitFor('Yarn', () => app.read('yarn.lock') === 'x\n').then(stop);
  expect((await init(['--yes'], { onInterrupt })).err).toContain('interrupted');
  expect(app.snapshot()).toEqual(before);
});

it('keeps an edit that was made while it asked', async () => {
  const ask = async () => {
    app.write({ [BACKEND]: 'mine' });
    return 'y';
  };
  expect((await init([], { ask })).err).toContain(`${BACKEND} was edited`);
  expect(app.read(BACKEND)).toBe('mine');
});

it('keeps Windows line ends and a byte order mark', async () => {
  const windows = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const paths = [
    BACKEND,
    'package.json',
    'packages/backend/Dockerfile',
    'app-config.yaml',
  ];
  const clean = app;
  await init(['--yes']);
  app = new SmallApp();
  for (const path of paths) app.write({ [path]: windows(app.read(path)) });
  await init(['--yes']);
  for (const path of paths)
    expect(app.read(path)).toBe(windows(clean.read(path)));
  clean.remove();
});

it('leaves each line its own end in a file that mixes them', async () => {
  const stray = '// Pasted from elsewhere.\r\n';
  app.write({ [BACKEND]: app.read(BACKEND) + stray });
  await init(['--yes']);
  expect(app.read(BACKEND)).toContain('@faultline/');
  expect(app.read(BACKEND).match(/.*\r\n/g)).toEqual([stray]);
});

it('offers to update an app that is too old', async () => {
  replace('packages/backend/package.json', '^0.19.0', '^0.9.1');
  expect((await init(['--yes'])).out).toContain('older than Backstage 1.57');
  expect(app.read('../yarn.log')).toBe('up @backstage/*\n');
});

it.each([
  ['package.json', 'packages/*', 'other/*', 'not the root of a Backstage app'],
  ['package.json', 'yarn@4', 'yarn@1', 'does not use Yarn 4'],
  ['package.json', '{', '', 'package.json is not JSON'],
  ['app-config.yaml', 'app:', 'app: [', 'app-config.yaml cannot be read'],
  ['packages/backend/package.json', '^0.19.0', 'backstage:^', 'versions:bump'],
])('refuses %s with %s as %s', async (path, from, to, cause) => {
  replace(path, from, to);
  const before = app.snapshot();
  expect(await init(['--yes'])).toMatchObject({
    status: 2,
    err: expect.stringContaining(cause),
  });
  expect(app.snapshot()).toEqual(before);
});

it('makes no guest an administrator of a backend that others can reach, and shows no secret', async () => {
  const local = 'backend:\n  listen: { host: 0.0.0.0 }\n  secret: marker\n';
  app.write({ 'app-config.local.yaml': local });
  expect((await init(['--yes'])).out).not.toContain('marker');
  expect(app.read('app-config.local.yaml').startsWith(local)).toBe(true);
  expect(parse(app.read('app-config.local.yaml')).chaos).toBeUndefined();
});

it.each([
  'token: marker',
  'backend: { secret: marker }\n',
  'backend: {}\nauth:\n    secret:   marker\n',
])('shows no secret of %j', async local => {
  app.write({ 'app-config.local.yaml': local });
  const { out } = await init(['--yes']);
  expect(out).toContain('chaos.sqlite');
  expect(out).not.toContain('marker');
  expect(app.read('app-config.local.yaml')).toContain('marker');
});

it('makes no guest an administrator where it cannot say who may connect', async () => {
  app.write({ 'app-config.local.yaml': 'backend:\n  $include: more.yaml\n' });
  await init(['--yes']);
  expect(parse(app.read('app-config.local.yaml')).chaos).toBeUndefined();
});

it('adds the feature where packages are not discovered', async () => {
  replace('app-config.yaml', '  packages: all\n', '');
  await init(['--yes']);
  expect(app.read('packages/app/src/App.tsx')).toMatch(
    /import chaosPlugin from '@faultline\/plugin-chaos';\n[^]*\[chaosPlugin, catalogPlugin\]/,
  );
});

it('edits a legacy app where it can, and lists the rest', async () => {
  const page = name =>
    `const ${name} = (\n  <EntityLayout>\n    {overview}\n  </EntityLayout>\n);\n`;
  const entityPage = 'packages/app/src/components/catalog/EntityPage.tsx';
  app.write({
    'packages/app/src/App.tsx':
      "import { createApp } from '@backstage/app-defaults';\n  <FlatRoutes>\n  </FlatRoutes>\n",
    [entityPage]: `import {\n  A,\n} from 'a';\n${page('groupPage')}${page(
      'userPage',
    )}`,
  });
  const { out } = await init(['--yes']);
  expect(app.read('packages/app/src/App.tsx')).toContain(
    '    <Route path="/chaos" element={<ChaosPage />} />\n  </FlatRoutes>',
  );
  expect(app.read(entityPage)).toMatch(
    /'a';\nimport { EntityChaosContent[^]*<EntityChaosContent \/>/,
  );
  expect(app.read(entityPage).endsWith(page('userPage'))).toBe(true);
  expect(out).toContain('- In packages/app, add a sidebar item');
});

describe('with a kubeconfig', () => {
  let cluster;
  let calls: string[];
  let objectAt: (path: string) => object | undefined;

  beforeEach(async () => {
    calls = [];
    objectAt = () => undefined;
    cluster = await serve((request, response) => {
      calls.push(request.url!);
      const object = objectAt(request.url!.split('?')[0]);
      response.writeHead(object ? 200 : 404).end(JSON.stringify(object ?? {}));
    });
  });
  afterEach(() => cluster.close());

  function kubeconfig(context: string, name = 'one'): string {
    app.write({
      '../kubeconfig': JSON.stringify({
        'current-context': context,
        clusters: [
          {
            name,
            cluster: { server: cluster.url, 'insecure-skip-tls-verify': true },
          },
        ],
        users: [{ name: 'me', user: { token: 'marker' } }],
        contexts: [{ name: context, context: { cluster: name, user: 'me' } }],
      }),
    });
    return join(app.around, 'kubeconfig');
  }

  it('leaves the current context alone unless a person confirms it', async () => {
    const env = { KUBECONFIG: kubeconfig('staging') };
    const questions: string[] = [];
    const ask = async question => String(questions.push(question));
    await init(['--dry-run'], { ask }, env);
    expect(questions).toEqual([expect.stringContaining('"staging"')]);
    expect((await init(['--yes'], { ask }, env)).status).toBe(0);
    expect((await init(['--yes', '--namespace=a'], {}, env)).err).toContain(
      'Name the cluster',
    );
    expect(calls).toEqual([]);
  });

  it.each([
    ['eu-prod', 'one', 'rides', 'context "eu-prod" looks like production'],
    ['admin', 'PROD-1', 'rides', 'cluster "PROD-1" looks like production'],
    ['test', 'one', 'rides,Production', 'namespace production looks like'],
    ['test', 'one', 'kube-system', "the cluster's own"],
  ])(
    'refuses %s, %s and %s unseen',
    async (context, name, namespace, cause) => {
      const before = app.snapshot();
      const flags = [
        '--kubeconfig',
        kubeconfig(context, name),
        '--namespace',
        namespace,
      ];
      expect((await init(['--yes', ...flags])).err).toContain(cause);
      expect([calls, app.snapshot()]).toEqual([[], before]);
    },
  );

  it('names a namespace that is not there', async () => {
    const flags = ['--kubeconfig', kubeconfig('test'), '--namespace=rides'];
    expect((await init(flags)).err).toContain('test has no namespace rides');
  });

  describe('and Helm', () => {
    // Keeps each release's values in a file, which stands for its manifest too.
    const HELM = `#!/bin/sh
echo "$HELM_KUBEAPISERVER" >>../helm.log
case $1 in
  get) cat "$3.values" 2>/dev/null || { echo 'release: not found' >&2; exit 1; } ;;
  template) cat ;;
  upgrade) cat >"$2.values" ;;
esac`;
    const releaseOf = namespace =>
      readdirSync(app.release)
        .filter(file => file.endsWith('.values'))
        .find(
          file =>
            JSON.parse(app.read(`../release/${file}`)).namespaces[namespace],
        )
        ?.replace('.values', '');
    const setUp = (namespace, { context = 'test', env = {} } = {}) =>
      init(
        [
          '--yes',
          `--kubeconfig=${kubeconfig(context)}`,
          `--namespace=${namespace}`,
          '--environment=test',
        ],
        {},
        env,
      );

    beforeEach(() => {
      app.write({ '../bin/helm': HELM });
      objectAt = path => {
        const [name, kind, item] =
          path.split('/namespaces/')[1]?.split('/') ?? [];
        if (name && !kind) return { metadata: { name } };
        if (kind === 'secrets') return { data: { token: btoa(item) } };
        if (kind !== 'rolebindings') return { items: [] };
        const annotations = {
          'meta.helm.sh/release-name': releaseOf(name),
          'meta.helm.sh/release-namespace': 'faultline',
        };
        return releaseOf(name) ? { metadata: { annotations } } : undefined;
      };
    });

    it('adds a namespace to the release whose token the environment has', async () => {
      expect((await setUp('rides')).out).toContain(
        'creates the namespace faultline',
      );
      expect((await setUp('maps')).status).toBe(0);
      expect(['rides', 'maps'].map(releaseOf)).toEqual([
        'faultline-rides',
        'faultline-rides',
      ]);
      expect(app.read('.faultline/test.token')).toBe('faultline-rides-token');
      expect((await setUp('maps')).out).toContain('up to date');
    });

    it('keeps an environment to its context', async () => {
      await setUp('rides');
      const before = app.snapshot();
      expect((await setUp('rides', { context: 'other' })).err).toContain(
        '--environment',
      );
      expect(app.snapshot()).toEqual(before);
    });

    it('lets no variable send Helm to another server than the one that was named', async () => {
      await setUp('rides', { env: { HELM_KUBEAPISERVER: cluster.url } });
      expect(app.read('../helm.log')).toMatch(/^\n+$/);
    });

    it('forbids no environment that was there before', async () => {
      app.write({
        'app-config.local.yaml':
          'chaos:\n  environments:\n    old: { type: hosts }\n',
      });
      await setUp('rides');
      expect(
        Object.keys(parse(app.read('faultline/constraints.yaml'))),
      ).toEqual(['blastRadius', 'workloads']);
    });
  });
});
