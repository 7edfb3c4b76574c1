import { runningService } from '../__testUtils__/objects';
import { definitionOf } from './definitionOf';

function after(change) {
  const [workload, service, ...pods] = JSON.parse(
    JSON.stringify(runningService('cart')),
  );
  const pod = workload.spec.template.spec;
  const parts = {
    workload,
    service,
    pods,
    pod,
    app: pod.containers[0],
    services: [service],
    autoscaler: undefined,
  };
  change(parts);
  return definitionOf(workload, pods, parts.services, parts.autoscaler);
}
const autoscaler =
  (spec, metadata = {}) =>
  parts =>
    (parts.autoscaler = {
      metadata: { name: 'hpa', ...metadata },
      spec: { minReplicas: 1, maxReplicas: 5, ...spec },
    });

it('tells what a plain web service allows', () => {
  expect(after(() => {})).toEqual({
    scalable: true,
    selector: { app: 'cart' },
    unprobed: { container: 'cart', port: 3000 },
    abrupt: { container: 'cart', graceSeconds: 30 },
    spreadOver: [],
    istio: false,
    httpHost: 'cart.shop.svc.cluster.local',
  });
});

it.each([
  [
    'a claim',
    ({ pod }) => (pod.volumes = [{ name: 'data', persistentVolumeClaim: {} }]),
  ],
  [
    "a node's folder",
    ({ pod }) => (pod.volumes = [{ name: 'data', hostPath: {} }]),
  ],
  ["a node's port", ({ app }) => (app.ports[0].hostPort = 80)],
  ['a database', ({ app }) => (app.image = 'docker.io/library/redis:alpine')],
  [
    'Recreate',
    ({ workload }) => (workload.spec.strategy = { type: 'Recreate' }),
  ],
  ['a StatefulSet', ({ workload }) => (workload.kind = 'StatefulSet')],
  ['a DaemonSet', ({ workload }) => (workload.kind = 'DaemonSet')],
  ['no Service', parts => (parts.services = [])],
  ['an autoscaler of at most one', autoscaler({ maxReplicas: 1 })],
  [
    "KEDA's autoscaler",
    autoscaler({}, { ownerReferences: [{ kind: 'ScaledObject' }] }),
  ],
])('adds no replica with %s', (_, change) => {
  expect(after(change).scalable).toBe(false);
});

it.each([
  [
    'the autoscaler',
    autoscaler({}),
    { scalable: true, autoscaler: 'hpa', minReplicas: 1 },
  ],
  [
    'what it is spread over',
    ({ pod }) =>
      (pod.topologySpreadConstraints = [
        { topologyKey: 'kubernetes.io/hostname' },
      ]),
    { spreadOver: ['nodes'] },
  ],
  [
    'the chart',
    ({ workload }) =>
      (workload.metadata.labels['helm.sh/chart'] = 'web-2-app-1.2.3-rc.1_a'),
    { chart: 'web-2-app' },
  ],
  [
    'the mesh',
    ({ pods }) =>
      (pods[0].spec.initContainers = [
        { name: 'istio-proxy', restartPolicy: 'Always' },
      ]),
    { istio: true },
  ],
  [
    'no selector that takes in a canary',
    ({ pods }) => (pods[0].metadata.ownerReferences[0].name = 'canary-abc'),
    { selector: undefined },
  ],
  [
    'no port that the container does not declare',
    ({ service }) => (service.spec.ports[1].targetPort = 81),
    { unprobed: undefined },
  ],
  [
    'the only port of a Service',
    ({ service }) => (service.spec.ports = [{ port: 80, targetPort: 81 }]),
    { unprobed: { port: 81 }, httpHost: undefined },
  ],
  [
    'no port for UDP',
    ({ service }) => (service.spec.ports = [{ port: 53, protocol: 'UDP' }]),
    { unprobed: undefined },
  ],
  [
    'no second hook or probe',
    ({ app }) =>
      Object.assign(app, { lifecycle: { preStop: {} }, readinessProbe: {} }),
    { unprobed: undefined, abrupt: undefined },
  ],
])('names %s', (_, change, expected) => {
  expect(after(change)).toMatchObject(expected);
});

it("gives nothing for an operator's workload", () => {
  expect(
    after(
      ({ workload }) =>
        (workload.metadata.ownerReferences = [{ controller: true }]),
    ),
  ).toBeUndefined();
});
