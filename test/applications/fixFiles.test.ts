import { describeWith, sharedPath } from '@faultline/test-support';
import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import lodash from 'lodash';
import { parseAllDocuments } from 'yaml';
import {
  DEPLOYMENT,
  fixesFor,
  planIn,
} from '../../packages/core/src/__testUtils__/manifests';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'faultline-fix-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const run = (program, args, input = '') =>
  execFileSync(program, args, {
    cwd: folder,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { PATH: process.env.PATH, HOME: folder, KUBECONFIG: '/dev/null' },
  });
const objectsIn = text =>
  lodash.keyBy(
    parseAllDocuments(text)
      .map(each => each.toJS())
      .filter(Boolean),
    ({ kind, metadata }) => `${kind} ${metadata.name}`,
  );
const filesOnDisk = () =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter(entry => entry.isFile())
      .map(entry => join(entry.parentPath, entry.name))
      .map(path => [relative(folder, path), readFileSync(path, 'utf8')]),
  );

function write(files) {
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Applies the plan's patch with git, and gives the paths that it changed. */
async function apply(fix) {
  const { reason, patch, changed, after } = await planIn(filesOnDisk(), fix);
  expect(reason).toBeUndefined();
  run('git', ['apply'], patch);
  expect(filesOnDisk()).toEqual(after);
  expect((await planIn(after, fix)).reason).toContain('already has');
  return Object.keys(changed);
}

/** What each fix must do to a Deployment whose first container it names. */
const EFFECTS = {
  replicas: { 'spec.replicas': 2 },
  probe: {
    'spec.template.spec.containers.0.readinessProbe': {
      tcpSocket: { port: 8080 },
      periodSeconds: 5,
    },
  },
  grace: {
    'spec.template.spec.containers.0.lifecycle': {
      preStop: { sleep: { seconds: 5 } },
    },
    'spec.template.spec.terminationGracePeriodSeconds': 35,
  },
  spread: {
    'spec.template.spec.topologySpreadConstraints': [
      'topology.kubernetes.io/zone',
      'kubernetes.io/hostname',
    ].map(topologyKey => expect.objectContaining({ topologyKey, maxSkew: 1 })),
  },
};
const withEffect = (objects, name, effect) =>
  Object.entries(effect).reduce(
    (all, [path, value]) => lodash.set(all, [name, ...path.split('.')], value),
    lodash.cloneDeep(objects),
  );

describeWith(
  { programs: ['kubectl', 'git'] },
  'a fix through Kustomize',
  () => {
    const build = path => objectsIn(run('kubectl', ['kustomize', path]));
    const PATCH =
      'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: cart\nspec:\n  replicas: 1\n';
    const OPERATION = '- op: replace\n  path: /spec/replicas\n  value: 1\n';
    const inline = text => `|-\n${text.replace(/^(?=.)/gm, '    ')}`;
    const TARGET =
      '  target: {group: apps, version: v1, kind: Deployment, name: cart}\n';
    const OWN = 'overlays/staging/kustomization.yaml';

    function lay(more, base = '') {
      write({
        'base/kustomization.yaml': `resources:\n- cart.yaml\n- stock.yaml\n${base}`,
        'base/cart.yaml': DEPLOYMENT,
        'base/stock.yaml': DEPLOYMENT.replaceAll('cart', 'stock'),
        'small/kustomization.yaml':
          'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nreplicas: [{name: cart, count: 1}]',
        'overlays/prod/kustomization.yaml':
          'resources: [../../base]\ncomponents: [../../small]',
        [OWN]: `\ufeff# Staging\nresources:\n- ../../base\n${more}`.replaceAll(
          '\n',
          '\r\n',
        ),
        'overlays/staging/my size.yaml': PATCH,
        'overlays/staging/operations.yaml': OPERATION,
      });
    }

    it.each([
      ['nothing', '', OWN],
      ['replicas', 'replicas:\n- name: cart\n  count: 1 # cheap\n', OWN],
      [
        'a patch file',
        'patches:\n- path: my size.yaml\n',
        'overlays/staging/my size.yaml',
      ],
      [
        'an old patch list',
        'patchesStrategicMerge: [my size.yaml]\n',
        'overlays/staging/my size.yaml',
      ],
      ['an inline patch', `patches:\n- patch: ${inline(PATCH)}`, OWN],
      [
        'inline operations',
        `patches:\n- patch: ${inline(OPERATION)}${TARGET}`,
        OWN,
      ],
      [
        'a file of operations',
        `patchesJson6902:\n- path: operations.yaml\n${TARGET}`,
        'overlays/staging/operations.yaml',
      ],
      [
        'a patch of all Deployments',
        'patches:\n- path: operations.yaml\n  target: {kind: Deployment}\n',
        OWN,
      ],
      ['a shared component', 'components: [../../small]\n', OWN],
    ])(
      'raises replicas that are set by %s, and changes nothing else',
      async (_, more, path) => {
        lay(more);
        const [staging, production] = ['overlays/staging', 'overlays/prod'].map(
          build,
        );
        expect(await apply(fixesFor().replicas)).toEqual([path]);
        expect(build('overlays/staging')).toEqual(
          withEffect(staging, 'Deployment cart', EFFECTS.replicas),
        );
        expect(build('overlays/prod')).toEqual(production);
      },
    );

    it.each([
      ['cart', '', ''],
      ['cart', '', 'namespace: shop\n'],
      [
        'stg-my-cart-v2',
        'namePrefix: stg-\nnameSuffix: -v2\nnamespace: shop\ncommonLabels: {tier: web}\n',
        'namePrefix: my-\nnamespace: other\n',
      ],
    ])(
      'makes every fix of %s in its overlay (%#)',
      async (name, more, base) => {
        lay(more, base);
        const fixes = fixesFor({ name });
        const production = build('overlays/prod');
        let expected = build('overlays/staging');
        for (const [fix, effect] of Object.entries(EFFECTS)) {
          await apply(fixes[fix]);
          expected = withEffect(expected, `Deployment ${name}`, effect);
        }
        for (const fix of [fixes.budget, fixes.timeout, fixes.retries])
          await apply(fix);
        const built = build('overlays/staging');
        const { metadata, spec } = built[`Deployment ${name}`];
        const mesh = Object.keys(built).find(key =>
          key.startsWith('VirtualService'),
        )!;
        expect(lodash.omit(built, `PodDisruptionBudget ${name}`, mesh)).toEqual(
          expected,
        );
        expect(built[`PodDisruptionBudget ${name}`]).toMatchObject({
          metadata: lodash.pick(metadata, 'namespace'),
          spec: { maxUnavailable: 1, selector: spec.selector },
        });
        expect(built[mesh].spec.http).toMatchObject([
          { timeout: '0.4s', retries: { attempts: 0 } },
          {},
        ]);
        expect(build('overlays/prod')).toEqual(production);
      },
    );
  },
);

describeWith(
  { programs: ['kubectl', 'git'], shared: true },
  "a fix of Online Boutique's manifests",
  () => {
    const original = () =>
      readFileSync(
        sharedPath(
          'data/kubernetes/online-boutique-v0.9.0/kubernetes-manifests.yaml',
        ),
        'utf8',
      );

    it('is refused in the generated file', async () => {
      const { reason } = await planIn(
        { 'all.yaml': original() },
        fixesFor({ name: 'frontend' }).replicas,
      );
      expect(reason).toContain('generated');
    });

    it.each(['overlay', 'file'])(
      'changes each Deployment alone, in the %s',
      async where => {
        const text =
          where === 'file' ? original().replace(/# WARNING.*/, '') : original();
        write({
          'all.yaml': text,
          'kustomization.yaml': 'resources:\n- all.yaml\n',
        });
        let expected = objectsIn(run('kubectl', ['kustomize']));
        const deployments = Object.keys(expected).filter(key =>
          key.startsWith('Deployment'),
        );
        expect(deployments).toHaveLength(12);
        for (const [index, key] of deployments.entries()) {
          const { metadata, spec } = expected[key];
          const fix = ['replicas', 'grace', 'spread'][index % 3];
          const changed = await apply(
            fixesFor(
              { name: metadata.name },
              spec.template.spec.containers[0].name,
            )[fix],
          );
          expect(changed.includes('all.yaml')).toBe(where === 'file');
          expected = withEffect(expected, key, EFFECTS[fix]);
        }
        expect(objectsIn(run('kubectl', ['kustomize']))).toEqual(expected);
      },
    );
  },
);

/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, expectEffect] }] */
describeWith({ programs: ['helm', 'git'] }, 'a fix of a new Helm chart', () => {
  const STAGING = 'cart/values-staging.yaml';
  const fixes = fixesFor({ name: 'my-cart', chart: 'cart' }, 'cart');
  const render = values =>
    objectsIn(run('helm', ['template', 'my', 'cart', '-f', values]));
  const reasonFor = async fix => (await planIn(filesOnDisk(), fix)).reason;
  const edit = (path, change) => write({ [path]: change(filesOnDisk()[path]) });

  beforeEach(() => {
    run('helm', ['create', 'cart']);
    edit('cart/values.yaml', text =>
      text.replace(/^readinessProbe:\n( .*\n)+/m, 'readinessProbe: {}\n'),
    );
    write({
      [STAGING]: '# Staging\n',
      'cart/values-production.yaml': 'replicaCount: 5\n',
    });
  });

  async function expectEffect(fix, name, effect) {
    const [staging, production] = [STAGING, 'cart/values-production.yaml'].map(
      render,
    );
    expect(await apply(fix)).toEqual([STAGING]);
    expect(render(STAGING)).toEqual(withEffect(staging, name, effect));
    expect(render('cart/values-production.yaml')).toEqual(production);
  }

  it.each(['replicas', 'probe'])("sets %s in the environment's values", name =>
    expectEffect(fixes[name], 'Deployment my-cart', EFFECTS[name]),
  );

  it("raises the autoscaler's minimum, and not a count that is unused", async () => {
    write({ [STAGING]: 'autoscaling:\n  enabled: true\n' });
    expect(await reasonFor(fixes.replicas)).toContain('does not take replicas');
    await expectEffect(fixes.minimum, 'HorizontalPodAutoscaler my-cart', {
      'spec.minReplicas': 2,
    });
  });

  it('refuses what the chart has no value for', async () => {
    for (const name of ['spread', 'grace', 'budget', 'timeout'])
      expect(await reasonFor(fixes[name])).toMatch(/template.* must/);
  });

  it('finds the values of one of several Deployments', async () => {
    write({
      'cart/templates/worker.yaml': `{{- $worker := .Values.jobs.worker }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "cart.fullname" . }}-worker
spec:
  replicas: {{ $worker.size | default 1 }}
  template:
    spec:
      {{- with .Values.jobs }}
      terminationGracePeriodSeconds: {{ .grace }}
      {{- if .spread }}
      topologySpreadConstraints: {{- toYaml .spread | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
        - name: server
          lifecycle: {{ toJson $worker.hooks }}
        - name: logs
          lifecycle: {{ toJson .Values.logHooks }}
`,
    });
    edit(
      'cart/values.yaml',
      text => `${text}jobs: {grace: 30, worker: {hooks: {}}}\n`,
    );
    const workers = fixesFor({ name: 'my-cart-worker', chart: 'cart' });
    for (const name of ['replicas', 'grace', 'spread'])
      await expectEffect(
        workers[name],
        'Deployment my-cart-worker',
        EFFECTS[name],
      );
    await expectEffect(fixes.replicas, 'Deployment my-cart', EFFECTS.replicas);
  });

  it('fills in a budget that is one value', async () => {
    write({
      'cart/templates/pdb.yaml': `{{- if and .Values.budget (gt (int .Values.replicaCount) 0) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "cart.fullname" . }}
spec:
  selector: {}
  {{- toYaml .Values.budget | nindent 2 }}
{{- end }}
`,
    });
    await apply(fixes.budget);
    expect(render(STAGING)['PodDisruptionBudget my-cart'].spec).toEqual({
      selector: {},
      maxUnavailable: 1,
    });
  });

  it("switches the chart's own budget on, unless it would block drains", async () => {
    write({
      'cart/templates/pdb.yaml': `{{- if .Values.pdb.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "cart.fullname" . }}
spec:
  {{- if .Values.pdb.minAvailable }}
  minAvailable: {{ .Values.pdb.minAvailable }}
  {{- else }}
  maxUnavailable: {{ .Values.pdb.maxUnavailable }}
  {{- end }}
{{- end }}
`,
      [STAGING]: 'pdb: {minAvailable: 100%}',
    });
    edit('cart/values.yaml', text => `${text}pdb: {enabled: false}\n`);
    expect(await reasonFor(fixes.budget)).toContain('block every drain');
    write({ [STAGING]: '' });
    await apply(fixes.budget);
    expect(render(STAGING)['PodDisruptionBudget my-cart'].spec).toEqual({
      maxUnavailable: 1,
    });
  });
});
