import { once } from 'node:events';
import { AddressInfo, createServer, Socket } from 'node:net';
import { LoadDoor } from '@faultline/plugin-chaos-node';
import { Receiver } from '@faultline/workload';
import { Cluster } from '../cluster';
import { choosePodPort, chooseServicePort } from '../environment/httpPort';
import { MAX_AGE, NamespaceReader } from '../environment/NamespaceReader';
import { podsOf, servicesOf } from '../environment/workloadParts';

/** A port on the backend's loopback that leads to a receiver's ready pods in turn, as `kubectl port-forward` does. */
export async function openPodDoor(
  cluster: Cluster,
  reader: NamespaceReader,
  { namespace, name, protocol }: Receiver,
  signal: AbortSignal,
): Promise<LoadDoor> {
  const read = { namespace, maxAgeMs: MAX_AGE.fresh, signal };
  const [workloads, services, all] = await Promise.all([
    reader.workloads(read),
    reader.services(read),
    reader.pods(read),
  ]);
  const workload = workloads.find(({ metadata }) => metadata!.name === name);
  const pods = (workload ? podsOf(workload, all) : []).filter(({ status }) =>
    status?.conditions?.some(
      each => each.type === 'Ready' && each.status === 'True',
    ),
  );
  const chosen =
    workload &&
    chooseServicePort(name, servicesOf(workload, services), protocol);
  const served = pods[0] && choosePodPort(pods[0], '/', chosen?.port);
  if (!served)
    throw new Error(`${namespace}/${name} has no ready pod with an HTTP port.`);

  const closing = new AbortController();
  const sockets = new Set<Socket>();
  let turn = 0;
  const server = createServer({ noDelay: true }, socket => {
    const pod = pods[turn++ % pods.length].metadata!.name!;
    sockets.add(socket.on('error', () => socket.destroy()));
    socket.once('close', () => sockets.delete(socket));
    cluster
      .forward({ namespace, pod, port: served.port }, socket, closing.signal)
      .catch(() => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    baseUrl: `${served.scheme}://127.0.0.1:${port}`,
    close() {
      closing.abort();
      server.close();
      sockets.forEach(socket => socket.destroy());
    },
  };
}
