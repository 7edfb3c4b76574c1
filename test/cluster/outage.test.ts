import { sampleOfStep } from '@faultline/core';
import { renderKubernetes } from '@faultline/example-shop';
import { waitFor } from '@faultline/test-support';
import {
  applyManifests,
  createScratchNamespace,
  deleteScratchNamespace,
  describeOnLab,
  kubectl,
  labEnvironmentConfig,
  SECOND_NODE,
  TOOLBOX_IMAGE,
} from '../support/lab';
import { entity, startOwnPortal, TEAM } from '../support/ownPortal';

jest.setTimeout(240_000);

const SPREAD = ['cart', 'ads'];
const CALLS = {
  frontend: SPREAD,
  cart: ['cart-store'],
  ads: [],
  'cart-store': [],
  shipping: [],
};

/** `cart` and `ads` have a replica in each zone. `shipping` is another team's, and runs in zone-b. */
function place(object) {
  const { name, labels } = object.metadata;
  if (!object.spec?.template) return object;
  if (name !== 'shipping') labels['faultline/owner'] = TEAM;
  const pod = object.spec.template.spec;
  if (name === 'shipping')
    Object.assign(pod, SECOND_NODE, {
      nodeSelector: { 'kubernetes.io/hostname': 'lab-2' },
    });
  // So that several samples see its new replicas start.
  if (name === 'cart') pod.containers[0].readinessProbe.initialDelaySeconds = 3;
  if (SPREAD.includes(name)) {
    Object.assign(pod, SECOND_NODE);
    pod.topologySpreadConstraints[0].whenUnsatisfiable = 'DoNotSchedule';
  }
  return object;
}

const autoscaler = minReplicas => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'cart' },
  spec: {
    minReplicas,
    maxReplicas: 4,
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'cart' },
  },
});

describeOnLab('the loss of a zone', () => {
  let namespace;
  let own;

  beforeAll(async () => {
    namespace = await createScratchNamespace('outage');
    const objects = await renderKubernetes({
      variant: 'hardened',
      namespace,
      image: TOOLBOX_IMAGE,
      services: Object.keys(CALLS),
      replicas: { frontend: 1, shipping: 1 },
    });
    await applyManifests([...objects.map(place), autoscaler(2)], namespace);
    own = await startOwnPortal({
      entities: Object.entries(CALLS).map(([name, callees]) =>
        entity('Component', name, {
          type: 'service',
          dependsOn: callees.map(callee => `component:${callee}`),
        }),
      ),
      constraints: {
        durationSeconds: 10,
        workloads: {
          rps: 8,
          requests: {
            cart: [{ service: 'frontend', path: '/cart' }],
            ads: [{ service: 'frontend', path: '/' }],
          },
        },
        hypothesis: { minSuccessRate: 0.9, maxP99Ms: 3000 },
      },
      environment: {
        ...labEnvironmentConfig([namespace]),
        runner: 'kubernetes',
        signals: { type: 'metrics', windowSeconds: 2 },
      },
      chaos: {
        drills: {
          sampleSeconds: 0.5,
          baseline: { seconds: 4 },
          recovery: { holdSeconds: 1 },
        },
      },
    });
  });
  afterAll(async () => {
    await own?.stop();
    await deleteScratchNamespace(namespace);
  });

  it("takes the consenting services' pods there and nothing else, and lets a real autoscaler respond", async () => {
    const { portal } = own;
    const { services, experiment } = await waitFor(
      'a plan that can start',
      async () => {
        const plan = await portal.call(
          '/outage?environment=staging&kind=zone&name=zone-b',
        );
        expect(plan.services).toMatchObject([
          { service: 'ads', remaining: 1, faultType: 'pod-failure' },
          { service: 'cart', remaining: 1, faultType: 'pod-failure' },
          {
            service: 'shipping',
            remaining: 0,
            spared: expect.stringContaining('belongs to'),
          },
        ]);
        const { checks } = await portal.call('/previews', {
          experiment: plan.experiment,
        });
        expect(checks.filter(check => !check.passed)).toEqual([]);
        return plan;
      },
      { intervalMs: 1000, timeoutMs: 100_000 },
    );

    const id = await portal.startDrill(experiment);
    await portal.untilLive(id);
    await applyManifests([autoscaler(4)], namespace);
    const report = await portal.until(id);
    expect(report.summary).toMatch(/^Passed/);
    expect(report).toMatchObject({
      title: 'Lose the zone zone-b',
      cleanup: 'confirmed',
    });

    // More of cart's replicas were wanted and not ready than the one that may be affected.
    const ofCart = (await portal.samples(id))
      .filter(({ stage }) => stage === 'inject')
      .map(sample => sampleOfStep(sample, 1).replicas);
    expect(ofCart.some(each => each?.desired - each?.ready > 1)).toBe(true);

    const { items } = JSON.parse(
      await kubectl('get', 'pods', '-n', namespace, '-o', 'json'),
    );
    expect(
      items
        .filter(({ spec }) => spec.ephemeralContainers)
        .map(({ metadata, spec }) => `${metadata.name} ${spec.nodeName}`),
    ).toEqual(services.slice(0, 2).map(({ inside }) => `${inside} lab-2`));
  });
});
