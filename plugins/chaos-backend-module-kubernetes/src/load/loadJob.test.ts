import { orderSecret } from './loadJob';

it('leaves a toolbox of an earlier release only the requests that it can send', () => {
  const written = request => {
    const order = { plan: { requests: [request] }, baseUrls: {} };
    return JSON.parse(
      orderSecret({ metadata: {} }, order).stringData['order.json'],
    );
  };
  const plain = { method: 'GET', path: '/' };
  const checked = { ...plain, expectedBody: { contains: 'total' } };
  expect(written(plain).plan.requests).toEqual([plain]);
  expect(written(checked)).toMatchObject({
    plan: { requests: [] },
    requests: [checked],
  });
});
