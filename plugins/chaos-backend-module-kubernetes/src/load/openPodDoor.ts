import { once } from 'node:events';
import { AddressInfo, createServer, Socket } from 'node:net';
import { LoadDoor } from '@faultline/plugin-chaos-node';
import { Receiver } from '@faultline/workload';
import type { V1Pod } from '@kubernetes/client-node';
import { Cluster } from '../cluster';
import { choosePodPort, chooseServicePort } from '../environment/httpPort';
import { MAX_AGE, NamespaceReader } from '../environment/NamespaceReader';
import { isReady, podsOf, servicesOf } from '../environment/workloadParts';

/** A port on the backend's loopback that leads to a receiver's ready pods in turn, as `kubectl port-forward` does to one. */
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
  const readyAmong = (some: V1Pod[]): V1Pod[] =>
    (workload ? podsOf(workload, some) : []).filter(isReady);
  let pods = readyAmong(all);
  const chosen =
    workload &&
    chooseServicePort(name, servicesOf(workload, services), protocol);
  const served = pods[0] && choosePodPort(pods[0], '/', chosen?.port);
  if (!served)
    throw new Error(`${namespace}/${name} has no ready pod with an HTTP port.`);

  const closing = new AbortController();
  const sockets = new Set<Socket>();
  let turn = 0;
  async function join(socket: Socket): Promise<void> {
    // As a Service does, it drops a pod that ends and takes up its replacement. No request waits for that news.
    reader
      .pods({ ...read, maxAgeMs: MAX_AGE.live, signal: closing.signal })
      .then(
        latest => (pods = readyAmong(latest)),
        () => {},
      );
    if (pods.length === 0) throw new Error(`${name} has no ready pod.`);
    const pod = pods[turn++ % pods.length].metadata!.name!;
    const to = { namespace, pod, port: served!.port };
    await cluster.forward(to, socket, closing.signal);
  }
  const server = createServer({ noDelay: true }, socket => {
    sockets.add(socket.on('error', () => socket.destroy()));
    socket.once('close', () => sockets.delete(socket));
    join(socket).catch(() => socket.destroy());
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
