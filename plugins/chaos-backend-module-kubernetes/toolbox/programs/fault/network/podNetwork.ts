import { lookup } from 'node:dns/promises';
import { isIPv6 } from 'node:net';
import {
  Destination,
  InboundScope,
  NODE_ADDRESS_VARIABLE,
} from '../../../../src/runners/api/protocol';
import { run } from '../run';

/** Istio's ambient mode gives the kubelet's probes this source. */
const AMBIENT_PROBE_ADDRESS = '169.254.7.127';

interface Route {
  dev: string;
  gateway?: string;
}

export async function defaultRoutes(): Promise<Route[]> {
  const outputs = await Promise.all(
    ['-4', '-6'].map(family =>
      run('ip', ['-json', family, 'route', 'show', 'default']),
    ),
  );
  return outputs.flatMap(output => JSON.parse(output));
}

/** Where the kubelet's probes come from: the node's address or the pod's gateway, by network plugin. */
export async function findNodeAddresses(): Promise<string[]> {
  const gateways = (await defaultRoutes()).map(({ gateway }) => gateway);
  const addresses = [
    process.env[NODE_ADDRESS_VARIABLE],
    ...gateways,
    AMBIENT_PROBE_ADDRESS,
  ];
  return [...new Set(addresses.flatMap(address => address || []))];
}

export async function listeningPorts(): Promise<number[]> {
  const sockets = await run('ss', [
    '--no-header',
    '--listening',
    '--tcp',
    '--udp',
    '--numeric',
  ]);
  return [
    ...new Set(
      [...sockets.matchAll(/:(\d+)\s/g)].map(([, port]) => Number(port)),
    ),
  ];
}

/** The addresses that these names have now, as the pod sees them. */
export async function resolveDestinations(
  destinations: Destination[],
): Promise<Destination[]> {
  const resolved = await Promise.all(
    destinations.map(async ({ host, port }) => {
      const found = await lookup(host, { all: true }).catch(() => []);
      return found.map(({ address }) => ({ host: address, port }));
    }),
  );
  return resolved.flat();
}

function bracketed(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}

/**
 * Closes open connections, so that pools replace their idle ones before a request needs them.
 * Some kernels cannot, and then nothing happens.
 */
async function closeConnections(filter: string): Promise<void> {
  await run('ss', [
    '--kill',
    '--tcp',
    '--numeric',
    'state',
    'established',
    ...filter.split(' '),
  ]).catch(() => {});
}

export function closeConnectionsTo(destinations: Destination[]): Promise<void> {
  return closeConnections(
    destinations
      .map(({ host, port }) => `dst ${bracketed(host)}:${port}`)
      .join(' or '),
  );
}

const NOT_LOOPBACK = 'not dst 127.0.0.0/8 and not dst [::1]';

export function closeInboundConnections(
  { ports }: InboundScope,
  spared: string[],
): Promise<void> {
  const served = `( ${ports.map(port => `sport = :${port}`).join(' or ')} )`;
  return closeConnections(
    [
      served,
      NOT_LOOPBACK,
      ...spared.map(host => `not dst ${bracketed(host)}`),
    ].join(' and '),
  );
}

export async function closeOutboundConnections(): Promise<void> {
  const notServed = (await listeningPorts()).map(port => `sport != :${port}`);
  await closeConnections([NOT_LOOPBACK, ...notServed].join(' and '));
}
