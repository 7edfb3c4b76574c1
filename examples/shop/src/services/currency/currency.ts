import { promisify } from 'node:util';
import {
  handleUnaryCall,
  Server,
  ServerCredentials,
  status,
} from '@grpc/grpc-js';
import { rpcServerDuration } from '../../runtime/metrics';
import { Service } from '../../runtime/Service';
import { GRPC_PORT } from '../../runtime/settings';
import { CURRENCY_SERVICE, Rate, RPC_TAGS } from './definition';

const RATES = new Map(Object.entries({ USD: 1, EUR: 0.92, GBP: 0.79 }));

export const currency: Service = async ({ host, tracer }) => {
  rpcServerDuration.zero({ rpc_grpc_status_code: status.OK });
  const GetRate: handleUnaryCall<Pick<Rate, 'currency'>, Rate> = (
    { request, metadata },
    reply,
  ) =>
    tracer.inSpan(
      {
        name: 'shop.Currency/GetRate',
        kind: 'SERVER',
        traceparent: metadata.get('traceparent')[0],
        tags: RPC_TAGS,
      },
      async () => {
        const started = performance.now();
        const rate = RATES.get(request.currency);
        const code = rate ? status.OK : status.NOT_FOUND;
        if (rate) reply(null, { ...request, rate });
        else reply({ code, details: 'There is no such currency' });
        rpcServerDuration.observe(
          { rpc_grpc_status_code: code },
          performance.now() - started,
        );
      },
    );

  const server = new Server({ 'grpc.enable_channelz': 0 });
  server.addService(CURRENCY_SERVICE, { GetRate });
  await promisify(server.bindAsync.bind(server))(
    `${host}:${process.env.GRPC_PORT ?? GRPC_PORT}`,
    ServerCredentials.createInsecure(),
  );
  return { routes: {}, close: promisify(server.tryShutdown.bind(server)) };
};
