import { Config } from '@backstage/config';
import { Deployment, FoundMetric } from '@faultline/plugin-chaos-common';
import { readChoice } from '../../../http/configError';
import { LabelNames, ServiceLabels } from '../../../promql/ServiceLabels';
import { promqlLabel, readMatchers } from '../../../promql/promql';
import { Preset, PRESETS } from '../../../signals/discovery/dialects';

interface Names {
  counter: string;
  buckets: string;
  unitMs: number;
  matchers: string[];
  /** The matcher of a failed request. */
  failure: string;
}

/** The series in which a rule about one service is written. */
export interface RuleMetric extends Names {
  /** The labels that name the service in an alert, whether the query keeps them or the rule sets them. */
  kept: string[];
  ruleLabels?: Record<string, string>;
}

const GRPC_FAILURES =
  '(?i)2|4|1[2-5]|unknown|deadline_?exceeded|unimplemented|internal|unavailable|data_?loss';
const OTHER_FAILURES = '(?i)5|5..|.*error|fail.*';

const PRESET_METRICS: Record<Preset, Names & { labels: LabelNames }> = {
  opentelemetry: {
    counter: 'http_server_request_duration_seconds_count',
    buckets: 'http_server_request_duration_seconds_bucket',
    unitMs: 1000,
    labels: { service: 'service', namespace: 'namespace' },
    matchers: [],
    failure: 'http_response_status_code=~"5.."',
  },
  istio: {
    counter: 'istio_requests_total',
    buckets: 'istio_request_duration_milliseconds_bucket',
    unitMs: 1,
    labels: {
      service: 'destination_workload',
      namespace: 'destination_workload_namespace',
    },
    failure: 'response_code=~"5.."',
    matchers: ['reporter="destination"'],
  },
  linkerd: {
    counter: 'response_total',
    buckets: 'response_latency_ms_bucket',
    unitMs: 1,
    failure: 'classification="failure"',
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
    failure: 'status_code="STATUS_CODE_ERROR"',
    matchers: ['span_kind="SPAN_KIND_SERVER"'],
  },
};

export function ruleMetricOf(
  signals: Config,
  deployment: Deployment,
  found?: FoundMetric,
): RuleMetric {
  const preset =
    PRESET_METRICS[
      readChoice(signals, 'preset', [...PRESETS]) ?? 'opentelemetry'
    ];
  const labels = ServiceLabels.fromConfig(signals, preset.labels);
  const named = [...labels.matchers([deployment]), ...readMatchers(signals)];
  const [status] = found?.statusLabels ?? [];
  if (!found || !status)
    return {
      ...preset,
      kept: labels.kept,
      matchers: [...named, ...preset.matchers],
    };
  const { service, namespace } = labels.names;
  return {
    counter: found.counter,
    buckets: `${
      found.histogram ?? found.counter.replace(/_count$/, '')
    }_bucket`,
    unitMs: found.unitMs ?? 1000,
    matchers: found.matchers?.length ? found.matchers : named,
    failure: `${promqlLabel(status)}=~"${
      /rpc/.test(status) ? GRPC_FAILURES : OTHER_FAILURES
    }"`,
    kept: [],
    ruleLabels: {
      [service]: labels.serviceValue(deployment),
      ...(namespace && { [namespace]: deployment.namespace }),
    },
  };
}
