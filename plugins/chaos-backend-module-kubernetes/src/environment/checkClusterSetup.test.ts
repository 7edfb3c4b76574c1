import { mockServices } from '@backstage/backend-test-utils';
import { SetupCheck } from '@faultline/plugin-chaos-common';
import { namespaceObject } from '../__testUtils__/objects';
import { StandInCluster } from '../__testUtils__/StandInCluster';
import { kubernetesRunnerProvider } from '../runners/api/kubernetesRunnerProvider';
import { chaosMeshRunnerProvider } from '../runners/chaosMesh/chaosMeshRunnerProvider';

const signal = new AbortController().signal;
let cluster: StandInCluster;
let denied: string[];
let engineResources: string[];

beforeEach(async () => {
  cluster = await StandInCluster.start();
  cluster.objects = [namespaceObject('shop')];
  [denied, engineResources] = [[], []];
  cluster.intercept = ({ url, body }, response) => {
    const right = body?.spec.resourceAttributes;
    const reply = right
      ? {
          status: {
            allowed: !denied.includes(right.subresource ?? right.resource),
          },
        }
      : {
          '/version': { gitVersion: 'v1.34.0' },
          '/apis/chaos-mesh.org/v1alpha1': {
            resources: engineResources.map(name => ({ name })),
          },
        }[url];
    return !!reply && !!response.end(JSON.stringify(reply));
  };
});
afterEach(() => cluster.close());

async function failures(config = {}): Promise<SetupCheck[]> {
  const environment = await cluster.environment({
    toolboxImage: 'toolbox:1',
    ...config,
  });
  const logger = mockServices.logger.mock();
  const runners = [kubernetesRunnerProvider, chaosMeshRunnerProvider].map(
    provider => provider.create({ name: 'test', environment, logger })!,
  );
  const checks = await Promise.all(
    [environment, ...runners].map(each => each.checkSetup!(signal)),
  );
  return checks.flat().filter(({ passed }) => !passed);
}

it('passes a prepared cluster, and only asks', async () => {
  expect(await failures()).toMatchObject([
    { id: 'engine-installed', optional: true },
  ]);
  expect(
    cluster.calls.filter(
      ({ method, url }) => method !== 'GET' && !url.endsWith('accessreviews'),
    ),
  ).toEqual([]);
});

it('names each missing right, with the file that grants it', async () => {
  engineResources = ['podchaos'];
  denied = ['statefulsets', 'secrets', 'eviction', 'podchaos'];
  expect(
    (await failures()).map(({ message, remedy }) => `${message} ${remedy}`),
  ).toEqual(
    [
      /may not list statefulsets\.apps\. .* -n shop -f rbac\/role\.yaml/,
      /may not create secrets\./,
      /may not create pods\/eviction\./,
      /may not create podchaos.* -f rbac\/chaos-mesh\.yaml/,
    ].map(words => expect.stringMatching(words)),
  );
});

it('names a namespace without the label, and a missing toolbox', async () => {
  cluster.objects.push({ kind: 'Namespace', metadata: { name: 'ads' } });
  const [label, toolbox] = await failures({
    namespaces: ['shop', 'ads'],
    toolboxImage: undefined,
  });
  expect(label.remedy).toContain(
    'label namespace ads faultline/drills=enabled',
  );
  expect(toolbox).toMatchObject({ id: 'toolbox-image', optional: true });
});

it('says once that the credentials are refused', async () => {
  cluster.intercept = (_, response) => !!response.writeHead(401).end('{}');
  const environment = await cluster.environment();
  expect(await environment.checkSetup(signal)).toMatchObject([
    { id: 'cluster-answers', passed: false },
  ]);
});
