import { namespaceObject, runningService } from '../__testUtils__/objects';
import { StandInCluster } from '../__testUtils__/StandInCluster';

const signal = new AbortController().signal;
const HASH = 'rollouts-pod-template-hash';
let cluster;
let workload;
let service;
let pods;

beforeEach(async () => {
  cluster = await StandInCluster.start();
  const cart = JSON.parse(JSON.stringify(runningService('cart')));
  [workload, service, ...pods] = cart;
  cluster.objects = [namespaceObject('shop'), ...cart];
});
afterEach(() => cluster.close());

const find = async () =>
  (await cluster.environment()).find({ id: 'cart', annotations: {} }, signal);
const add = (kind, name, rest) =>
  cluster.objects.push({
    kind,
    ...rest,
    metadata: { name, namespace: 'shop', ...rest.metadata },
  });

function controlDirectly(kind, status) {
  Object.assign(workload, {
    kind,
    status: { observedGeneration: 1, ...status },
  });
  workload.metadata.uid = 'own';
  for (const pod of pods)
    pod.metadata.ownerReferences = [{ uid: 'own', controller: true }];
}

describe('an Argo Rollout', () => {
  let rollout;
  beforeEach(() => {
    for (const { metadata } of pods) {
      metadata.labels = { app: 'cart', [HASH]: 'def' };
      metadata.ownerReferences[0].name = 'cart-rollout-def';
    }
    service.spec.selector[HASH] = 'def';
    Object.assign(workload, {
      spec: { ...workload.spec, replicas: 0 },
      status: {},
    });
    add('Rollout', 'cart-rollout', {
      metadata: { generation: 10 },
      spec: { replicas: 2, workloadRef: { kind: 'Deployment', name: 'cart' } },
      status: {
        observedGeneration: '10',
        replicas: 2,
        updatedReplicas: 2,
        currentPodHash: 'def',
        stableRS: 'def',
      },
    });
    rollout = cluster.objects.at(-1);
  });
  const SETTLED = {
    kind: 'Rollout',
    name: 'cart-rollout',
    desiredReplicas: 2,
    replicas: [{ ready: true }, { ready: true }],
    rolloutInProgress: false,
    hosts: expect.arrayContaining(['cart.shop']),
  };

  it('takes the place of the Deployment that it refers to', async () => {
    expect(await find()).toMatchObject(SETTLED);
    workload.status.replicas = 1;
    expect((await find()).rolloutInProgress).toBe(true);
  });

  it("keeps that Deployment's owner, unless it names its own", async () => {
    cluster.objects[0].metadata.labels['faultline/owner'] = 'platform';
    workload.metadata.annotations = { 'faultline/owner': 'orders' };
    expect((await find()).owner).toBe('orders');
    rollout.metadata.labels = { 'faultline/owner': 'carts' };
    expect((await find()).owner).toBe('carts');
  });

  it('is found with a template of its own', async () => {
    rollout.spec = { ...workload.spec, replicas: 2 };
    rollout.metadata.labels = workload.metadata.labels;
    cluster.objects.splice(1, 1);
    expect(await find()).toMatchObject(SETTLED);
  });

  it.each([
    ['an unseen change', { observedGeneration: '9' }, true],
    ['a paused canary', { currentPodHash: 'new' }, true],
    ['the old half of a blue-green', { replicas: 4 }, true],
    [
      'an abort under way',
      { abort: true, currentPodHash: 'new', updatedReplicas: 1 },
      true,
    ],
    [
      'a finished abort',
      { abort: true, currentPodHash: 'new', updatedReplicas: 0 },
      false,
    ],
  ])('tells whether %s is a rollout', async (_, status, expected) => {
    Object.assign(rollout.status, status);
    expect((await find()).rolloutInProgress).toBe(expected);
  });
});

