import { once } from 'node:events';
import { createServer, RequestListener } from 'node:http';
import { AddressInfo } from 'node:net';

export interface LocalServer {
  /** Its address and port. */
  host: string;
  close(): void;
}

export async function listen(listener: RequestListener): Promise<LocalServer> {
  // Closing an idle connection would race with k6's next request on it.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
