// Sends a few requests to the sandbox, and saves their spans as Jaeger's API would give them.
import { repoPath, serve, waitFor } from '@faultline/test-support';
import { writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSandbox } from './sandbox/startSandbox';

interface ZipkinSpan {
  traceId: string;
  id: string;
  parentId?: string;
  name: string;
  kind: string;
  timestamp: number;
  duration: number;
  localEndpoint: { serviceName: string };
  tags: Record<string, string>;
}

// Every edge gets at least 10 calls, below which ChaosRank drops it.
const REQUESTS = [
  { count: 14, method: 'GET', path: '/' },
  { count: 6, method: 'GET', path: '/products/kettle' },
  { count: 3, method: 'POST', path: '/cart', body: '{"productId":"mug"}' },
  { count: 9, method: 'GET', path: '/cart' },
  { count: 4, method: 'GET', path: '/checkout' },
  { count: 10, method: 'GET', path: '/assistant?question=kettle' },
  { count: 10, method: 'POST', path: '/checkout' },
];
const SILENCE_MS = 3000;

function toJaegerTrace(traceID: string, spans: ZipkinSpan[]): object {
  const services = [...new Set(spans.map(s => s.localEndpoint.serviceName))];
  const processId = (name: string) => `p${services.indexOf(name) + 1}`;
  return {
    traceID,
    spans: spans.map(span => ({
      traceID,
      spanID: span.id,
      operationName: span.name,
      references: span.parentId
        ? [{ refType: 'CHILD_OF', traceID, spanID: span.parentId }]
        : [],
      startTime: span.timestamp,
      duration: span.duration,
      tags: Object.entries({
        'span.kind': span.kind.toLowerCase(),
        ...span.tags,
      }).map(([key, value]) => ({ key, type: 'string', value })),
      processID: processId(span.localEndpoint.serviceName),
    })),
    processes: Object.fromEntries(
      services.map(name => [processId(name), { serviceName: name, tags: [] }]),
    ),
  };
}

async function record(): Promise<ZipkinSpan[]> {
  const spans: ZipkinSpan[] = [];
  const collector = await serve(async (request, response) => {
    spans.push(...((await json(request)) as ZipkinSpan[]));
    response.writeHead(202).end();
  });
  const sandbox = await startSandbox({
    collectorUrl: collector.url,
    sampleRatio: 1,
  });
  for (const { count, path, ...init } of REQUESTS) {
    for (let sent = 0; sent < count; sent++) {
      const response = await fetch(sandbox.url + path, init);
      const body = await response.text();
      if (!response.ok) throw new Error(`${path} failed: ${body}`);
    }
  }
  await waitFor('the last span', async () => {
    const before = spans.length;
    await sleep(SILENCE_MS);
    return spans.length === before;
  });
  await Promise.all([sandbox.stop(), collector.close()]);
  return spans.sort((a, b) => a.timestamp - b.timestamp);
}

record().then(spans => {
  const lines = [...new Set(spans.map(span => span.traceId))].map(id =>
    JSON.stringify(
      toJaegerTrace(
        id,
        spans.filter(span => span.traceId === id),
      ),
    ),
  );
  return writeFile(
    repoPath('examples/traces/shop.json'),
    `{"data":[\n${lines.join(',\n')}\n]}\n`,
  );
});
