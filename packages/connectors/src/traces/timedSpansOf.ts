import { clusterHost } from '@faultline/core';
import type { RecordedSpan } from '@faultline/plugin-chaos-node';
import { fromJaeger, JaegerSpan } from '../formats/traces/dialects/jaeger';
import {
  fromOtlp,
  OtlpResource,
  OtlpSpan,
  serviceOfResource,
} from '../formats/traces/dialects/otlp';
import { identityOf } from '../formats/traces/spans/serviceKey';
import { KIND, Span } from '../formats/traces/spans/Span';

/** A reply is parsed in one piece. */
export const MAX_TIMED_REPLY_BYTES = 6 * 2 ** 20;

const NAMESPACE = 'k8s.namespace.name';
const OTLP_ERROR: unknown[] = [2, 'STATUS_CODE_ERROR'];

interface Reply {
  data?: {
    traceID: string;
    spans: (JaegerSpan & {
      operationName: string;
      startTime: number;
      duration: number;
    })[];
    processes: Record<
      string,
      Pick<JaegerSpan, 'tags'> & { serviceName: string }
    >;
  }[];
  result?: { resourceSpans?: Batch[] };
  batches?: Batch[];
}

interface Batch {
  resource?: OtlpResource;
  scopeSpans?: Scope[];
  instrumentationLibrarySpans?: Scope[];
}

interface Scope {
  spans?: (OtlpSpan & {
    name: string;
    startTimeUnixNano: string;
    endTimeUnixNano: string;
    status?: { code?: number | string };
  })[];
}

/** A consumer's span names its broker too, but calls nobody. */
function calleeOf({
  kind,
  peer,
}: Pick<Span, 'kind' | 'peer'>): string | undefined {
  const name = kind === KIND.consumer ? undefined : peer?.name;
  return name && (clusterHost(name)?.name ?? name);
}

function fromBatch({
  resource,
  scopeSpans,
  instrumentationLibrarySpans,
}: Batch): RecordedSpan[] {
  return (scopeSpans ?? instrumentationLibrarySpans ?? [])
    .flatMap(scope => scope.spans ?? [])
    .map(span => {
      const { traceId, id, parentId, service, kind, peer } = fromOtlp(
        span,
        identityOf(serviceOfResource(resource)).name,
      );
      const attributes = [
        ...(resource?.attributes ?? []),
        ...(span.attributes ?? []),
      ];
      const start = Number(span.startTimeUnixNano) / 1e9;
      return {
        ...{ traceId, id, parentId: parentId || undefined, service, start },
        namespace: attributes.find(({ key }) => key === NAMESPACE)?.value
          ?.stringValue,
        operation: span.name ?? '',
        seconds: Number(span.endTimeUnixNano) / 1e9 - start,
        peer: calleeOf({ kind, peer }),
        failed: OTLP_ERROR.includes(span.status?.code),
      };
    });
}

function spansIn({ data, result, batches }: Reply): RecordedSpan[] {
  const legacy = (data ?? []).flatMap(({ traceID, spans, processes }) =>
    spans.map(span => {
      const { traceId, id, parentId, processId, kind, peer } = fromJaeger(
        span,
        traceID,
      );
      const { serviceName, tags } = processes[processId!];
      const namespace = [...(tags ?? []), ...(span.tags ?? [])].find(
        ({ key }) => key === NAMESPACE,
      );
      return {
        ...{ traceId, id, parentId, service: serviceName },
        namespace: namespace && String(namespace.value),
        operation: span.operationName,
        start: span.startTime / 1e6,
        seconds: span.duration / 1e6,
        peer: calleeOf({ kind, peer }),
        failed: (span.tags ?? []).some(
          ({ key, value }) => key === 'error' && String(value) !== 'false',
        ),
      };
    }),
  );
  return [
    ...legacy,
    ...(result?.resourceSpans ?? batches ?? []).flatMap(fromBatch),
  ].filter(({ start, seconds }) => start > 0 && seconds >= 0);
}

/** The spans of one reply of Tempo, or of Jaeger, whose version 3 sends a document for each trace. */
export function timedSpansOf(reply: Buffer): RecordedSpan[] {
  return reply
    .toString()
    .split(/\n(?={)/)
    .flatMap(document => spansIn(JSON.parse(document)));
}
