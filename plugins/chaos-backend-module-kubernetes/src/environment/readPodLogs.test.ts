import { namespaceObject, runningService } from '../__testUtils__/objects';
import { StandInCluster } from '../__testUtils__/StandInCluster';

let cluster: StandInCluster;
afterEach(() => cluster.close());

it("reads the application's log where Linkerd has put its proxy first", async () => {
  cluster = await StandInCluster.start();
  cluster.objects = [namespaceObject('shop'), ...runningService('cart')];
  for (const pod of cluster.objects.filter(({ kind }) => kind === 'Pod'))
    pod.spec.containers = [{ name: 'linkerd-proxy' }, { name: 'app' }];
  cluster.intercept = ({ url }, response) => {
    const { pathname, searchParams } = new URL(url, cluster.url);
    if (!pathname.endsWith('/log')) return false;
    response.end(
      `2026-01-01T00:00:01.5Z from ${searchParams.get('container')}\n`,
    );
    return true;
  };
  const { signal } = new AbortController();
  const environment = await cluster.environment();
  const deployment = await environment.find(
    { id: 'cart', annotations: {} },
    signal,
  );
  const entries = await environment.logs(
    {
      deployment: deployment!,
      start: new Date('2026-01-01'),
      end: new Date('2026-01-02'),
      limit: 10,
    },
    signal,
  );
  expect(entries.map(({ text }) => text)).toEqual(['from app', 'from app']);
});
