import { ConfigReader } from '@backstage/config';
import { peerOf } from '../../__testUtils__/peerOf';
import { standIn } from '../../__testUtils__/standIn';
import { AlertmanagerSilences } from './AlertmanagerSilences';

const signal = new AbortController().signal;
const drill = {
  drillId: 'd1',
  services: [
    peerOf('cart'),
    peerOf('web.v2'),
    peerOf('ads', { namespace: 'ads' }),
  ],
  endsAt: new Date('2099-01-01T00:00:00Z'),
  createdBy: 'user:default/guest',
};

async function alertmanager({
  failsAt = 0,
  held = [] as object[],
  matchers = { cluster: 'test' } as object,
  rulesUrl = '',
} = {}) {
  const live = new Map();
  let count = 0;
  const { url } = await standIn(({ method, path, body }, response) => {
    if (method === 'GET')
      return held.map(labels => ({ labels, startsAt: '2026-01-01T00:00:00Z' }));
    if (method === 'DELETE')
      return response
        .writeHead(
          live.delete(path.replace('/api/v2/silence/', '')) ? 200 : 404,
        )
        .end();
    if (++count === failsAt) return response.writeHead(500).end();
    live.set(`s${count}`, JSON.parse(body));
    return { silenceID: `s${count}` };
  });
  return {
    live,
    silences: AlertmanagerSilences.fromConfig(
      new ConfigReader({ url, matchers: { ...matchers } }),
      rulesUrl ? new ConfigReader({ url: rulesUrl }) : undefined,
    ),
  };
}

it('silences exactly the reach until the given time, and lifts it harmlessly twice', async () => {
  const { live, silences } = await alertmanager();
  const id = await silences.silence(drill, signal);
  const written = ({ name, isRegex, value }) =>
    `${name}${isRegex ? '=~' : '='}${value}`;
  expect(
    [...live.values()].map(silence => silence.matchers.map(written)),
  ).toEqual([
    ['service=~cart|web\\.v2', 'cluster=test', 'namespace=shop'],
    ['service=~ads', 'cluster=test', 'namespace=ads'],
  ]);
  expect(live.get('s1')).toMatchObject({
    endsAt: '2099-01-01T00:00:00.000Z',
    createdBy: drill.createdBy,
    comment: 'Faultline drill d1',
  });
  await silences.lift(id, signal);
  await silences.lift(id, signal);
  expect(live.size).toBe(0);
});

it('leaves no silence behind when one of several is refused', async () => {
  const { live, silences } = await alertmanager({ failsAt: 2 });
  await expect(silences.silence(drill, signal)).rejects.toThrow('HTTP 500');
  expect(live.size).toBe(0);
});

it('falls back on the configured labels, and says so, when Prometheus fails', async () => {
  const { url } = await standIn((_, response) => response.writeHead(500).end());
  const { live, silences } = await alertmanager({ rulesUrl: url });
  const onDoubt = jest.fn();
  await silences.silence({ ...drill, onDoubt }, signal);
  expect(live.size).toBe(2);
  expect(onDoubt.mock.calls).toEqual([
    [expect.stringMatching(/rules could not be read.*may page.*HTTP 500/)],
  ]);
});

it("learns labels from Alertmanager's alerts where the rules are not known", async () => {
  const { silences } = await alertmanager({
    matchers: {},
    held: [
      { alertname: 'Slow', app: 'cart', kubernetes_namespace: 'shop' },
      { alertname: 'Slow', app: 'cart', kubernetes_namespace: 'prod' },
      { alertname: 'Down', job: 'cart' },
    ],
  });
  const preview = await silences.preview(drill.services, signal);
  expect(preview.silences.slice(2)).toEqual([
    '{app=~"cart", kubernetes_namespace="shop"}',
  ]);
  expect(preview.doubts).toEqual([
    expect.stringContaining('rules are not known'),
  ]);
});

it('spares the alerts of every cluster where it cannot tell which is its own', async () => {
  const { silences } = await alertmanager({
    matchers: {},
    held: [
      { alertname: 'Slow', service: 'ads', namespace: 'ads', cluster: 'prod' },
    ],
  });
  const preview = await silences.preview(drill.services.slice(2), signal);
  expect(preview.silences).toEqual([
    '{service=~"ads", cluster="", namespace="ads"}',
  ]);
  expect(preview.doubts[0]).toMatch(/label cluster are not silenced.*matchers/);
});
