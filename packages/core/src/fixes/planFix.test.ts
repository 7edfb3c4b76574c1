import fc from 'fast-check';
import lodash from 'lodash';
import { parse, parseAllDocuments, stringify } from 'yaml';
import {
  DEPLOYMENT,
  fixesFor,
  pathsIn,
  planIn,
} from '../__testUtils__/manifests';
import { describeFix } from './describeFix';
import { patchByHand } from './patchByHand';

const FIXES = fixesFor();
const TWO = DEPLOYMENT.replace('replicas: 1', 'replicas: 2');
const HPA =
  'kind: HorizontalPodAutoscaler\nmetadata:\n  name: cart\nspec:\n  maxReplicas: 4\n';
const CHART = {
  'chart/Chart.yaml': 'name: cart',
  'chart/values.yaml': 'count: 1\n',
  'chart/templates/deployment.yaml':
    'kind: Deployment\nspec:\n  replicas: {{ .Values.count }}\n',
};
const inNamespace = name =>
  DEPLOYMENT.replace('metadata:\n', `metadata:\n  namespace: ${name}\n`);
const overlay = (more = '') => `resources:\n- ../../base\n${more}`;
const BASE = {
  'base/kustomization.yaml': 'resources: [cart.yaml]',
  'base/cart.yaml': DEPLOYMENT,
};

describe('a plain manifest', () => {
  it.each(Object.keys(FIXES))(
    'takes the fix %s once, however it was saved',
    async name => {
      const clean = `# Shop\n${HPA}---\n${DEPLOYMENT}`;
      const saved = text => `\ufeff${text.replaceAll('\n', '\r\n')}`;
      const { after } = await planIn({ 'k8s/all.yml': clean }, FIXES[name]);
      expect(after['k8s/all.yml']).not.toBe(clean);
      expect(
        (await planIn({ 'k8s/all.yml': saved(clean) }, FIXES[name])).after,
      ).toEqual({ 'k8s/all.yml': saved(after['k8s/all.yml']) });
      expect(await planIn(after, FIXES[name])).toMatchObject({
        reason: expect.stringContaining('k8s/all.yml already has this fix'),
        patch: patchByHand(FIXES[name]),
      });
      expect(parse(patchByHand(FIXES[name])).metadata.namespace).toBe('shop');
      expect(describeFix(FIXES[name])).toMatch(/(cart|stock).* in staging$/);
    },
  );

  it('gives only its caller a timeout on an existing route', async () => {
    const service = http =>
      `${DEPLOYMENT}---\nkind: VirtualService\nmetadata: {name: stock}\nspec:\n  hosts: [stock]\n  http:\n${http}`;
    const route = '  - route: [{destination: {host: stock, subset: v2}}]\n';
    const timed = await planIn({ 'all.yaml': service(route) }, FIXES.timeout);
    const { after } = await planIn(timed.after, FIXES.retries);
    const usual = parse(route)[0];
    expect(parseAllDocuments(after['all.yaml'])[1].toJS().spec.http).toEqual([
      {
        ...usual,
        match: [{ sourceLabels: { app: 'cart' } }],
        timeout: '0.4s',
        retries: { attempts: 0 },
      },
      usual,
    ]);
    const byPath = service(
      `${route}    match: [{uri: {prefix: /v2}}]\n${route}`,
    );
    expect(
      (await planIn({ 'all.yaml': byPath }, FIXES.timeout)).reason,
    ).toContain('routes by more than the caller');
  });
});

