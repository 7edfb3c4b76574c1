import { randomBytes } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';

export const FORMATS = ['jaeger', 'otlp'] as const;
export type Format = (typeof FORMATS)[number];

const SERVICES = 60;
const CALLS_PER_TRACE = 5;

interface MadeSpan {
  id: string;
  parentId?: string;
  service: string;
  kind: 'server' | 'client';
  tags: Record<string, string>;
}

const newId = (bytes: number): string => randomBytes(bytes).toString('hex');

/** Eleven spans: a request, and a tree of calls with both their ends. */
function makeTrace(number: number): MadeSpan[] {
  const server = (index: number, parentId?: string): MadeSpan => ({
    id: newId(8),
    parentId,
    service: `service${index}`,
    kind: 'server',
    tags: {
      'http.request.method': 'GET',
      'url.path': `/items/${number}`,
      'http.response.status_code': '200',
    },
  });
  const servers = [server(0)];
  const clients: MadeSpan[] = [];
  for (let call = 0; call < CALLS_PER_TRACE; call++) {
    const { id: parentId, service } = servers[call >> 1];
    const callee = 1 + ((number + call * 7) % (SERVICES - 1));
    const tags = {
      'http.request.method': 'GET',
      'url.full': `http://service${callee}:8080/items/${number}`,
    };
    clients.push({ id: newId(8), parentId, service, kind: 'client', tags });
    servers.push(server(callee, clients[call].id));
  }
  return [...clients, ...servers];
}

function asJaeger(traceID: string, spans: MadeSpan[]): object[] {
  const services = [...new Set(spans.map(span => span.service))];
  const trace = {
    traceID,
    spans: spans.map(({ id, parentId, service, kind, tags }) => ({
      traceID,
      spanID: id,
      operationName: 'GET /items/{id}',
      references: parentId
        ? [{ refType: 'CHILD_OF', traceID, spanID: parentId }]
        : [],
      startTime: Date.now() * 1000,
      duration: 1500,
      tags: Object.entries({ 'span.kind': kind, ...tags }).map(
        ([key, value]) => ({ key, type: 'string', value }),
      ),
      logs: [],
      processID: `p${services.indexOf(service)}`,
      warnings: null,
    })),
    processes: Object.fromEntries(
      services.map((serviceName, index) => [
        `p${index}`,
        { serviceName, tags: [] },
      ]),
    ),
  };
  return [trace];
}

function asOtlp(traceId: string, spans: MadeSpan[]): object[] {
  const attributes = (tags: object): object[] =>
    Object.entries(tags).map(([key, stringValue]) => ({
      key,
      value: { stringValue },
    }));
  return [...new Set(spans.map(span => span.service))].map(service => ({
    resource: { attributes: attributes({ 'service.name': service }) },
    scopeSpans: [
      {
        scope: { name: 'http' },
        spans: spans
          .filter(span => span.service === service)
          .map(({ id, parentId, kind, tags }) => ({
            traceId,
            spanId: id,
            parentSpanId: parentId,
            name: 'GET /items/{id}',
            kind: kind === 'server' ? 2 : 3,
            startTimeUnixNano: `${Date.now()}000000`,
            endTimeUnixNano: `${Date.now()}500000`,
            attributes: attributes(tags),
            status: {},
          })),
      },
    ],
  }));
}

/** Writes an export of distinct traces, and returns how many spans and calls it holds. */
export function writeExport(
  path: string,
  format: Format,
  bytes: number,
): { spans: number; calls: number } {
  const [key, convert] =
    format === 'jaeger' ? ['data', asJaeger] : ['resourceSpans', asOtlp];
  const file = openSync(path, 'w');
  let written = writeSync(file, `{"${key}":[`);
  let traces = 0;
  for (; written < bytes; traces++) {
    const items = JSON.stringify(convert(newId(16), makeTrace(traces)));
    written += writeSync(file, (traces ? ',' : '') + items.slice(1, -1));
  }
  writeSync(file, ']}');
  closeSync(file);
  return {
    spans: traces * (2 * CALLS_PER_TRACE + 1),
    calls: traces * CALLS_PER_TRACE,
  };
}
