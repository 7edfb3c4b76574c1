import { once } from 'node:events';
import { AddressInfo, isIPv6, Server, Socket } from 'node:net';
import { Destination } from '../../../../src/runners/api/protocol';

/** How long calls in flight get to finish when the fault ends. */
export const DRAIN_MS = 500;

/** Without a host, it is the pod itself. */
export type Upstream = { host?: string; port: number };

/** A proxy in the pod, with one port for each place to which it forwards. */
export interface FaultProxy {
  /** What it does, as the start of a sentence. */
  readonly description: string;
  readonly hits: number;
  /** Gives the port to which connections for this upstream must be redirected. */
  listen(upstream: Upstream): Promise<number>;
  /** Ends the fault, lets calls in flight finish, and closes every connection. */
  drain(): Promise<void>;
}

/** A redirect sends the pod's own calls to its loopback, and its callers' to the address they called. */
export async function listenFor(
  server: Server,
  { host }: Upstream,
): Promise<number> {
  const loopback = host && (isIPv6(host) ? '::1' : '127.0.0.1');
  await once(server.listen(0, loopback), 'listening');
  return (server.address() as AddressInfo).port;
}

export function destinationOf(
  { host, port }: Upstream,
  client: Socket,
): Destination {
  return { host: host ?? client.localAddress!, port };
}
