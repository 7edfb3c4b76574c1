import fc from 'fast-check';
import { applicationsOf } from './containers';
import { choosePodPort } from './httpPort';

const SERVING = { ports: [{ containerPort: 8080 }], readinessProbe: {} };
const DEFAULT = 'kubectl.kubernetes.io/default-container';
const chosen = (containers, metadata = {}) =>
  applicationsOf({
    metadata: { name: 'cart-6d5f7c9b8d-x2k4p', ...metadata },
    spec: { containers },
  }).map(({ name }) => name);

it('finds the application among any sidecars, in any order, whichever of them serve', () => {
  const sidecars = [
    'cloud-sql-proxy',
    'vault-agent',
    'envoy',
    'daprd',
    'otel-collector',
    'fluent-bit',
    'oauth2-proxy',
    'linkerd-proxy',
  ];
  fc.assert(
    fc.property(
      fc.shuffledSubarray(sidecars),
      fc.constantFrom('cart', 'server'),
      fc.nat(),
      fc.infiniteStream(fc.constantFrom({}, SERVING)),
      (others, name, at, traits) => {
        const containers = others
          .toSpliced(at % (others.length + 1), 0, name)
          .map(each => ({ name: each, ...traits.next().value }));
        expect(chosen(containers)).toEqual([name]);
      },
    ),
    { seed: 1 },
  );
});

it.each([
  [
    "the workload's name",
    [{ name: 'gate', ...SERVING }, { name: 'cart' }],
    {},
    ['cart'],
  ],
  [
    'a label',
    [{ name: 'gate' }, { name: 'envoy' }],
    { labels: { app: 'envoy' } },
    ['envoy'],
  ],
  [
    'its image',
    [
      { name: 'a', ...SERVING },
      { name: 'b', image: 'r.test:5000/shop/cart:2' },
    ],
    {},
    ['b'],
  ],
  [
    "a helper's image",
    [{ name: 'a', image: 'envoyproxy/envoy:v1' }, { name: 'b' }],
    {},
    ['b'],
  ],
  ['its port', [{ name: 'a' }, { name: 'b', ...SERVING }], {}, ['b']],
  [
    "its owner's word",
    [{ name: 'gate' }, { name: 'cart' }],
    { annotations: { [DEFAULT]: 'gate' } },
    ['gate'],
  ],
  [
    "more than Istio's word",
    [{ name: 'gate' }, { name: 'cart' }],
    { annotations: { [DEFAULT]: 'gate', 'sidecar.istio.io/status': '{}' } },
    ['cart'],
  ],
  [
    'nothing',
    [
      { name: 'a', ...SERVING },
      { name: 'b', ...SERVING },
    ],
    {},
    ['a', 'b'],
  ],
])('goes by %s', (_, containers, metadata, expected) => {
  expect(chosen(containers, metadata)).toEqual(expected);
});

it.each([
  ['/metrics', undefined, 9464],
  ['/metrics', '{"scrape":"true","path":"","port":"9100"}', 9100],
  ['/q/metrics', '{"scrape":"true","path":"/q/metrics","port":"9100"}', 9100],
  ['/stats/prometheus', undefined, 15020],
])(
  "looks past Istio's annotations for %s, where its proxy holds %s",
  (path, value, port) => {
    const pod = {
      metadata: {
        annotations: {
          'prometheus.io/path': '/stats/prometheus',
          'prometheus.io/port': '15020',
        },
      },
      spec: {
        containers: [
          { name: 'app', ports: [{ name: 'metrics', containerPort: 9464 }] },
        ],
        initContainers: [
          {
            name: 'istio-proxy',
            restartPolicy: 'Always',
            env: [{ name: 'ISTIO_PROMETHEUS_ANNOTATIONS', value }],
          },
        ],
      },
    };
    expect(choosePodPort(pod, path, { port: 80 }).port).toBe(port);
  },
);
