import { timedSpansOf } from './timedSpansOf';

const attribute = (key: string, stringValue: string) => ({
  key,
  value: { stringValue },
});
const batch = {
  resource: {
    attributes: [
      attribute('service.name', 'cart'),
      attribute('k8s.namespace.name', 'shop'),
    ],
  },
  scopeSpans: [
    {
      spans: [
        {
          traceId: 'aa',
          spanId: 'bb',
          parentSpanId: 'cc',
          name: 'GET',
          kind: 3,
          attributes: [attribute('server.address', 'store.shop.svc')],
          status: { code: 'STATUS_CODE_ERROR' },
          startTimeUnixNano: '10000000000',
          endTimeUnixNano: '10500000000',
        },
      ],
    },
  ],
};
const trace = {
  traceID: 'aa',
  processes: {
    p1: {
      serviceName: 'cart',
      tags: [{ key: 'k8s.namespace.name', value: 'shop' }],
    },
  },
  spans: [
    {
      spanID: 'bb',
      processID: 'p1',
      references: [{ refType: 'CHILD_OF', spanID: 'cc' }],
      operationName: 'GET',
      tags: [
        { key: 'span.kind', value: 'client' },
        { key: 'peer.service', value: 'store' },
        { key: 'error', value: true },
      ],
      startTime: 10e6,
      duration: 0.5e6,
    },
  ],
};

it.each([
  ["Jaeger's legacy API", { data: [trace] }],
  ["Jaeger's version 3", { result: { resourceSpans: [batch] } }],
  ['Tempo', { batches: [batch] }],
])('reads the times, peer and outcome of spans from %s', (_, reply) => {
  expect(timedSpansOf(Buffer.from(JSON.stringify(reply)))).toEqual([
    {
      traceId: 'aa',
      id: 'bb',
      parentId: 'cc',
      service: 'cart',
      namespace: 'shop',
      operation: 'GET',
      start: 10,
      seconds: 0.5,
      peer: 'store',
      failed: true,
    },
  ]);
});

it('reads every document that version 3 streams', () => {
  const line = `${JSON.stringify({ result: { resourceSpans: [batch] } })}\n`;
  expect(timedSpansOf(Buffer.from(line.repeat(3)))).toHaveLength(3);
});
