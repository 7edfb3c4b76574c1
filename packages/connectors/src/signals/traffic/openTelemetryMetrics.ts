import {
  histogramNames,
  isGrpcFailure,
  isHttpFailure,
  RequestMetric,
  Side,
} from './RequestMetric';

export const DEFAULT_QUEUE_LAG_METRICS = [
  'messaging_consumer_lag',
  'messaging_queue_depth',
  'kafka_consumer_records_lag_max',
];

export function openTelemetryMetrics(side: Side): RequestMetric[] {
  return [
    {
      protocol: 'http',
      ...histogramNames(`http_${side}_request_duration_seconds`),
      unitMs: 1000,
      statusLabels: ['http_response_status_code', 'error_type'],
      failed: ({ http_response_status_code: status = '', error_type: error }) =>
        isHttpFailure(side, status) ||
        (Boolean(error) && !status.startsWith('4')),
      peerLabel: 'server_address',
    },
    {
      protocol: 'http',
      ...histogramNames(`http_${side}_duration_milliseconds`),
      unitMs: 1,
      statusLabels: ['http_status_code'],
      failed: ({ http_status_code: status }) =>
        !status || isHttpFailure(side, status),
      peerLabel: 'net_peer_name',
    },
    {
      protocol: 'grpc',
      ...histogramNames(`rpc_${side}_duration_milliseconds`),
      unitMs: 1,
      statusLabels: ['rpc_grpc_status_code'],
      failed: labels => isGrpcFailure(side, labels.rpc_grpc_status_code),
      peerLabel: 'server_address',
    },
  ];
}
