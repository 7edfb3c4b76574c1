import {
  basicFaultSchema,
  BASIC_FAULT_TYPES,
} from '@faultline/plugin-chaos-common';
import fc from 'fast-check';
import { parse } from 'yaml';
import { orderOf } from '../containers/faultContainer';
import { kubernetesRunnerProvider } from '../kubernetesRunnerProvider';
import { planFault } from './planFault';
import { parseQuantity } from './podTraits';

const NOW = Date.parse('2026-01-01T00:00:00Z');
const SETTINGS = {
  environment: 'test',
  toolboxImage: 'toolbox:1',
  maxContainersPerPod: 2,
};
const DRILL = '11111111-2222-4333-8444-555555555555';
const APP = {
  name: 'app',
  ports: [{ name: 'web', containerPort: 8080 }],
  resources: { limits: { cpu: '200m', memory: '100Mi' } },
  readinessProbe: { httpGet: { port: 'web' } },
  volumeMounts: [
    { name: 'data', mountPath: '/data' },
    { name: 'host', mountPath: '/data/logs' },
  ],
};
const SIDECAR = { name: 'istio-proxy', resources: APP.resources };

function workload(
  name: string,
  {
    spec = {},
    metadata = {},
    ports = [{ port: 80, targetPort: 'web' }],
    clusterIP = '10.96.0.7',
  }: any = {},
): any {
  const volumes = [
    { name: 'data', emptyDir: {} },
    { name: 'host', hostPath: { path: '/var/log' } },
  ];
  return {
    pods: [0, 1].map(index => ({
      metadata: {
        name: `${name}-${index}`,
        namespace: 'shop',
        uid: `uid-${index}`,
        ...metadata,
      },
      spec: { containers: [APP], volumes, ...spec },
    })),
    services: [
      {
        metadata: { name, namespace: 'shop' },
        spec: { clusterIP, clusterIPs: [clusterIP], ports },
      },
    ],
    slices: [
      {
        metadata: { labels: { 'kubernetes.io/service-name': name } },
        ports: [{ ...ports[0], port: 8080 }],
        endpoints: [{ addresses: ['10.244.0.9'], hostname: `${name}-0` }],
      },
    ],
  };
}

function plan(
  fault: object,
  { target = {}, on, called, replicas = ['cart-0'], settings }: any = {},
): any {
  const request: any = {
    drillId: DRILL,
    fault: basicFaultSchema.parse({ durationSeconds: 30, ...fault }),
    target: {
      service: { id: 'cart', annotations: {} },
      deployment: { namespace: 'shop', name: 'cart' },
    },
    dependency: on && { service: { id: 'store', annotations: {}, ...on } },
    replicas,
    deadline: '2026-01-01T00:01:00Z',
  };
  return planFault(
    {
      request,
      target: workload('cart', target),
      dependency: called && workload('store', called),
    },
    { ...SETTINGS, ...settings },
    NOW,
  );
}

const specOf = (...args: Parameters<typeof plan>): any =>
  orderOf(plan(...args).state.container)!.spec;
const host = (value: string) => ({
  on: { annotations: { 'faultline/host': value } },
});
const AMBIENT = {
  metadata: { annotations: { 'ambient.istio.io/redirection': 'enabled' } },
};

