import { basicFaultSchema } from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { compileChaosMesh } from './compileChaosMesh';
import { compileLitmus } from './compileLitmus';

const payment = {
  addresses: ['10.96.0.7', '10.244.0.9', 'pay.example.com'],
  hostNames: ['payment', 'payment.shop.svc.cluster.local'],
};

function request(fault: object, more: object = {}): any {
  return {
    name: 'drill',
    namespace: 'shop',
    pods: { names: ['cart-a', 'cart-b'] },
    fault: basicFaultSchema.parse({ durationSeconds: 30, ...fault }),
    container: {
      name: 'app',
      memoryLimitBytes: 200 * 2 ** 20,
      storageLimitBytes: 400 * 2 ** 20,
    },
    httpPort: 8080,
    ...more,
  };
}

const chaosMesh = (fault: object, more?: object): any =>
  compileChaosMesh(request(fault, more));
const litmus = (fault: object, more?: object): any =>
  compileLitmus(request(fault, more), { serviceAccount: 'litmus-admin' });

function litmusSettings(fault: object, more?: object) {
  const [{ name, spec }] = litmus(fault, more).manifest.spec.experiments;
  return Object.fromEntries([
    ['fault', name],
    ...spec.components.env.map((env: any) => [env.name, env.value]),
  ]);
}

