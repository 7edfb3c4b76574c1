import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import {
  AzureIdentityStrategy,
  GoogleServiceAccountStrategy,
} from '@backstage/plugin-kubernetes-backend';
import { namespaceObject } from '../__testUtils__/objects';
import { StandInCluster, TOKEN } from '../__testUtils__/StandInCluster';
import { checkClusterNames } from '../environment/checks';
import { backstageCluster } from './backstageCluster';

const signal = new AbortController().signal;
const read = { path: '/api/v1/namespaces/shop' };
let server;
let azure;
let google;

// No cloud is asked. AWS signs with the keys below, and the other two strategies are answered for.
beforeEach(async () => {
  jest.replaceProperty(process, 'env', { AWS_EC2_METADATA_DISABLED: 'true' });
  const answer = ({ prototype }, token) =>
    jest
      .spyOn(prototype, 'getCredential')
      .mockResolvedValue({ type: 'bearer token', token });
  azure = answer(AzureIdentityStrategy, 'from-azure');
  google = answer(GoogleServiceAccountStrategy, 'from-google');
  server = await StandInCluster.start();
  server.objects = [namespaceObject('shop')];
});
afterEach(() => {
  jest.restoreAllMocks();
  return server.close();
});

function connect(locator, more = {}) {
  return backstageCluster({
    name: 'staging',
    config: new ConfigReader({
      kubernetes: { clusterLocatorMethods: [locator] },
      aws: { mainAccount: { accessKeyId: 'AKIDTEST', secretAccessKey: 'x' } },
    }),
    logger: mockServices.logger.mock(),
    gkeUrl: server.url,
    ...more,
  });
}

const configured = fields => ({
  type: 'config',
  clusters: [
    { name: 'staging', url: server.url, skipTLSVerify: true, ...fields },
  ],
});

async function tokenSent(cluster) {
  await cluster.request(read, signal);
  return server.calls.at(-1).headers.authorization.replace('Bearer ', '');
}

