import { LabelNames } from '../prometheus';
import { Preset } from '../signals/discovery/dialects';

export interface RuleMetric {
  counter: string;
  buckets: string;
  unitMs: number;
  labels: LabelNames;
  matchers: string[];
}

/** The metric in which a rule is written for each preset. */
export const RULE_METRICS: Record<Preset, RuleMetric> = {
  opentelemetry: {
    counter: 'http_server_request_duration_seconds_count',
    buckets: 'http_server_request_duration_seconds_bucket',
    unitMs: 1000,
    labels: { service: 'service', namespace: 'namespace' },
    matchers: [],
  },
  istio: {
    counter: 'istio_requests_total',
    buckets: 'istio_request_duration_milliseconds_bucket',
    unitMs: 1,
    labels: {
      service: 'destination_workload',
      namespace: 'destination_workload_namespace',
    },
    matchers: ['reporter="destination"'],
  },
  linkerd: {
    counter: 'response_total',
    buckets: 'response_latency_ms_bucket',
    unitMs: 1,
    labels: { service: 'deployment', namespace: 'namespace' },
    matchers: [
      'direction="inbound"',
      'target_port!="4191"',
      'route_name!="probe"',
    ],
  },
  'span-metrics': {
    counter: 'traces_span_metrics_calls_total',
    buckets: 'traces_span_metrics_duration_milliseconds_bucket',
    unitMs: 1,
    labels: { service: 'service_name' },
    matchers: ['span_kind="SPAN_KIND_SERVER"'],
  },
};