describe('planFault', () => {
  it('plans exactly the faults in the table, and only for the named pods', () => {
    const { application, ...rest } = Object.fromEntries(
      BASIC_FAULT_TYPES.map(type => [type, type]),
    );
    expect(Object.keys(kubernetesRunnerProvider.faults).sort()).toEqual(
      Object.keys(rest).sort(),
    );
    for (const type of Object.keys(rest))
      expect(plan({ type }).state.pods).toEqual([
        { name: 'cart-0', uid: 'uid-0' },
      ]);
    expect(() => plan({ type: application, name: 'deadlock' })).toThrow(
      'hook runner',
    );
  });

  it.each([
    ['latency', { target: { spec: { hostNetwork: true } } }, 'whole node'],
    ['pod-failure', { target: { spec: { hostNetwork: true } } }, 'whole node'],
    [
      'cpu-stress',
      { target: { spec: { containers: [APP, { name: 'logs' }] } } },
      'logs has no cpu limit',
    ],
    [
      'memory-pressure',
      { target: { spec: { initContainers: [{ name: 'migrate' }] } } },
      'migrate has no memory limit',
    ],
    ['container-kill', { target: { spec: { hostPID: true } } }, 'hostPID'],
    [
      'container-kill',
      { target: { spec: { shareProcessNamespace: true } } },
      'shareProcessNamespace',
    ],
    [
      'latency',
      { target: { spec: { initContainers: [SIDECAR] } } },
      'mesh sidecar istio-proxy',
    ],
    [
      'http-error',
      { target: { spec: { containers: [SIDECAR, APP] } } },
      'mesh sidecar istio-proxy',
    ],
    ['packet-loss', { target: AMBIENT }, 'ambient mesh'],
    ['http-error', host('api.example.com:443'), 'called over https'],
    [
      'http-error',
      { on: { annotations: { 'faultline/protocol': 'gRPC' } }, called: {} },
      'called over grpc',
    ],
    [
      'http-error',
      {
        on: {},
        called: { ports: [{ port: 80, appProtocol: 'kubernetes.io/h2c' }] },
      },
      'called over h2c',
    ],
    ['http-error', { on: { type: 'database' }, called: {} }, 'called over tcp'],
    ['partition', { on: {} }, 'no known address'],
    ['partition', host('example.com'), 'not a host and a port'],
    ['partition', host('a; flush ruleset:80'), 'not a host and a port'],
    ['partition', host('example.com:99999'), 'not a host and a port'],
    ['dns-failure', host('10.0.0.1:80'), 'called by its address'],
    ['cpu-stress', { on: {}, called: {} }, 'cannot be aimed at one dependency'],
    [
      'disk-fill',
      { target: { spec: { containers: [{ name: 'app' }] } } },
      "node's disk",
    ],
    ['pod-kill', { replicas: ['other-0'] }, 'other-0 is not a pod of cart'],
    ['pod-kill', { replicas: [] }, 'No pod is named'],
    [
      'latency',
      { settings: { toolboxImage: undefined } },
      'chaos.environments.test.toolboxImage',
    ],
  ])('refuses %s (%#)', (type, options, reason) => {
    expect(() => plan({ type }, options)).toThrow(reason);
  });

  it('allows through a mesh what needs no proxy, and says so', () => {
    for (const target of [{ spec: { containers: [SIDECAR, APP] } }, AMBIENT]) {
      expect(
        plan({ type: 'partition' }, { target, on: {}, called: {} }).notes[0],
      ).toContain('mesh');
    }
  });

  it("covers a Service's address and its endpoints, a headless name, and an outside host", () => {
    const destinations = (options: object) =>
      specOf({ type: 'partition' }, options).scope.destinations;
    const endpoint = { host: '10.244.0.9', port: 8080 };
    expect(destinations({ on: {}, called: {} })).toEqual([
      { host: '10.96.0.7', port: 80 },
      endpoint,
    ]);
    expect(destinations({ on: {}, called: { clusterIP: 'None' } })).toEqual([
      { host: 'store.shop.svc', port: 8080 },
      endpoint,
    ]);
    expect(destinations(host(' API.Example.com:443 '))).toEqual([
      { host: 'api.example.com', port: 443 },
    ]);
    expect(destinations(host('[fd00::1]:5432'))).toEqual([
      { host: 'fd00::1', port: 5432 },
    ]);
  });

  it('leaves a metrics port alone, and knows which port is probed', () => {
    const ports = [
      { port: 80, targetPort: 'web' },
      { name: 'http-metrics', port: 9464 },
    ];
    expect(
      specOf({ type: 'latency' }, { target: { ports } }).scope,
    ).toMatchObject({ ports: [8080], probePorts: [8080] });
  });

  it("takes the application's container, not the sidecar, and lists the choices for a wrong name", () => {
    const target = { spec: { containers: [SIDECAR, APP] } };
    expect(
      plan({ type: 'container-kill' }, { target }).state.container
        .targetContainerName,
    ).toBe('app');
    expect(() =>
      plan({ type: 'container-kill', container: 'web' }, { target }),
    ).toThrow('istio-proxy, app');
  });

  it('takes a native sidecar by name, but no container that has ended', () => {
    const initContainers = [
      { ...SIDECAR, restartPolicy: 'Always' },
      { ...SIDECAR, name: 'migrate' },
    ];
    const inContainer = (container: string) =>
      plan(
        { type: 'memory-pressure', container },
        { target: { spec: { initContainers } } },
      );
    expect(inContainer('istio-proxy').state.container.targetContainerName).toBe(
      'istio-proxy',
    );
    expect(() => inContainer('migrate')).toThrow('has no container migrate');
  });

  it('asks for a container where nothing tells them apart, but only if the fault needs one', () => {
    const target = {
      spec: { containers: ['a', 'b'].map(name => ({ ...APP, name })) },
    };
    expect(() => plan({ type: 'container-kill' }, { target })).toThrow(
      /Nothing tells.*one of a, b/,
    );
    for (const type of ['cpu-stress', 'latency', 'pod-kill'])
      expect(plan({ type }, { target }).state.pods).toHaveLength(1);
  });

  it('names the annotation that limits an injected proxy', () => {
    const initContainers = [
      { name: 'linkerd-init' },
      { name: 'linkerd-proxy' },
    ];
    expect(() =>
      plan({ type: 'cpu-stress' }, { target: { spec: { initContainers } } }),
    ).toThrow(
      'Set the annotation config.linkerd.io/proxy-cpu-limit on the pod template.',
    );
  });

  it.each(['cpu-stress', 'memory-pressure', 'container-kill', 'disk-fill'])(
    'does %s as the user that OpenShift gave the pod, and never as root in a pod that is not',
    type => {
      const stateUnder = (securityContext: object) =>
        plan(
          { type },
          { target: { spec: { containers: [{ ...APP, securityContext }] } } },
        ).state;
      expect(
        stateUnder({ runAsUser: 1_000_680_000 }).container.securityContext
          .runAsUser,
      ).toBe(1_000_680_000);
      const { securityContext } = stateUnder({ runAsNonRoot: true }).container;
      expect(securityContext).toMatchObject({ runAsNonRoot: true });
      expect(securityContext.capabilities).toEqual({ drop: ['ALL'] });
    },
  );

  it("follows only those of a dependency's ports that the fault can act on", () => {
    const ports = [
      { name: 'http', port: 80 },
      { name: 'grpc', port: 9090 },
    ];
    const followed = (type: string) =>
      plan({ type }, { on: {}, called: { ports } }).state.follows;
    expect(followed('partition')).toEqual({
      namespace: 'shop',
      services: ['store'],
      portNames: ['http', 'grpc'],
    });
    expect(followed('http-error').portNames).toEqual(['http']);
  });

  it("fills the volume that holds the path, and never the node's own folders", () => {
    expect(
      plan({ type: 'disk-fill', path: '/data/cache' }).state.container
        .volumeMounts[0].name,
    ).toBe('data');
    expect(() => plan({ type: 'disk-fill', path: '/data/logs/app' })).toThrow(
      'Give one of these paths: /data.',
    );
    expect(() => plan({ type: 'disk-fill', path: '/database' })).toThrow(
      'no writable',
    );
  });

  it('caps the containers of drills in a pod, and counts nobody else’s', () => {
    const holding = (...names: string[]) => ({
      target: { spec: { ephemeralContainers: names.map(name => ({ name })) } },
    });
    expect(
      plan(
        { type: 'latency' },
        holding('debugger', `faultline-${DRILL}`),
      ).notes.at(-1),
    ).toContain('number 2 of at most 2');
    expect(() =>
      plan(
        { type: 'latency' },
        holding(`faultline-${DRILL}`, `faultline-${DRILL}`),
      ),
    ).toThrow('kubectl delete pod -n shop cart-0');
  });

  it("carries any body unchanged, as data, in the drill's container and in the manifest", () => {
    const text = fc.array(
      fc.oneof(
        fc.string({ unit: 'grapheme' }),
        fc.constantFrom('$(HOME)', '$$', '\\$', '\n---\n', '"'),
      ),
      { maxLength: 8 },
    );
    fc.assert(
      fc.property(text, parts => {
        const body = parts.join('');
        const { state, manifest } = plan({ type: 'http-error', body });
        for (const container of [
          state.container,
          parse(manifest.text).spec.ephemeralContainers[0],
        ]) {
          expect((orderOf(container)!.spec as any).fault.body).toBe(body);
          expect(container.env[0].value).not.toContain('$');
          expect(container.command).toEqual(
            plan({ type: 'partition' }).state.container.command,
          );
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('takes memory as a share of the limit, however that is written', () => {
    expect(
      specOf({ type: 'memory-pressure', percentOfLimit: 50 }).totalBytes,
    ).toBe(50 * 1024 * 1024);
    expect(
      ['1Gi', '1G', '129e6', '500k', '1500m', '42'].map(parseQuantity),
    ).toEqual([2 ** 30, 1e9, 129e6, 5e5, 1.5, 42]);
  });
});
