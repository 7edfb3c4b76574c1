import { ConfigReader } from '@backstage/config';
import { waitFor } from '@faultline/test-support';
import { peerOf } from '../../__testUtils__/peerOf';
import { standIn } from '../../__testUtils__/standIn';
import { ProbeSignalSource } from './ProbeSignalSource';

const signal = new AbortController().signal;
const request = {
  services: [peerOf('cart'), peerOf('web')],
  maxAgeSeconds: 60,
};

async function probing(answer, config = {}) {
  const { url } = await standIn(answer);
  return new ProbeSignalSource(new ConfigReader(config), {
    async get({ deployment, path }, timeout) {
      const reply = await fetch(`${url}/${deployment.name}${path}`, {
        signal: timeout,
      });
      return { status: reply.status, body: await reply.text() };
    },
  });
}

it('probes each service at its own path, and counts failures', async () => {
  const source = await probing(
    ({ path }, response) =>
      response.writeHead(path === '/web/ready' ? 200 : 503).end(),
    { paths: { web: '/ready' }, timeoutSeconds: 30 },
  );
  expect(await source.check(request, signal)).toMatchObject([
    { passed: false, message: '/healthz of cart answered HTTP 503.' },
  ]);
  const watch = source.watch(request);
  const signals = await waitFor('both probes', async () => {
    const read = await watch.read(signal);
    return read.services.cart && read.services.web && read;
  });
  expect(signals).toMatchObject({
    services: { cart: { errorRate: 1 }, web: { errorRate: 0 } },
    path: null,
  });
});

it('reads a hung service as unknown, and then as failing', async () => {
  const watch = (await probing(() => undefined, { timeoutSeconds: 1.2 })).watch(
    request,
  );
  const first = await watch.read(signal);
  expect(first.services.cart?.errorRate ?? 1).toBe(1);
  const cart = await waitFor(
    'a timeout',
    async () => (await watch.read(signal)).services.cart,
  );
  expect(cart.errorRate).toBe(1);
  expect(cart.p99Ms).toBeGreaterThan(1000);
});

it('refuses a path that is not one', async () => {
  await expect(
    probing(() => ({}), { paths: { web: 'ready' } }),
  ).rejects.toThrow("'paths.web'");
});