describe.each([
  ['Chaos Mesh', chaosMesh],
  ['Litmus', litmus],
])('the %s compiler', (_name, compile) => {
  const byLabel = (labels: object) => ({
    pods: { labels, kind: 'Deployment' },
  });

  it.each<[string, object, string]>([
    ['no pod', { pods: { names: [] } }, 'must name a pod'],
    ['two pods in one name', { pods: { names: ['a,b'] } }, 'name of a pod'],
    ['an empty selector', byLabel({}), 'would select every pod'],
    ['an expression as a label', byLabel({ app: 'a,tier=b' }), 'label value'],
    ['a deadline in the past', { lifetimeSeconds: 0 }, 'in the future'],
    ['a name that is too long', { name: 'a'.repeat(64) }, 'name: must be'],
    [
      'a dependency with no address',
      { dependency: { addresses: [], hostNames: [] } },
      'must hold an address',
    ],
    [
      'a whole network as a dependency',
      { dependency: { addresses: ['0.0.0.0/0'], hostNames: [] } },
      'IPv4 address',
    ],
  ])('refuses %s', (_case, more, reason) => {
    expect(compile({ type: 'partition' }, more).whyNot).toContain(reason);
  });

  it.each<[object, object, string]>([
    [{ type: 'pod-kill', times: 2 }, {}, 'again'],
    [{ type: 'cpu-stress' }, { dependency: payment }, 'one dependency'],
    [{ type: 'memory-pressure' }, { container: { name: 'app' } }, 'limit'],
    [{ type: 'http-error', percent: 100 }, { dependency: payment }, 'keep'],
    [{ type: 'http-error', percent: 100 }, { httpPort: undefined }, 'port'],
    [{ type: 'application', name: 'deadlock' }, {}, 'application'],
    [
      { type: 'dns-failure' },
      { dependency: { ...payment, hostNames: [] } },
      'no host name',
    ],
  ])('does not offer %j with %j', (fault, more, reason) => {
    expect(compile(fault, more).whyNot).toContain(reason);
  });

  it('refuses a parameter out of range that bypassed the API', () => {
    const fault = { type: 'packet-loss', durationSeconds: 5, lossPercent: 500 };
    expect(compile({ type: 'partition' }, { fault }).whyNot).toContain(
      'fault.lossPercent',
    );
  });

  it('never lets a name through that an engine would split or expand', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab1-.,= $()*\n') });
    fc.assert(
      fc.property(text, text, (pod, address) => {
        const { manifest } = compile(
          { type: 'latency' },
          {
            pods: { names: [pod] },
            dependency: { addresses: [address], hostNames: [] },
          },
        );
        const plain = /^[ab1.-]+$/;
        expect(!manifest || (plain.test(pod) && plain.test(address))).toBe(
          true,
        );
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe('compileChaosMesh', () => {
  it('names its pods, always ends, and cuts an edge by address', () => {
    const more = { dependency: payment, lifetimeSeconds: 90 };
    expect(chaosMesh({ type: 'latency' }, more).manifest.spec).toEqual({
      mode: 'all',
      selector: { pods: { shop: ['cart-a', 'cart-b'] } },
      duration: '90s',
      action: 'delay',
      delay: { latency: '500ms', jitter: '0ms', correlation: '0' },
      direction: 'to',
      externalTargets: payment.addresses,
    });
  });

  it('keeps a selector to its namespace, and warns that shares round up', () => {
    const labels = { app: 'cart', tier: 'web' };
    const { manifest, notes } = chaosMesh(
      { type: 'pod-failure' },
      { pods: { labels, kind: 'Deployment', percent: 50 } },
    );
    expect(manifest.spec).toMatchObject({
      mode: 'fixed-percent',
      value: '50',
      duration: '30s',
      selector: { namespaces: ['shop'], labelSelectors: labels },
    });
    expect(notes.join()).toContain('rounds');
  });

  it('takes memory as a share of the limit, in the container that was asked for', () => {
    expect(
      chaosMesh({ type: 'memory-pressure', container: 'app' }).manifest.spec,
    ).toMatchObject({
      stressors: { memory: { workers: 1, size: '167MB' } },
      containerNames: ['app'],
    });
  });

  it('replaces replies with the status, body and header', () => {
    const fault = { type: 'http-error', percent: 100, status: 429 };
    expect(
      chaosMesh({ ...fault, body: 'später', retryAfterSeconds: 0 }).manifest
        .spec.replace,
    ).toEqual({
      code: 429,
      body: 'c3DDpHRlcg==',
      headers: { 'Retry-After': '0' },
    });
  });

  it('does not pass off another fault as the one asked for', () => {
    expect(chaosMesh({ type: 'disk-fill' }).whyNot).toContain('no action');
    expect(chaosMesh({ type: 'http-error' }).whyNot).toContain('share');
  });
});

describe('compileLitmus', () => {
  it('gives the pods that undo the fault time to do so', () => {
    expect(litmus({ type: 'cpu-stress' }).manifest.spec).toMatchObject({
      terminationGracePeriodSeconds: 30,
      selectors: { pods: [{ namespace: 'shop', names: 'cart-a,cart-b' }] },
    });
  });

  it('partitions by losing every packet, which stays within the named pods', () => {
    expect(
      litmusSettings({ type: 'partition' }, { dependency: payment }),
    ).toMatchObject({
      fault: 'pod-network-loss',
      NETWORK_PACKET_LOSS_PERCENTAGE: '100',
      TARGET_PODS: 'cart-a,cart-b',
      DESTINATION_IPS: '10.96.0.7,10.244.0.9',
      DESTINATION_HOSTS: 'pay.example.com',
    });
  });

  it.each<[object, object]>([
    [
      { type: 'pod-kill' },
      { TOTAL_CHAOS_DURATION: '30', CHAOS_INTERVAL: '30' },
    ],
    [{ type: 'memory-pressure' }, { MEMORY_CONSUMPTION: '160' }],
    [{ type: 'disk-fill' }, { FILL_PERCENTAGE: '25' }],
    [{ type: 'http-error' }, { STATUS_CODE: '500', TOXICITY: '30' }],
  ])('writes %j as %j', (fault, settings) => {
    expect(litmusSettings(fault)).toMatchObject(settings);
  });

  it('writes host names as a JSON array', () => {
    const settings = litmusSettings(
      { type: 'dns-failure' },
      { dependency: payment },
    );
    expect(JSON.parse(settings.TARGET_HOSTNAMES)).toEqual(payment.hostNames);
  });

  it('selects by one label, because a second would widen the target', () => {
    const compile = (labels: object) =>
      litmus({ type: 'latency' }, { pods: { labels, kind: 'StatefulSet' } });
    expect(compile({ app: 'cart' }).manifest.spec.appinfo).toEqual({
      appns: 'shop',
      applabel: 'app=cart',
      appkind: 'statefulset',
    });
    expect(compile({ app: 'cart', tier: 'web' }).whyNot).toContain('widen');
  });

  it.each<[object, string]>([
    [{ type: 'http-error', status: 429 }, '429'],
    [{ type: 'http-error', body: '$(TOKEN)' }, 'no body'],
    [{ type: 'disk-fill', path: '/data' }, '/data'],
    [{ type: 'disk-fill', megabytes: 500 }, 'limit'],
  ])('does not offer %j', (fault, reason) => {
    expect(litmus(fault).whyNot).toContain(reason);
  });
});
