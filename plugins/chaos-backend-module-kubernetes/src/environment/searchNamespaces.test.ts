import { LABELS } from '@faultline/plugin-chaos-common';
import { faultName } from '@faultline/plugin-chaos-node';
import { StandInCluster } from '../__testUtils__/StandInCluster';
import { faultContainer } from '../runners/api/containers/faultContainer';
import { KubernetesRunner } from '../runners/api/KubernetesRunner';

const signal = new AbortController().signal;
const drillId = '0a1b2c3d-0000-4000-8000-000000000000';
const name = faultName(drillId);

const LEFTOVERS = [
  {
    kind: 'Job',
    metadata: {
      name: 'load',
      namespace: 'shop',
      labels: {
        'app.kubernetes.io/name': 'faultline-load',
        [LABELS.drill]: drillId,
      },
    },
  },
  {
    kind: 'Pod',
    metadata: { name: 'cart-0', namespace: 'shop', uid: 'uid' },
    spec: {
      ephemeralContainers: [
        faultContainer(
          'toolbox',
          { spec: { kind: 'cpu', cores: 1, loadPercent: 90 }, notes: [] },
          { name, mode: 'wait', seconds: 60 },
        ),
      ],
    },
    status: { ephemeralContainerStatuses: [{ name, state: { running: {} } }] },
  },
];

describe.each([
  ['load', ({ load }) => load.listDrills(signal)],
  [
    'a fault',
    async environment =>
      (await new KubernetesRunner(environment, 25).listLeftovers(signal)).map(
        leftover => leftover.drillId,
      ),
  ],
])('the search for %s left behind, while one namespace refuses,', (_, list) => {
  let cluster;
  let environment;
  beforeEach(async () => {
    cluster = await StandInCluster.start();
    cluster.intercept = ({ url }, response) =>
      url.includes('/deleted/') && !!response.writeHead(403).end();
    environment = await cluster.environment({
      namespaces: ['deleted', 'shop'],
      toolboxImage: 'toolbox',
    });
  });
  afterEach(() => cluster.close());

  it('finds it in the others', async () => {
    cluster.objects = LEFTOVERS;
    expect(await list(environment)).toEqual([drillId]);
  });

  it('does not claim that there is none', async () => {
    await expect(list(environment)).rejects.toThrow('403');
  });
});
