import { Matcher } from './MetricSample';

export type Side = 'server' | 'client';

export const PRESETS = [
  'opentelemetry',
  'istio',
  'linkerd',
  'span-metrics',
] as const;
export type Preset = (typeof PRESETS)[number];

/**
 * What a metric's shape cannot tell: who writes it, which side it counts, and whom it is about.
 * Status and route labels are not here, since one name has several sets of them.
 */
export interface Dialect {
  writer: string;
  /** Metrics of one view add up, one for each protocol. Two views count the same requests twice. */
  view: string;
  protocol: string;
  side: Side;
  /** A pattern of the counter's plain name. */
  counter: string;
  /** Patterns of a histogram that is a metric of its own, the finest first. */
  histograms?: string[];
  /** For a histogram whose name has no unit. */
  unitMs?: number;
  preset?: Preset;
  /** The labels that name the service, where the metric is written by something else. */
  namedBy?: string[];
  /** How that label spells a service, given a pattern of its names. */
  spelling?(names: string, namespace: string): string;
  namespaceLabel?: string;
  where?: Matcher[];
  peerLabels?: string[];
  /** What a series without any status is. Unknown by default. */
  withoutStatus?: 'success' | 'failure';
  /** It reaches the store in batches, whatever the scrape interval. */
  isFlushed?: boolean;
  /** Its own scrapes count as successes without a route. */
  countsScrapes?: boolean;
}

const is = (label: string, pattern: string): Matcher => ({ label, pattern });
const isNot = (label: string, pattern: string): Matcher => ({
  label,
  pattern,
  negated: true,
});

function libraries(side: Side): Dialect[] {
  const http = { view: 'library', protocol: 'http', side };
  const grpc = { ...http, protocol: 'grpc' };
  const otel = { writer: 'OpenTelemetry', preset: 'opentelemetry' } as const;
  const ownSide: Dialect[] =
    side === 'client'
      ? [
          {
            ...http,
            writer: 'prometheus-net',
            counter: 'httpclient_requests_sent_total',
            histograms: ['httpclient_request_duration_seconds'],
            peerLabels: ['host'],
          },
        ]
      : [
          {
            ...http,
            writer: 'prometheus_flask_exporter',
            counter: 'flask_http_request_duration_seconds_count',
          },
          {
            ...http,
            writer: 'django-prometheus',
            counter: 'django_http_responses_total_by_status_view_method_total',
            histograms: ['django_http_requests_latency_seconds_by_view_method'],
            unitMs: 1000,
          },
          {
            ...http,
            writer: 'yabeda-rails',
            counter: 'rails_requests_total',
            histograms: ['rails_request_duration(_seconds)?'],
            unitMs: 1000,
          },
          {
            ...http,
            writer: 'a Prometheus library',
            counter: 'http_request_duration_seconds_count',
          },
          {
            ...http,
            writer: 'a Prometheus library',
            counter: 'http_requests(_received)?_total',
            histograms: [
              'http_request_duration_highr_seconds',
              'http_request_duration_seconds',
            ],
          },
          {
            ...http,
            writer: 'Traefik',
            counter: 'traefik_entrypoint_request_duration_seconds_count',
            where: [isNot('entrypoint', 'traefik|metrics|ping')],
          },
          {
            ...http,
            writer: 'Envoy',
            view: 'envoy',
            counter: 'envoy_http_downstream_rq_xx',
            histograms: ['envoy_http_downstream_rq_time'],
            unitMs: 1,
            where: [
              isNot('envoy_http_conn_manager_prefix', 'admin|agent|stats'),
            ],
          },
        ];
  return [
    {
      ...http,
      ...otel,
      counter: `http_${side}_request_duration_seconds_count`,
    },
    {
      ...http,
      ...otel,
      counter: `http_${side}_request_duration_count`,
      unitMs: 1000,
      countsScrapes: side === 'server',
    },
    {
      ...http,
      ...otel,
      counter: `http_${side}_duration(_milliseconds)?_count`,
      unitMs: 1,
      withoutStatus: 'failure',
    },
    {
      ...http,
      writer: 'Micrometer',
      counter: `http_${side}_requests_seconds_count`,
    },
    ...ownSide,
    {
      ...grpc,
      ...otel,
      counter: `rpc_${side}_call_duration(_seconds)?_count`,
      unitMs: 1000,
    },
    {
      ...grpc,
      ...otel,
      counter: `rpc_${side}_duration(_milliseconds|_seconds)?_count`,
      unitMs: 1,
    },
    {
      ...grpc,
      writer: 'go-grpc-middleware',
      counter: `grpc_${side}_handled_total`,
      histograms: [`grpc_${side}_handling_seconds`],
    },
    {
      ...grpc,
      writer: 'a gRPC library',
      counter: `grpc_${side}(_processing_duration|_call_duration)?_seconds_count`,
    },
  ];
}

