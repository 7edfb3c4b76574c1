import { namespaceObject, runningService } from '../__testUtils__/objects';
import { StandInCluster, TOKEN } from '../__testUtils__/StandInCluster';

const signal = new AbortController().signal;
const service = (id, annotations = {}, more = {}) => ({
  id,
  annotations,
  ...more,
});
let cluster;
let deployment;
let pods;

beforeEach(async () => {
  cluster = await StandInCluster.start();
  const cart = runningService('cart');
  [deployment, , ...pods] = cart;
  cluster.objects = [namespaceObject('shop'), ...cart];
});
afterEach(() => cluster.close());

async function find(wanted = service('cart'), config = {}) {
  return (await cluster.environment(config)).find(wanted, signal);
}

describe('find', () => {
  it('describes a workload', async () => {
    pods[1].status = {
      containerStatuses: [{ restartCount: 2 }],
      initContainerStatuses: [{ restartCount: 1 }],
    };
    expect(await find()).toEqual({
      definition: expect.objectContaining({ scalable: true }),
      service: 'cart',
      namespace: 'shop',
      kind: 'Deployment',
      name: 'cart',
      desiredReplicas: 2,
      replicas: [
        { name: 'cart-abc-1', ready: true, restarts: 0 },
        { name: 'cart-abc-2', ready: false, restarts: 3 },
      ],
      rolloutInProgress: false,
      hosts: [
        'cart',
        'cart.shop',
        'cart.shop.svc',
        'cart.shop.svc.cluster.local',
      ],
      revision: expect.any(String),
      traits: { probes: false, limits: false, disruptionBudget: false },
    });
  });

  it('finds a workload without labels by its name', async () => {
    deployment.metadata.labels = undefined;
    expect(await find()).toBeUndefined();
    const named = service('basket', { 'faultline/workload': 'cart' });
    expect((await find(named)).name).toBe('cart');
  });

  it("goes by the selector, then the id, then the entity's name", async () => {
    cluster.objects.push(...runningService('ads'));
    const id = { 'backstage.io/kubernetes-id': 'ads' };
    const selector = { 'backstage.io/kubernetes-label-selector': 'app=cart' };
    expect((await find(service('x', { ...id, ...selector }))).name).toBe(
      'cart',
    );
    expect(
      (await find(service('x', id, { entityRef: 'component:default/cart' })))
        .name,
    ).toBe('ads');
    expect(
      (await find(service('x', {}, { entityRef: 'component:default/cart' })))
        .name,
    ).toBe('cart');
    expect(
      await find(service('cart', { 'backstage.io/kubernetes-id': 'cart,app' })),
    ).toBeUndefined();
  });

  it('refuses several matches until an annotation picks one', async () => {
    cluster.objects.push(
      ...runningService('worker', 'shop', {
        'backstage.io/kubernetes-id': 'cart',
      }),
    );
    await expect(find()).rejects.toThrow(
      'matches 2 workloads (Deployment shop/cart, Deployment shop/worker)',
    );
    expect(
      (await find(service('cart', { 'faultline/workload': 'worker' }))).name,
    ).toBe('worker');
  });

  it('counts neither a terminating pod nor a stranger with the same labels', async () => {
    pods[0].metadata.deletionTimestamp = '2026-01-01T00:00:00Z';
    pods[1].metadata.ownerReferences[0].name = 'cart-canary-abc';
    expect((await find()).replicas).toEqual([]);
  });

  it("takes the owner from the workload's annotation, its label, then the namespace", async () => {
    cluster.objects[0].metadata.labels['faultline/owner'] = 'platform';
    expect((await find()).owner).toBe('platform');
    deployment.metadata.labels['faultline/owner'] = 'orders';
    expect((await find()).owner).toBe('orders');
    deployment.metadata.annotations = {
      'faultline/owner': 'group:retail/orders',
    };
    expect((await find()).owner).toBe('group:retail/orders');
  });

  it.each([
    ['an unseen change', { observedGeneration: 0 }, true],
    ['old pods', { replicas: 3 }, true],
    [
      'a stuck rollout',
      {
        conditions: [
          { type: 'Progressing', reason: 'ProgressDeadlineExceeded' },
        ],
      },
      true,
    ],
    ['a pod being replaced', { replicas: 1, updatedReplicas: 1 }, false],
  ])('tells whether %s is a rollout', async (_, status, expected) => {
    Object.assign(deployment.status, status);
    expect((await find()).rolloutInProgress).toBe(expected);
  });

  it('changes the revision with the image, and not with the scale', async () => {
    const { revision } = await find();
    deployment.spec.replicas = 5;
    expect((await find()).revision).toBe(revision);
    deployment.spec.template.spec.containers[0].image = 'app:2';
    expect((await find()).revision).not.toBe(revision);
  });

  it('needs limits on every container, sidecars too', async () => {
    const { spec } = deployment.spec.template;
    spec.containers[0].resources = { limits: { cpu: '1', memory: '1Gi' } };
    expect((await find()).traits.limits).toBe(true);
    spec.initContainers = [{ name: 'proxy', restartPolicy: 'Always' }];
    expect((await find()).traits.limits).toBe(false);
  });

  it('asks the cluster no more for a hundred services than for one', async () => {
    const ids = Array.from({ length: 100 }, (_, index) => `service-${index}`);
    cluster.objects.push(...ids.flatMap(id => runningService(id)));
    const environment = await cluster.environment();
    const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
    const found = await Promise.all(
      ids.map(id => environment.find(service(id), signal)),
    );
    clock.mockRestore();
    expect(found.map(({ name }) => name)).toEqual(ids);
    expect(cluster.calls).toHaveLength(10);
  });

  it('lets one caller give up without failing another', async () => {
    const environment = await cluster.environment();
    const impatient = environment.find(service('cart'), AbortSignal.abort());
    const patient = environment.find(service('cart'), signal);
    await expect(impatient).rejects.toThrow('did not answer in time');
    expect((await patient).name).toBe('cart');
  });

  it('throws with a remedy, rather than finding nothing, where it may not look', async () => {
    cluster.intercept = (_, response) =>
      !!response.writeHead(403).end('{"message":"forbidden"}');
    await expect(find()).rejects.toThrow(
      'kubectl apply -n shop -f rbac/role.yaml',
    );
  });
});

