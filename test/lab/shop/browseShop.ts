import { waitFor } from '@faultline/test-support';
import { LabUrls } from '../labSettings';

/** By span name. Between them, they cross every edge of the shop. */
const VISITS: Record<string, { path: string; body?: object }> = {
  'GET /': { path: '/' },
  'GET /products/{id}': { path: '/products/kettle' },
  'POST /cart': { path: '/cart', body: { productId: 'kettle' } },
  'GET /cart': { path: '/cart' },
  'GET /checkout': { path: '/checkout' },
  'POST /checkout': { path: '/checkout', body: {} },
  'GET /assistant': { path: '/assistant' },
};

/** Whether the shop answered well. */
async function visit(shop: string, name: string): Promise<boolean> {
  const { path, body } = VISITS[name];
  const reply = await fetch(shop + path, {
    method: body ? 'POST' : 'GET',
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(10_000),
  });
  await reply.arrayBuffer();
  return reply.ok;
}

async function isTraced(jaeger: string, name: string): Promise<boolean> {
  const query = new URLSearchParams({
    service: 'frontend',
    operation: name,
    tags: JSON.stringify({ 'http.status_code': '200' }),
    limit: '1',
  });
  const reply = await fetch(`${jaeger}/api/traces?${query}`, {
    signal: AbortSignal.timeout(10_000),
  });
  return (await reply.json()).data.length > 0;
}

/** Visits both shops until every page works, and until Jaeger has sampled a trace of each. */
export async function browseShop({
  shop,
  hardenedShop,
  jaeger,
}: LabUrls): Promise<void> {
  const names = Object.keys(VISITS);
  for (const name of names) {
    for (const url of [shop, hardenedShop])
      await waitFor(`${name} at ${url}`, () => visit(url, name));
  }
  await Promise.all(
    names.map(name =>
      waitFor(
        `a trace of ${name} in Jaeger`,
        async () => (await visit(shop, name)) && isTraced(jaeger, name),
        { timeoutMs: 120_000 },
      ),
    ),
  );
}