function istio(side: Side): Dialect[] {
  const end = side === 'server' ? 'destination' : 'source';
  const base = {
    writer: 'Istio',
    preset: 'istio',
    protocol: 'any',
    side,
    counter: 'istio_requests_total',
    histograms: ['istio_request_duration_milliseconds'],
    namedBy: [`${end}_workload`],
    namespaceLabel: `${end}_workload_namespace`,
    // The destination's workload is "unknown" on a call that reached no pod.
    peerLabels: ['destination_service_name'],
  } satisfies Partial<Dialect>;
  const waypoint = { view: 'waypoint', where: [is('reporter', 'waypoint')] };
  const sidecar = { view: 'sidecar', where: [is('reporter', end)] };
  if (side === 'client')
    return [
      { ...base, ...sidecar },
      { ...base, ...waypoint },
    ];
  // A request that reaches no pod is reported only by the proxy that tried to deliver it.
  const undelivered = {
    protocol: 'undelivered',
    namedBy: ['destination_service_name'],
    namespaceLabel: 'destination_service_namespace',
  };
  const reachedNoPod = is('destination_workload', 'unknown');
  return [
    { ...base, ...waypoint },
    {
      ...base,
      ...waypoint,
      ...undelivered,
      where: [...waypoint.where, reachedNoPod],
    },
    { ...base, ...sidecar },
    {
      ...base,
      ...sidecar,
      ...undelivered,
      where: [
        is('reporter', 'source'),
        is('response_flags', '.*(UH|UF|UO|URX|NR|NC).*'),
      ],
    },
  ];
}

function linkerd(side: Side): Dialect {
  return {
    writer: 'Linkerd',
    preset: 'linkerd',
    view: 'linkerd',
    protocol: 'any',
    side,
    counter: 'response_total',
    histograms: ['response_latency_ms'],
    peerLabels: ['dst_deployment', 'dst_statefulset'],
    where:
      side === 'server'
        ? // Neither scrapes of the proxy's admin port nor the kubelet's probes are traffic.
          [
            is('direction', 'inbound'),
            isNot('target_port', '4191'),
            isNot('route_name', 'probe'),
          ]
        : [is('direction', 'outbound')],
  };
}

function spanMetrics(side: Side): Dialect[] {
  const base = {
    writer: 'span metrics',
    preset: 'span-metrics',
    view: 'spans',
    protocol: 'any',
    side,
    namedBy: ['service_name', 'service'],
    where: [is('span_kind', `SPAN_KIND_${side.toUpperCase()}`)],
    withoutStatus: 'success',
    isFlushed: true,
  } satisfies Partial<Dialect>;
  const duration = '(traces_span_metrics_)?duration(_milliseconds|_seconds)?';
  return [
    // The histogram comes first: the Collector's counter of calls starts a flush later.
    { ...base, counter: `${duration}_count`, unitMs: 1 },
    {
      ...base,
      counter: '(traces_span_metrics_)?calls(_total)?',
      histograms: [duration],
      unitMs: 1,
    },
    {
      ...base,
      counter: 'traces_spanmetrics_calls_total',
      histograms: ['traces_spanmetrics_latency'],
      unitMs: 1000,
    },
  ];
}

const proxy = { view: 'proxy', protocol: 'any', side: 'server' } as const;

const PROXIES: Dialect[] = [
  {
    ...proxy,
    writer: 'Traefik',
    counter: 'traefik_service_request_duration_seconds_count',
    namedBy: ['exported_service', 'service'],
    spelling: (names, namespace) =>
      `(${names})@[a-z]+|${namespace}-(${names})-([0-9]+|https?|web|grpc|[0-9a-f]{20})@kubernetes[a-z]*`,
  },
  {
    ...proxy,
    writer: 'ingress-nginx',
    counter: 'nginx_ingress_controller_requests',
    histograms: ['nginx_ingress_controller_request_duration_seconds'],
    namedBy: ['exported_service', 'service'],
  },
  {
    ...proxy,
    writer: 'Hubble',
    counter: 'hubble_http_requests_total',
    histograms: ['hubble_http_request_duration_seconds'],
    namedBy: ['destination_workload'],
    namespaceLabel: 'destination_namespace',
    where: [is('reporter', 'server')],
  },
];

/** In the order in which they are preferred. */
export const DIALECTS: Dialect[] = (['server', 'client'] as const).flatMap(
  side => [
    ...libraries(side),
    ...istio(side),
    linkerd(side),
    ...spanMetrics(side),
    ...(side === 'server' ? PROXIES : []),
  ],
);