describe('check', () => {
  const target = { namespace: 'shop', kind: 'Deployment', name: 'cart' };
  async function failures(environment, where = {}) {
    const checks = await environment.check({ ...target, ...where }, signal);
    const failed = checks.filter(({ passed }) => !passed);
    expect(failed.filter(({ remedy }) => !remedy)).toEqual([]);
    expect(JSON.stringify(checks)).not.toContain(TOKEN);
    return failed.map(({ id }) => id);
  }

  it.each([
    ['eu-prod-1', ['cluster-not-production']],
    ['nonprod', []],
  ])('judges the cluster name %s', async (name, expected) => {
    expect(await failures(await cluster.environment({}, name))).toEqual(
      expected,
    );
  });

  it('refuses a production namespace although it is labelled', async () => {
    cluster.objects.push(
      namespaceObject('shop-prod'),
      ...runningService('cart', 'shop-prod'),
    );
    const environment = await cluster.environment({
      namespaces: ['shop-prod'],
    });
    expect(await failures(environment, { namespace: 'shop-prod' })).toEqual([
      'namespace-enabled',
    ]);
  });

  it("takes the opt-in and the owner from the chart's binding, unless the namespace says otherwise", async () => {
    const environment = await cluster.environment();
    const [namespace] = cluster.objects;
    namespace.metadata.labels = {};
    expect(await failures(environment)).toEqual(['namespace-enabled']);
    const metadata: any = { name: 'faultline', namespace: 'shop' };
    cluster.objects.push({ kind: 'RoleBinding', metadata });
    expect(await failures(environment)).toEqual(['namespace-enabled']);
    metadata.labels = { 'faultline/drills': 'enabled' };
    metadata.annotations = { 'faultline/owner': 'crew' };
    expect(await failures(environment)).toEqual([]);
    expect((await find()).owner).toBe('crew');
    namespace.metadata.labels = {
      'faultline/drills': 'disabled',
      'faultline/owner': 'others',
    };
    expect(await failures(environment)).toEqual(['namespace-enabled']);
    expect((await find()).owner).toBe('others');
  });

  it('sees at once that the label was taken away', async () => {
    const environment = await cluster.environment();
    expect(await failures(environment)).toEqual([]);
    cluster.objects[0].metadata.labels = { 'faultline/drills': 'disabled' };
    expect(await failures(environment)).toEqual(['namespace-enabled']);
  });

  it.each([
    [{ observedGeneration: 2, disruptionsAllowed: 1 }, []],
    [{ observedGeneration: 2, disruptionsAllowed: 0 }, ['disruption-budget']],
    [{ observedGeneration: 1, disruptionsAllowed: 1 }, ['disruption-budget']],
  ])(
    'judges a budget of generation 2 with the status %j',
    async (status, expected) => {
      const metadata = { name: 'all', namespace: 'shop', generation: 2 };
      cluster.objects.push({
        kind: 'PodDisruptionBudget',
        metadata,
        spec: { selector: {} },
        status,
      });
      expect(await failures(await cluster.environment())).toEqual(expected);
    },
  );

  it('fails, and does not throw, when the cluster is down', async () => {
    cluster.intercept = (_, response) => !!response.destroy();
    expect(await failures(await cluster.environment())).toEqual([
      'namespace-enabled',
      'disruption-budget',
    ]);
  });
});