it.each([
  [
    'its environment',
    {
      'k8s/prod/a.yaml': DEPLOYMENT,
      'k8s/stg/a.yaml': DEPLOYMENT,
      'k8s/a.yaml': DEPLOYMENT,
    },
    'k8s/stg/a.yaml',
  ],
  [
    'its namespace',
    { 'a.yaml': inNamespace('other'), 'b.yaml': inNamespace('shop') },
    'b.yaml',
  ],
  [
    'its folder',
    { 'old/a.yaml': DEPLOYMENT, 'services/cart/a.yaml': DEPLOYMENT },
    'services/cart/a.yaml',
  ],
  [
    'a list',
    {
      'a.yaml': `kind: List\nitems:\n- ${DEPLOYMENT.replaceAll('\n', '\n  ')}`,
    },
    'a.yaml',
  ],
  [
    'a lone kustomization',
    {
      'k8s/kustomization.yaml': 'resources: [a.yaml]',
      'k8s/a.yaml': DEPLOYMENT,
    },
    'k8s/a.yaml',
  ],
  [
    'a lone overlay, and not its base',
    { ...BASE, 'o/a/kustomization.yaml': overlay() },
    'o/a/kustomization.yaml',
  ],
  [
    "its folder's name, in its environment",
    { 'services/cart/a.yaml': DEPLOYMENT, 'staging/cart.yaml': DEPLOYMENT },
    'staging/cart.yaml',
  ],
  [
    'an overlay, and not its base',
    { ...BASE, 'overlays/staging/kustomization.yaml': overlay() },
    'overlays/staging/kustomization.yaml',
  ],
  [
    'an overlay, by its namespace',
    {
      ...BASE,
      'o/a/kustomization.yaml': overlay(),
      'o/b/kustomization.yaml': overlay('namespace: shop'),
    },
    'o/b/kustomization.yaml',
  ],
  [
    "an environment's values",
    { ...CHART, 'chart/values-prod.yaml': '', 'chart/values-staging.yaml': '' },
    'chart/values-staging.yaml',
  ],
  [
    'values beside the chart',
    {
      ...CHART,
      'envs/staging/cart/values.yaml': '',
      'envs/staging/stock/values.yaml': '',
    },
    'envs/staging/cart/values.yaml',
  ],
  [
    'defaults that production overrides',
    { ...CHART, 'chart/values-prod.yaml': 'count: 6' },
    'chart/values.yaml',
  ],
])('finds the file by %s', async (_, files, path) => {
  const { changed, reason } = await planIn(
    files,
    FIXES.replicas,
    'services/cart',
  );
  expect([reason, Object.keys(changed)]).toEqual([undefined, [path]]);
});

it.each([
  [
    'No file of the repository defines',
    { 'a.yaml': inNamespace('other'), 'docs/a.yaml': DEPLOYMENT },
  ],
  ['may be in a.yaml', { 'a.yaml': `{{ if x }}\n${DEPLOYMENT}` }],
  [
    'a.yaml and b.yaml each make',
    { 'a.yaml': DEPLOYMENT, 'b.yaml': DEPLOYMENT },
  ],
  ['for another environment', { 'production/a.yaml': inNamespace('shop') }],
  [
    'for another environment',
    { ...BASE, 'overlays/prod/kustomization.yaml': overlay() },
  ],
  [
    'each make',
    {
      ...BASE,
      'staging/eu/kustomization.yaml': overlay(),
      'staging/us/kustomization.yaml': overlay(),
    },
  ],
  [
    'by a replacement',
    {
      ...BASE,
      'o/staging/kustomization.yaml': overlay(
        'replacements: [{targets: [{fieldPaths: [spec.replicas]}]}]',
      ),
    },
  ],
  [
    'include each other',
    {
      ...BASE,
      'base/kustomization.yaml': 'resources: [cart.yaml, .]',
      'o/a/kustomization.yaml': overlay(),
    },
  ],
  [
    'is generated',
    { 'a.yaml': `# Code generated by jsonnet. DO NOT EDIT.\n${DEPLOYMENT}` },
  ],
  [
    'not a number',
    { 'a.yaml': DEPLOYMENT.replace('replicas: 1', 'replicas: $COUNT') },
  ],
  [
    'anchor',
    {
      'a.yaml': `${DEPLOYMENT.replace(
        'replicas: 1',
        'replicas: &n 1',
      )}  minReadySeconds: *n\n`,
    },
  ],
  ['not in UTF-8', { 'a.yaml': `# M\ufffdller\n${DEPLOYMENT}` }],
  ['already has', { 'a.yaml': TWO }],
  [
    'also applies with chart/values-prod.yaml',
    { ...CHART, 'chart/values-prod.yaml': 'other: 1' },
  ],
  [
    'not clear whether',
    {
      ...CHART,
      'chart/values-staging-eu.yaml': '',
      'chart/values-staging-us.yaml': '',
    },
  ],
  [
    'does not take replicas from one value',
    {
      ...CHART,
      'chart/templates/deployment.yaml':
        'kind: Deployment\nspec:\n  replicas: {{ mul .Values.count 2 }}',
    },
  ],
])('refuses with "%s"', async (reason, files) => {
  expect(await planIn(files, FIXES.replicas)).toMatchObject({
    reason: expect.stringContaining(reason),
    patch: expect.stringContaining('replicas: 2'),
  });
});

