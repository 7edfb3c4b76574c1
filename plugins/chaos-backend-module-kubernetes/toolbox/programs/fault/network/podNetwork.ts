import { lookup } from 'node:dns/promises';
import { isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Destination,
  InboundScope,
  NODE_ADDRESS_VARIABLE,
} from '../../../../src/runners/api/protocol';
import { run } from '../run';

/** Istio's ambient mode gives the kubelet's probes this source. */
const AMBIENT_PROBE_ADDRESS = '169.254.7.127';
const IDLE_MS = 20;
const IDLE_WAIT_MS = 3000;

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

function towardsAny(destinations: Destination[]): string {
  return destinations
    .map(({ host, port }) => `dst ${bracketed(host)}:${port}`)
    .join(' or ');
}

export function closeConnectionsTo(destinations: Destination[]): Promise<void> {
  return closeConnections(towardsAny(destinations));
}

/** By local port, whether each has had its answer and has been quiet since. */
async function connectionsTo(filter: string): Promise<Map<number, boolean>> {
  const flags = ['--no-header', '--oneline', '--info', '--tcp', '--numeric'];
  const listing = await run('ss', [
    ...flags,
    'state',
    'established',
    ...filter.split(' '),
  ]);
  return new Map(
    [...listing.matchAll(/^\d+\s+\d+\s+\S+:(\d+)\s.*$/gm)].map(
      ([line, port]) => {
        const [sent, received] = ['lastsnd', 'lastrcv'].map(name =>
          Number(new RegExp(`\\b${name}:(\\d+)`).exec(line)?.[1] ?? 0),
        );
        return [Number(port), received <= sent && received >= IDLE_MS];
      },
    ),
  );
}

/** Closes each open connection at a moment when no call is on it. Those that have none are closed in the end. */
export async function closeIdlyTo(destinations: Destination[]): Promise<void> {
  const filter = `( ${towardsAny(destinations)} )`;
  const close = async (ports: number[]): Promise<void> => {
    const own = ports.map(port => `sport = :${port}`).join(' or ');
    if (own) await closeConnections(`${filter} and ( ${own} )`);
  };
  let open = [...(await connectionsTo(filter)).keys()];
  for (
    const until = Date.now() + IDLE_WAIT_MS;
    open.length > 0 && Date.now() < until;
    await sleep(IDLE_MS)
  ) {
    const isIdle = await connectionsTo(filter);
    await close(open.filter(port => isIdle.get(port)));
    open = open.filter(port => isIdle.get(port) === false);
  }
  await close(open);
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
