import { LabelNames } from '../../prometheus';
import { openTelemetryMetrics } from '../traffic/openTelemetryMetrics';
import {
  isGrpcFailure,
  isHttpFailure,
  RequestMetric,
  Side,
} from '../traffic/RequestMetric';

export interface PresetMetric extends RequestMetric {
  /** The labels that name the service that serves, or on the client side the one that calls. */
  labels: LabelNames;
  matchers: string[];
}

function openTelemetry(side: Side): PresetMetric[] {
  return openTelemetryMetrics(side).map(metric => ({
    ...metric,
    labels: { service: 'service', namespace: 'namespace' },
    matchers: [],
  }));
}

function istio(side: Side): PresetMetric[] {
  const end = side === 'server' ? 'destination' : 'source';
  // Both ends report each request. In ambient mode only a waypoint does.
  return [end, 'waypoint'].map(reporter => ({
    protocol: 'any',
    counter: 'istio_requests_total',
    buckets: 'istio_request_duration_milliseconds_bucket',
    unitMs: 1,
    statusLabels: ['response_code', 'grpc_response_status'],
    failed: labels =>
      isHttpFailure(side, labels.response_code) ||
      isGrpcFailure(side, labels.grpc_response_status),
    // The destination's workload is "unknown" on a call that reached no pod.
    peerLabel: 'destination_service_name',
    labels: {
      service: `${end}_workload`,
      namespace: `${end}_workload_namespace`,
    },
    matchers: [`reporter="${reporter}"`],
  }));
}

function linkerd(side: Side): PresetMetric[] {
  const kinds = ['deployment', 'statefulset'];
  return kinds.flatMap(kind =>
    (side === 'server' ? [kind] : kinds).map(peerKind => ({
      protocol: `${kind} to ${peerKind}`,
      counter: 'response_total',
      buckets: 'response_latency_ms_bucket',
      unitMs: 1,
      statusLabels: ['classification', 'status_code'],
      failed: labels =>
        labels.classification === 'failure' ||
        isHttpFailure(side, labels.status_code),
      peerLabel: `dst_${peerKind}`,
      labels: { service: kind, namespace: 'namespace' },
      matchers:
        side === 'server'
          ? // Neither scrapes of the proxy's admin port nor the kubelet's probes are traffic.
            [
              'direction="inbound"',
              'target_port!="4191"',
              'route_name!="probe"',
            ]
          : ['direction="outbound"'],
    })),
  );
}

function spanMetrics(side: Side): PresetMetric[] {
  const spellings = [
    [
      'traces_span_metrics_calls_total',
      'traces_span_metrics_duration_milliseconds_bucket',
      1,
      'service_name',
    ],
    ['calls_total', 'duration_milliseconds_bucket', 1, 'service_name'],
    [
      'traces_spanmetrics_calls_total',
      'traces_spanmetrics_latency_bucket',
      1000,
      'service',
    ],
  ] as const;
  return spellings.map(([counter, buckets, unitMs, service]) => ({
    protocol: 'any',
    counter,
    buckets,
    unitMs,
    statusLabels: ['status_code'],
    failed: labels => labels.status_code === 'STATUS_CODE_ERROR',
    peerLabel: 'peer_service',
    labels: { service },
    matchers: [`span_kind="SPAN_KIND_${side.toUpperCase()}"`],
  }));
}

export const PRESETS = {
  opentelemetry: openTelemetry,
  istio,
  linkerd,
  'span-metrics': spanMetrics,
};

export type PresetName = keyof typeof PRESETS;
