import { ANNOTATIONS } from '@faultline/plugin-chaos-common';
import {
  FaultRequest,
  Peer,
  RunnerProvider,
} from '@faultline/plugin-chaos-node';
import { isIPv4 } from 'node:net';

const verified = 'contract';

export const GREMLIN_FAULTS: RunnerProvider['faults'] = {
  'container-kill': {
    on: 'service',
    verified,
    how: '`shutdown` of containers',
  },
  'cpu-stress': { on: 'service', verified, how: '`cpu` attack' },
  'memory-pressure': {
    on: 'service',
    verified,
    how: '`memory` attack, from agent 2.24',
  },
  latency: { on: 'both', verified, how: '`latency` attack, without jitter' },
  'packet-loss': { on: 'both', verified, how: '`packet_loss` attack' },
  partition: { on: 'both', verified, how: '`blackhole` attack' },
  'connection-timeout': { on: 'edge', verified, how: '`blackhole` attack' },
  'dns-failure': { on: 'service', verified, how: '`dns` attack' },
};

/** `args` lack the length, which depends on when the attack begins. */
export type AttackCommand = {
  type: string;
  commandType: string;
  args: string[];
};

function hostsOf({ service, deployment }: Peer): string[] {
  const outside = service.annotations[ANNOTATIONS.host]
    ?.trim()
    .replace(/:\d+$/, '');
  const hosts = deployment?.hosts ?? (outside ? [outside] : []);
  // In Gremlin's lists a comma adds a host, "^" inverts, and nothing means everything.
  if (
    hosts.length === 0 ||
    !hosts.every(host => /^[a-z0-9][-a-z0-9.]*$/i.test(host))
  ) {
    throw new Error(
      `${service.id} has no plain host name or IPv4 address. List it in the environment, or annotate it with ${ANNOTATIONS.host}.`,
    );
  }
  return hosts;
}

/** Gremlin's own API and DNS are always spared, or the agent could not hear a halt. */
function destinations({ dependency }: FaultRequest): string[] {
  const hosts = dependency ? hostsOf(dependency) : [];
  const addresses = hosts.filter(host => isIPv4(host));
  const names = hosts.filter(host => !isIPv4(host));
  return [
    ...(addresses.length ? ['-i', addresses.join(',')] : []),
    ...['-h', [...names, '^api.gremlin.com'].join(','), '-p', '^53'],
  ];
}

function command(
  type: string,
  commandType: string,
  ...args: (string | number)[]
): AttackCommand {
  return { type, commandType, args: args.map(String) };
}

/** Throws, saying why, where Gremlin cannot do the fault as asked. */
export function attackCommand(request: FaultRequest): AttackCommand {
  const { fault } = request;
  if ('container' in fault && fault.container)
    throw new Error(
      'Gremlin attacks the configured containers, and cannot pick one by name.',
    );
  switch (fault.type) {
    case 'container-kill':
      return command('shutdown', 'Shutdown', '-d', 0);
    case 'cpu-stress':
      return command('cpu', 'CPU', '-p', fault.loadPercent, '-c', fault.cores);
    case 'memory-pressure':
      // Without the strategy, it takes that share on top of what is in use.
      return command(
        'memory',
        'Memory',
        '-p',
        fault.percentOfLimit,
        '-s',
        'total',
      );
    case 'latency':
      if (fault.jitterMs > 0)
        throw new Error(
          'Gremlin adds latency without jitter. Set jitterMs to 0.',
        );
      return command(
        'latency',
        'Latency',
        '-m',
        fault.latencyMs,
        ...destinations(request),
      );
    case 'packet-loss':
      return command(
        'packet_loss',
        'Packet Loss',
        '-r',
        fault.lossPercent,
        ...destinations(request),
      );
    case 'partition':
    case 'connection-timeout':
      return command('blackhole', 'Blackhole', ...destinations(request));
    case 'dns-failure':
      return command('dns', 'DNS');
    default:
      throw new Error(`Gremlin cannot do ${fault.type}.`);
  }
}
