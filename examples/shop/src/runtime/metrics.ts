import { Histogram } from 'prom-client';

// Fine enough that a quantile shows a change of about 20 ms in a fast service.
const BUCKETS_MS = [
  2, 5, 10, 15, 25, 40, 60, 80, 100, 150, 200, 300, 400, 500, 600, 800, 1000,
  1250, 1500, 2000, 3000, 5000, 10_000,
];
const BUCKETS_SECONDS = BUCKETS_MS.map(bound => bound / 1000);

export const httpServerDuration = new Histogram({
  name: 'http_server_request_duration_seconds',
  help: 'Duration of HTTP server requests.',
  labelNames: [
    'http_request_method',
    'http_route',
    'http_response_status_code',
  ],
  buckets: BUCKETS_SECONDS,
});

export const httpClientDuration = new Histogram({
  name: 'http_client_request_duration_seconds',
  help: 'Duration of HTTP client requests.',
  labelNames: ['server_address', 'http_response_status_code', 'error_type'],
  buckets: BUCKETS_SECONDS,
});

export const rpcServerDuration = new Histogram({
  name: 'rpc_server_duration_milliseconds',
  help: 'Duration of inbound RPCs.',
  labelNames: ['rpc_grpc_status_code'],
  buckets: BUCKETS_MS,
});

export const rpcClientDuration = new Histogram({
  name: 'rpc_client_duration_milliseconds',
  help: 'Duration of outbound RPCs.',
  labelNames: ['server_address', 'rpc_grpc_status_code'],
  buckets: BUCKETS_MS,
});