describe('what others may be using', () => {
  const OVERLAYS = {
    ...BASE,
    'overlays/dev/kustomization.yaml': overlay('namespace: shop'),
    'overlays/eu-west/kustomization.yaml': overlay('namespace: shop'),
  };

  it.each([
    ['a base whose overlays are elsewhere', BASE, '', 'is a base'],
    ['an overlay that names no environment', OVERLAYS, '', 'Nothing in'],
    [
      'production by a joined name',
      { 'prodeu/a.yaml': DEPLOYMENT },
      '',
      'another environment',
    ],
    [
      "another team's namesake",
      {
        'apps/ours/a.yaml': DEPLOYMENT,
        'apps/theirs/staging/cart.yaml': DEPLOYMENT,
      },
      'apps/ours',
      'each make',
    ],
    [
      'the only chart, of something else',
      { ...CHART, 'chart/Chart.yaml': 'name: redis' },
      '',
      'No file',
    ],
    [
      "its namespace's values, which production builds on",
      {
        ...CHART,
        'deploy/shop/values.yaml': '',
        'deploy/shop/values-prod.yaml': '',
      },
      '',
      'also applies with deploy/shop/values-prod.yaml',
    ],
    [
      "production's values in its own folder",
      { ...CHART, 'envs/prod/cart/values.yaml': '' },
      'envs/prod/cart',
      'also applies with envs/prod/cart/values.yaml',
    ],
  ])('leaves alone %s', async (_, files, folder, reason) => {
    expect((await planIn(files, FIXES.replicas, folder)).reason).toEqual(
      expect.stringContaining(reason),
    );
  });

  it('leaves alone the values that all services of one chart take', async () => {
    const { replicas } = fixesFor({ chart: 'service' });
    const files = {
      ...CHART,
      'chart/Chart.yaml': 'name: service',
      'chart/values-staging.yaml': '',
      'services/stock/values.yaml': '',
    };
    expect((await planIn(files, replicas)).reason).toEqual(
      expect.stringContaining('also applies with services/stock/values.yaml'),
    );
    const own = 'services/cart/values-staging.yaml';
    expect((await planIn({ ...files, [own]: '' }, replicas)).changed).toEqual({
      [own]: 'count: 2\n',
    });
  });

  it('takes an overlay that the entity points at', async () => {
    const { changed } = await planIn(
      OVERLAYS,
      FIXES.replicas,
      'overlays/eu-west',
    );
    expect(Object.keys(changed)).toEqual([
      'overlays/eu-west/kustomization.yaml',
    ]);
  });
});

it('reads few files of a large repository, and no secret', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 5000 }, (_, index) => [
      `teams/t${index}/k8s.yaml`,
      'a: 1',
    ]),
  );
  const found = await planIn(
    { ...files, 'cart/secret.yaml': '', 'cart/k8s.yaml': DEPLOYMENT },
    FIXES.replicas,
  );
  expect([found.reads, found.changed]).toEqual([
    ['cart/k8s.yaml'],
    { 'cart/k8s.yaml': TWO },
  ]);
  const lost = await planIn(files, FIXES.replicas);
  expect([lost.reads.length, lost.reason]).toEqual([
    150,
    expect.stringContaining('limit of 150 files'),
  ]);
});

