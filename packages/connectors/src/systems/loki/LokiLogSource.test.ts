import { ConfigReader } from '@backstage/config';
import { peerOf } from '../../__testUtils__/peerOf';
import { standIn } from '../../__testUtils__/standIn';
import { LokiLogSource } from './LokiLogSource';

function read(config: object, name = 'cart') {
  const request = {
    deployment: peerOf(name).deployment,
    start: new Date(1e12),
    end: new Date(1e12 + 60_000),
    limit: 50,
  };
  return LokiLogSource.fromConfig(new ConfigReader({ ...config })).logs(
    request,
    new AbortController().signal,
  );
}

describe('LokiLogSource', () => {
  it("reads one workload's lines from all its streams", async () => {
    const result = [
      { stream: { pod: 'a' }, values: [['1000000001500000000', 'one']] },
      {
        stream: { pod: 'b' },
        values: [['1000000002000999999', 'two', { trace: 'x' }]],
      },
    ];
    const { url, requests } = await standIn(() => ({
      data: { resultType: 'streams', result },
    }));
    expect(await read({ url, tenant: 'shop' }, 'ca"rt')).toEqual([
      { at: 1e12 + 1500, text: 'one' },
      { at: 1e12 + 2000, text: 'two' },
    ]);
    expect(requests[0].headers['x-scope-orgid']).toBe('shop');
    expect(Object.fromEntries(requests[0].query)).toMatchObject({
      query: '{service_name="ca\\"rt",namespace="shop"}',
      start: '2001-09-09T01:46:40.000Z',
      limit: '50',
    });
  });

  /** Loki with these streams, each of one line. A selector that fits none gets an empty success. */
  const lokiWith = (streams: Record<string, Record<string, string>>) =>
    standIn(({ query }) => {
      const matchers = [...query.get('query')!.matchAll(/(\w+)="([^"]*)"/g)];
      const result = Object.entries(streams)
        .filter(([, stream]) =>
          matchers.every(([, name, value]) => stream[name] === value),
        )
        .map(([text, stream]) => ({
          stream,
          values: [['1000000001000000000', text]],
        }));
      return { status: 'success', data: { resultType: 'streams', result } };
    });

  it.each<Record<string, string>>([
    { service_name: 'cart', k8s_namespace_name: 'shop' },
    {
      service_name: 'Cart API',
      k8s_deployment_name: 'cart',
      k8s_namespace_name: 'shop',
    },
    { app: 'cart', namespace: 'shop' },
  ])("finds the stream %j, and not another namespace's", async ours => {
    const theirs = JSON.parse(JSON.stringify(ours).replace('shop', 'prod'));
    const { url } = await lokiWith({ ours, theirs });
    expect(await read({ url })).toMatchObject([{ text: 'ours' }]);
  });

  it('keeps to the labels that are configured', async () => {
    const { url, requests } = await lokiWith({
      other: { app: 'cart', namespace: 'shop' },
    });
    expect(
      await read({ url, labels: { service: 'svc', namespace: 'ns' } }),
    ).toEqual([]);
    expect(requests).toHaveLength(1);
  });

  it('names the cause when Loki refuses, misreports or stalls', async () => {
    const refusing = await standIn((_, response) =>
      response.writeHead(401).end('no org id'),
    );
    const misreporting = await standIn(() => ({
      data: { resultType: 'matrix', result: [] },
    }));
    const stalling = await standIn(() => undefined);
    await expect(read({ url: refusing.url })).rejects.toThrow(
      'HTTP 401: no org id',
    );
    await expect(read({ url: misreporting.url })).rejects.toThrow(
      'holds no log streams',
    );
    await expect(
      read({ url: stalling.url, timeoutSeconds: 0.05 }),
    ).rejects.toThrow('did not answer');
  });
});