it('counts a DaemonSet by its nodes, and asks no budget of it', async () => {
  controlDirectly('DaemonSet', {
    desiredNumberScheduled: 3,
    currentNumberScheduled: 2,
    updatedNumberScheduled: 2,
  });
  const found = await find();
  expect(found).toMatchObject({
    desiredReplicas: 3,
    replicas: [{}, {}],
    rolloutInProgress: false,
  });
  expect(found.traits).toEqual({ probes: false, limits: false });
  workload.status.updatedNumberScheduled = 1;
  expect((await find()).rolloutInProgress).toBe(true);
});

it.each([
  [{ type: 'RollingUpdate' }, 1, true],
  [{ type: 'OnDelete' }, 0, false],
  [{ rollingUpdate: { partition: 1 } }, 0, true],
  [{ rollingUpdate: { partition: 1 } }, 1, false],
])(
  'tells whether a StatefulSet with %j and %i new pods is rolling out',
  async (updateStrategy, updatedReplicas, expected) => {
    controlDirectly('StatefulSet', {
      currentRevision: 'a',
      updateRevision: 'b',
      updatedReplicas,
    });
    workload.spec.updateStrategy = updateStrategy;
    expect((await find()).rolloutInProgress).toBe(expected);
  },
);

it('does without the kinds that a cluster lacks or an older role hides, and asks for them seldom', async () => {
  const further = /daemonsets|rollouts|autoscalers/;
  cluster.intercept = ({ url }, response) =>
    further.test(url) &&
    !!response.writeHead(url.includes('rollouts') ? 404 : 403).end('{}');
  const environment = await cluster.environment();
  const found = await environment.find({ id: 'cart', annotations: {} }, signal);
  await environment.workloadOf(found, signal);
  expect(cluster.calls.filter(({ url }) => further.test(url))).toHaveLength(3);
});

it.each([
  ['cart', {}, { wakesFromZero: false }],
  [
    'cart',
    { ownerReferences: [{ kind: 'ScaledObject' }] },
    { wakesFromZero: true },
  ],
  ['ads', {}, undefined],
])('reads an autoscaler of %s with %j', async (name, metadata, expected) => {
  add('HorizontalPodAutoscaler', 'any', {
    metadata,
    spec: { minReplicas: 1, scaleTargetRef: { kind: 'Deployment', name } },
  });
  expect((await find()).autoscaler).toEqual(expected);
});

describe('nodes and zones', () => {
  function place(...nodes) {
    pods.forEach((pod, index) => (pod.spec.nodeName = nodes[index]));
    add('EndpointSlice', 'any', {
      endpoints: [
        { nodeName: 'a1', zone: 'a' },
        { nodeName: 'a2', zone: 'a' },
      ],
    });
    add('Node', 'b1', {
      metadata: { labels: { 'topology.kubernetes.io/zone': 'b' } },
    });
  }

  it.each([
    [['a1', 'b1'], ['a', 'b'], true, true],
    [['a1', 'a2'], ['a', 'a'], true, false],
    [['a1', 'a1'], ['a', 'a'], false, undefined],
    [['a1', 'hidden'], ['a', undefined], true, undefined],
    [['a1', undefined], ['a', undefined], undefined, undefined],
  ])('judges replicas on %j', async (nodes, zones, overNodes, overZones) => {
    place(...nodes);
    const { replicas, traits } = await find();
    expect(replicas.map(({ zone }) => zone)).toEqual(zones);
    expect([traits.spreadOverNodes, traits.spreadOverZones]).toEqual([
      overNodes,
      overZones,
    ]);
  });

  it('excuses a template that asks to be spread, until another node shows', async () => {
    place('a1', 'a1');
    workload.spec.template.spec.topologySpreadConstraints = [
      { topologyKey: 'kubernetes.io/hostname' },
    ];
    expect((await find()).traits.spreadOverNodes).toBe(true);
    add('Pod', 'other', { spec: { nodeName: 'a2' } });
    expect((await find()).traits.spreadOverNodes).toBe(false);
  });
});
