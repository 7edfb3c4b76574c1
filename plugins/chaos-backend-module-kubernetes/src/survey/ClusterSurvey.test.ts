import { createMockDirectory } from '@backstage/backend-test-utils';
import { namespaceObject, runningService } from '../__testUtils__/objects';
import { StandInCluster } from '../__testUtils__/StandInCluster';
import { ClusterSurvey } from './ClusterSurvey';

const folder = createMockDirectory();
let cluster;
let survey: ClusterSurvey;
let pages: Record<string, unknown>;

beforeEach(async () => {
  cluster = await StandInCluster.start();
  cluster.intercept = ({ url }, response) => {
    const key = Object.keys(pages).find(end => url.split('?')[0].endsWith(end));
    if (!key && !url.includes('/proxy')) return false;
    const page = key && pages[key];
    return !!response
      .writeHead(key ? 200 : 404)
      .end(typeof page === 'object' ? JSON.stringify(page) : page);
  };
  const entry = { server: cluster.url, 'insecure-skip-tls-verify': true };
  folder.setContent({
    config: JSON.stringify({
      clusters: [{ name: 'one', cluster: entry }],
      users: [{ name: 'me', user: { token: 'marker-own-token' } }],
      contexts: [{ name: 'test', context: { cluster: 'one', user: 'me' } }],
    }),
  });
  survey = await ClusterSurvey.open(folder.resolve('config'), 'test');
});
afterEach(() => cluster.close());

it('finds routes, metrics pages and probes by reading alone, and sends a database nothing', async () => {
  const [web, api, store] = ['web', 'api', 'store'].map(name =>
    runningService(name, 'rides'),
  );
  api[2].spec.containers[0].readinessProbe = {
    httpGet: { path: 'ready', port: 'web' },
  };
  store[1].spec.ports = [{ port: 6379 }];
  cluster.objects = [namespaceObject('rides', {}), ...web, ...api, ...store];
  const paths = ['/app', '/gone', '/(.*)'].map(path => ({
    path,
    backend: { service: { name: 'web' } },
  }));
  pages = {
    '/ingresses': { items: [{ spec: { rules: [{ http: { paths } }] } }] },
    'web-abc-1%3A3000/proxy/app': 'Hello',
    'web-abc-1%3A3000/proxy/metrics': '<html>Any path leads here</html>',
    'web-abc-1%3A3000/proxy/q/metrics': '# TYPE requests_total counter\n',
  };
  const [{ workloads }] = await survey.namespaces(['rides']);
  expect(workloads).toEqual([
    {
      name: 'web',
      routes: ['/app'],
      metricsPath: '/q/metrics',
      probe: { path: '/app' },
    },
    { name: 'api', routes: [], probe: { path: '/ready', port: 3000 } },
    { name: 'store', routes: [] },
  ]);
  expect(
    cluster.calls.filter(
      ({ method, url }) => method !== 'GET' || url.includes('store'),
    ),
  ).toEqual([]);
});

it('refuses a namespace that has opted out', async () => {
  pages = {};
  cluster.objects = [namespaceObject('rides', { 'faultline/drills': 'no' })];
  await expect(survey.namespaces(['rides'])).rejects.toThrow('refuses drills');
});

it('takes the Prometheus that scrapes the namespace', async () => {
  const names = [
    'a/prometheus-node-exporter',
    'prod/prometheus',
    'a/prometheus',
    'b/prometheus',
  ];
  const items = names.map(each => {
    const [namespace, name] = each.split('/');
    return { metadata: { namespace, name }, spec: { ports: [{ port: 9090 }] } };
  });
  pages = {
    '/v1/services': { items },
    '/a/services/prometheus:9090/proxy/api/v1/query': { data: { result: [] } },
    '/proxy/api/v1/query': { data: { result: [{}] } },
  };
  expect(await survey.prometheus(['rides'])).toMatchObject({
    namespace: 'b',
    service: 'prometheus:9090',
  });
});

it("writes a kubeconfig without the person's credentials", () => {
  expect(survey.kubeconfigWith('test.token')).toContain(cluster.url);
  expect(survey.kubeconfigWith('test.token')).not.toContain('marker');
});
