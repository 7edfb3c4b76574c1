import { once } from 'node:events';
import { AddressInfo, Server, Socket } from 'node:net';
import { LOOPBACK } from '../../protocol/api';

export interface Listener {
  port: number;
  /** Also drops its open connections. */
  close(): Promise<void>;
}

export async function listen(server: Server, port = 0): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on('connection', socket =>
    sockets.add(socket.once('close', () => sockets.delete(socket))),
  );
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise(closed => server.close(closed));
    },
  };
}