describe('get', () => {
  const proxied = () =>
    cluster.calls.map(({ url }) => url).filter(url => url.includes('/proxy'));
  async function get(request, reply = [200, 'hello']) {
    cluster.intercept = ({ url }, response) =>
      url.includes('/proxy') && !!response.writeHead(reply[0]).end(reply[1]);
    const environment = await cluster.environment();
    return environment.get({ deployment: await find(), ...request }, signal);
  }

  it("uses the Service's HTTP port, and the metrics port for metrics", async () => {
    pods[0].metadata.annotations = { 'prometheus.io/port': '9464' };
    expect(await get({ replica: 'cart-abc-1', path: '/ready?a=1' })).toEqual({
      status: 200,
      body: 'hello',
    });
    await get({ replica: 'cart-abc-1', path: '/metrics' });
    expect(proxied()).toEqual([
      '/api/v1/namespaces/shop/pods/http%3Acart-abc-1%3A3000/proxy/ready?a=1',
      '/api/v1/namespaces/shop/pods/http%3Acart-abc-1%3A9464/proxy/metrics',
    ]);
  });

  it("reaches only the workload's own pods, and only below their proxy", async () => {
    cluster.objects.push(...runningService('ads'));
    expect((await get({ replica: 'ads-abc-1', path: '/' })).status).toBe(503);
    for (const path of [
      '/../log',
      '/a/%2e%2E/b',
      '/..#',
      'metrics',
      '//a',
      '/a b',
    ])
      await expect(get({ path })).rejects.toThrow('must start with one slash');
    expect(proxied()).toEqual([]);
  });

  it("tells the service's refusal from the cluster's", async () => {
    expect((await get({ path: '/' }, [403, 'sign in'])).status).toBe(403);
    await expect(
      get({ path: '/' }, [403, '{"kind":"Status"}']),
    ).rejects.toThrow('pods/proxy');
  });
});

it.each([
  [{ namespaces: [] }, 'test.namespaces: Name at least one'],
  [{ namespaces: ['*'] }, 'test.namespaces: "*" is not'],
  [{ cluster: {} }, 'test.cluster: Give exactly one'],
  [
    { cluster: { name: 'staging', inCluster: true } },
    'test.cluster: Give exactly one',
  ],
  [{ cluster: { kubeconfig: 'config' } }, "at 'cluster.context'"],
  [{ cluster: { name: 'other' } }, 'They have: staging'],
  [
    { load: { job: { toleration: [] } } },
    'test.load.job: ✖ Unrecognized key: "toleration"',
  ],
  [
    { load: { urls: { cart: 'cart:80' } } },
    'test.load.urls: The URL of "cart"',
  ],
])('names the field in the configuration %j', async (config, message) => {
  await expect(cluster.environment(config)).rejects.toThrow(message);
  expect(cluster.calls).toEqual([]);
});