it("signs in to EKS with the backend's own keys", async () => {
  const token = await tokenSent(
    await connect(configured({ authProvider: 'aws' })),
  );
  const [version, encoded] = token.split('.');
  const { searchParams } = new URL(
    Buffer.from(encoded, 'base64url').toString(),
  );
  expect(version).toBe('k8s-aws-v1');
  expect(searchParams.get('X-Amz-Credential')).toMatch(/^AKIDTEST\//);
  expect(searchParams.get('X-Amz-SignedHeaders')).toBe('host;x-k8s-aws-id');
});

it.each([
  [{ authProvider: 'azure' }, 'from-azure'],
  [{ authProvider: 'aks' }, 'from-azure'],
  [{ authProvider: 'google' }, 'from-google'],
  [
    { authMetadata: { 'kubernetes.io/auth-provider': 'googleServiceAccount' } },
    'from-google',
  ],
])('signs in to %j once for many calls', async (fields, token) => {
  const cluster = await connect(configured(fields));
  expect([await tokenSent(cluster), await tokenSent(cluster)]).toEqual([
    token,
    token,
  ]);
  expect(azure.mock.calls.length + google.mock.calls.length).toBe(1);
});

it("keeps a cloud's error to itself, and asks again", async () => {
  google.mockRejectedValueOnce(new Error(`Unexpected "${TOKEN}"`));
  const cluster = await connect(configured({ authProvider: 'google' }));
  const { message } = await cluster.request(read, signal).catch(error => error);
  expect(message).toContain('Google Cloud gave the backend no token');
  expect(message).not.toContain(TOKEN);
  expect(await tokenSent(cluster)).toBe('from-google');
});

it('needs a token where only a user can sign in', async () => {
  const locator = configured({ authProvider: 'oidc' });
  await expect(connect(locator)).rejects.toThrow('cluster.token');
  expect(await tokenSent(await connect(locator, { token: TOKEN }))).toBe(TOKEN);
});

it("knows kubectl's proxy", async () => {
  const cluster = await connect(
    { type: 'localKubectlProxy' },
    { name: 'local' },
  );
  expect(cluster.host).toBe('127.0.0.1:8001');
});

describe('the catalog locator', () => {
  const locator = {
    type: 'catalog',
    dangerouslyAllowClusterUrls: ['127.0.0.1'],
    dangerouslyAllowSkipTLSVerify: true,
  };
  const resource = (annotations = {}, namespace = 'default') => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name: 'staging',
      namespace,
      annotations: {
        'kubernetes.io/api-server': server.url,
        'kubernetes.io/api-server-certificate-authority': '',
        'kubernetes.io/auth-provider': 'azure',
        'kubernetes.io/skip-tls-verify': 'true',
        ...annotations,
      },
    },
    spec: { type: 'kubernetes-cluster' },
  });
  const holding = (...entities) => ({
    host: new URL(server.url).host,
    catalog: {
      catalog: catalogServiceMock({ entities }),
      auth: mockServices.auth(),
    },
  });

  it('is asked at the first call, until it answers, and then never again', async () => {
    const options = holding(resource());
    const asked = jest
      .spyOn(options.catalog.catalog, 'getEntities')
      .mockRejectedValueOnce(new Error('It is starting.'));
    const cluster = await connect(locator, options);
    expect(asked).not.toHaveBeenCalled();
    await expect(checkClusterNames(cluster, signal)).rejects.toThrow(
      'Cannot locate the cluster "staging". It is starting.',
    );
    expect(await tokenSent(cluster)).toBe('from-azure');
    expect(await checkClusterNames(cluster, signal)).toMatchObject({
      passed: true,
    });
    expect(asked).toHaveBeenCalledTimes(2);
  });

  it.each([
    [
      'a private address',
      () => [
        { type: 'catalog' },
        holding(
          resource({
            'kubernetes.io/api-server': server.url.replace('http', 'https'),
          }),
        ),
      ],
      'dangerouslyAllowClusterUrls',
    ],
    [
      "the pod's own token",
      () => [
        locator,
        holding(resource({ 'kubernetes.io/auth-provider': 'serviceAccount' })),
      ],
      'cannot use the auth provider',
    ],
    [
      'an address that the configuration does not confirm',
      () => [locator, { ...holding(resource()), host: undefined }],
      'cluster.host',
    ],
    [
      'an address that has changed',
      () => [locator, { ...holding(resource()), host: 'staging.example.com' }],
      'cluster.host',
    ],
    [
      'a namesake',
      () => [locator, holding(resource(), resource({}, 'other'))],
      'find 2 clusters',
    ],
    ['no such cluster', () => [locator, holding()], 'find 0 clusters'],
  ])('refuses %s', async (_, arrange, cause) => {
    const cluster = await connect(...arrange());
    await expect(cluster.request(read, signal)).rejects.toThrow(cause);
    expect(server.calls).toEqual([]);
  });
});

it.each([
  ['public', '127.0.0.1:1'],
  ['dns', 'localhost:2'],
])(
  'finds the %s endpoint of a GKE cluster by its labels',
  async (endpointType, host) => {
    const clusters = ['test', 'live'].map(tier => ({
      name: 'staging',
      resourceLabels: { tier },
      endpoint: '127.0.0.1:1',
      controlPlaneEndpointsConfig: {
        dnsEndpointConfig: { endpoint: 'localhost:2' },
      },
    }));
    server.intercept = (_, response) =>
      !!response.end(JSON.stringify({ clusters }));
    const cluster = await connect({
      type: 'gke',
      projectId: 'shop',
      endpointType,
      matchingResourceLabels: [{ key: 'tier', value: 'test' }],
    });
    expect(await cluster.names(signal)).toMatchObject({ host });
    expect(server.calls).toMatchObject([
      {
        url: '/v1/projects/shop/locations/-/clusters',
        headers: { authorization: 'Bearer from-google' },
      },
    ]);
  },
);
