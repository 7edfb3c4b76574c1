import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import { rpcClientDuration } from '../../runtime/metrics';
import { ServiceContext } from '../../runtime/Service';
import { Span } from '../../runtime/Tracer';
import { CallError, withPolicy } from '../../runtime/withPolicy';
import { CURRENCY_SERVICE, Rate, RPC_TAGS } from './definition';

const labels = (code: status) => ({
  server_address: 'currency',
  rpc_grpc_status_code: code,
});

/** Gives a function that asks for an exchange rate, over one long-lived gRPC connection. */
export function connectToCurrency({
  settings,
  tracer,
  urlOf,
}: ServiceContext): (currency: string) => Promise<Rate> {
  const policy = settings.calls.currency;
  const { path, requestSerialize, responseDeserialize } =
    CURRENCY_SERVICE.GetRate;
  const client = new Client(
    new URL(urlOf('currency')).host,
    credentials.createInsecure(),
    {
      'grpc.enable_channelz': 0,
      'grpc.enable_http_proxy': 0,
      'grpc.service_config_disable_resolution': 1,
      // By default a client can stay away for minutes from a server that is back.
      'grpc.initial_reconnect_backoff_ms': 200,
      'grpc.max_reconnect_backoff_ms': 1000,
      'grpc.dns_min_time_between_resolutions_ms': 1000,
      // Notices a peer that vanished without closing the connection.
      'grpc.keepalive_time_ms': 10_000,
      'grpc.keepalive_timeout_ms': 10_000,
    },
  );
  client.getChannel().getConnectivityState(true);
  for (const code of [status.OK, status.DEADLINE_EXCEEDED, status.UNAVAILABLE])
    rpcClientDuration.zero(labels(code));

  const attempt = (currency: string, { traceparent }: Span) =>
    new Promise<Rate>((resolve, reject) => {
      const started = performance.now();
      const metadata = new Metadata({ waitForReady: true });
      metadata.set('traceparent', traceparent);
      client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        { currency },
        metadata,
        { deadline: Date.now() + policy.timeoutMs },
        (error, rate) => {
          rpcClientDuration.observe(
            labels(error?.code ?? status.OK),
            performance.now() - started,
          );
          if (error) reject(new CallError('currency', status[error.code]));
          else resolve(rate as Rate);
        },
      );
    });

  return currency =>
    withPolicy(
      policy,
      () =>
        tracer.inSpan(
          {
            name: 'shop.Currency/GetRate',
            kind: 'CLIENT',
            peer: 'currency',
            tags: RPC_TAGS,
          },
          span => attempt(currency, span),
        ),
      () => ({ currency: 'USD', rate: 1 }),
    );
}