it('answers with a plan or a reason, whatever a file holds', async () => {
  const target = { kind: 'Deployment', name: 'cart', labelSelector: 'a=b' };
  const values = {
    'base/kustomization.yaml': {
      resources: ['cart.yaml', 'route.yaml'],
      labels: [{ pairs: { a: 'b' } }],
    },
    'base/cart.yaml': parse(DEPLOYMENT),
    'base/route.yaml': {
      kind: 'VirtualService',
      metadata: { name: 'stock' },
      spec: {
        hosts: ['stock'],
        http: [{ match: [{ sourceLabels: { app: 'web' } }] }, { route: [] }],
      },
    },
    'staging/kustomization.yaml': {
      resources: ['../base'],
      replicas: [{ name: 'cart', count: 1 }],
      patches: [{ path: 'patch.yaml' }, { path: 'operations.yaml', target }],
    },
    'staging/patch.yaml': parse(DEPLOYMENT),
    'staging/operations.yaml': [
      { op: 'add', path: '/spec/paused', value: false },
    ],
  };
  const places = Object.entries(values).flatMap(([file, value]) =>
    pathsIn(value, [file]),
  );
  const junk = fc.constantFrom(
    null,
    7,
    'text',
    [],
    [null],
    [7],
    {},
    { a: null },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...places),
      junk,
      fc.constantFrom(...Object.values(FIXES)),
      async (place, value, fix) => {
        const files = lodash.mapValues(
          lodash.set(lodash.cloneDeep(values), place, value),
          each => stringify(each),
        );
        expect(
          (await planIn({ ...files, 'loop.yaml': 'a: &a [*a]' }, fix)).patch,
        ).not.toBe('');
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

describe('an alert rule', () => {
  const rule = expr =>
    ({
      type: 'alert-rule',
      workload: FIXES.replicas.workload,
      name: 'Errors',
      yaml: `- alert: Errors\n  expr: ${expr}\n`,
    } as const);
  const GROUPS = 'groups:\n  - name: old # keep\n    rules: []\n';
  const RESOURCE = `apiVersion: monitoring.coreos.com/v1\nkind: PrometheusRule\nmetadata: {name: all, labels: {release: main}}\nspec:\n  ${GROUPS.replaceAll(
    '\n ',
    '\n   ',
  )}`;
  const SHARED = {
    ...BASE,
    'base/kustomization.yaml': 'resources: [cart.yaml, rules.yaml]',
    'base/rules.yaml': RESOURCE,
    'o/prod/kustomization.yaml': overlay(),
    'o/staging/kustomization.yaml': overlay(),
  };

  it.each([
    [
      'x > 1',
      { 'alerts.yml': GROUPS, 'loki/rules.yml': GROUPS },
      'alerts.yml',
      GROUPS,
    ],
    [
      'x > 1',
      { 'prod/rules.yaml': RESOURCE, 'staging/rules.yaml': RESOURCE },
      'staging/rules.yaml',
      RESOURCE,
    ],
    [
      'x > 1',
      SHARED,
      'o/staging/cart-errors-prometheusrule.yaml',
      'release: main',
    ],
    [
      'x > 1',
      { 'monitoring/users.yaml': 'groups: [{name: admins}]' },
      'alerts/cart-staging.rules.yaml',
      'rule_files',
    ],
    [
      'absent(x)',
      { 'alerts.yml': GROUPS },
      'alerts/cart-staging.rules.yaml',
      'rule_files',
    ],
  ])(
    '%s goes once into the right file (%#)',
    async (expr, files, path, kept) => {
      const { changed, after } = await planIn(files, rule(expr));
      const { spec, groups = spec.groups } = parse(changed[path]);
      expect(groups.at(-1)).toEqual({
        name: 'cart-staging',
        rules: [{ alert: 'Errors', expr }],
      });
      expect(changed[path]).toContain(kept);
      expect((await planIn(after, rule(expr))).reason).toContain('already has');
    },
  );
});
