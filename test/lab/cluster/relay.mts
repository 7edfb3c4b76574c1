// relay.mts host|node PORT=HOST:PORT...: the two halves of the doors from the host's loopback into
// the lab. They meet at Unix sockets, which cross network namespaces.
import { Resolver } from 'node:dns/promises';
import { connect, createServer, isIP } from 'node:net';
import type { ListenOptions, NetConnectOpts } from 'node:net';

const SOCKET_OPTIONS = { allowHalfOpen: true, noDelay: true };
const clusterDns = new Resolver({ timeout: 2000 });
clusterDns.setServers(['10.244.0.1']);

function relay(
  from: ListenOptions,
  findTarget: () => Promise<NetConnectOpts>,
): void {
  createServer(SOCKET_OPTIONS, async client => {
    client.on('error', () => client.destroy());
    try {
      const server = connect({ ...SOCKET_OPTIONS, ...(await findTarget()) });
      server.on('error', () => client.destroy()).pipe(client);
      client.on('close', () => server.destroy()).pipe(server);
    } catch {
      client.destroy();
    }
  }).listen(from);
}

async function addressOf(host: string): Promise<string> {
  return isIP(host)
    ? host
    : (await clusterDns.resolve4(`${host}.svc.cluster.local`))[0];
}

const [half, ...doors] = process.argv.slice(2);
for (const door of doors) {
  const [hostPort, host, port] = door.split(/[=:]/);
  const path = `sockets/${hostPort}`;
  if (half === 'host')
    relay({ host: '127.0.0.1', port: Number(hostPort) }, async () => ({
      path,
    }));
  else
    relay({ path }, async () => ({
      host: await addressOf(host),
      port: Number(port),
    }));
}
